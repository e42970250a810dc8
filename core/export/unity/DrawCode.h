#pragma once

#include "core/export/unity/ShaderProperties.h"

namespace limn::unity {

/// The HLSL of one pass, up to its stages. For a mesh it ends with the macro that lists its varyings.
QString codeOf(const UnityShader& shader, const UnityShader::Draw& draw, const std::vector<ShaderProperty>& properties);
/// Whether the pass runs, as HLSL.
QString testOf(const UnityShader& shader, const UnityShader::Draw& draw, const std::vector<ShaderProperty>& properties);

} // namespace limn::unity
