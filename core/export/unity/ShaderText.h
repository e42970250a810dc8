#pragma once

#include "core/export/unity/ShaderProperties.h"

namespace limn::unity {

/// A whole `.shader` file, whose defaults are the tuned values. Its passes start with one for each of the shader's
/// draws. Throws Inexpressible.
QString shaderText(const UnityShader& shader, const std::vector<ShaderProperty>& properties, Pipeline pipeline);

} // namespace limn::unity
