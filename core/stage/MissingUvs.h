#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// Warns, once for each object, of a texture on a surface that lacks the UVs to read it with. `objects` has one for
/// each seed.
void warnOfMissingUvs(Stage& stage, const std::vector<const SceneObject*>& objects);

} // namespace limn
