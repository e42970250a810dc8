#pragma once

#include "core/dialects/shaderlab/Shader.h"

namespace limn::unity {

/// What Unity samples from a texture that has no default: a mid grey.
glm::dvec4 unsetTexture();
/// Turns the shader's properties into the effect's parameters, and notes the keywords that they switch.
void addProperties(Shader& shader, Effect& effect, const Sources& sources);
/// Gives a switch to each set of keywords that no property has one for.
void addKeywordSwitches(const Hlsl& hlsl, Shader& shader, Effect& effect);

} // namespace limn::unity
