#pragma once

#include "core/dialects/shaderlab/Hlsl.h"
#include "core/effect/Effect.h"

namespace limn::unity {

/// Whether Unity's files hold this color in linear light, where Limn's hold sRGB: it is `[HDR]` and not `[Gamma]`.
bool isStoredLinear(const Parameter& parameter);
/// What Unity samples from a texture that has no default: a mid gray.
glm::dvec4 unsetTexture();
/// Turns the properties into the effect's parameters, and notes the keywords that they switch.
void addProperties(const std::vector<Property>& properties, Effect& effect, const Sources& sources);
/// Gives a switch to each set of keywords that no property has one for.
void addKeywordSwitches(const Hlsl& hlsl, Effect& effect);

} // namespace limn::unity
