#pragma once

#include "core/dialects/shaderlab/Syntax.h"

namespace limn::unity {

/// The SubShader that the built-in pipeline would draw, or else URP; it may be the Fallback's. Its passes are only
/// those that Limn runs, with each UsePass looked up, and the CGINCLUDE blocks at the head of each program.
std::optional<SubShader> chosenSubShader(const ShaderSyntax& shader, const Sources& sources);

} // namespace limn::unity
