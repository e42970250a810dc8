#pragma once

#include "core/effect/Effect.h"
#include "core/effect/EffectCode.h"

namespace limn {

/// Whether a surface of the look's effect is lit, with the look's values.
bool isLitWith(const SurfaceCode& surface, const Look& look);
/// Whether an engine must read the parameter's texture without decoding sRGB.
bool isDataTexture(const Parameter& parameter, const Texture& texture);

} // namespace limn
