#pragma once

#include "core/effect/RenderState.h"

namespace limn {

/// Sets all fixed-function state. Blending and the color mask hold for the first attachment only.
void applyState(const RenderState& state, bool mirrored = false);

} // namespace limn
