#pragma once

#include "core/project/Keys.h"
#include "core/project/Project.h"

namespace limn {

/// A camera moves as one. Once it has keys, whatever the view changes gets a key too, and keeps its old value at the
/// camera's other keys. With auto-key, its position and target always get one. A camera that gets its first keys
/// orbits from one to the next.
void setCameraFromView(Camera& camera, const Camera& view, const Keying& keying);

} // namespace limn
