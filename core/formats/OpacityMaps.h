#pragma once

#include "core/scene/Model.h"

namespace limn {

/// Brings the opacity maps of a model, whose images are decoded, into the form that materials take: opacity in alpha.
/// A material whose map is mostly partly clear then blends, where others cut holes.
void settleOpacityMaps(Model& model);

} // namespace limn
