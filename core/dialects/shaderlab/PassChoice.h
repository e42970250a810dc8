#pragma once

#include "core/dialects/shaderlab/Syntax.h"

namespace limn::unity {

/// Chooses among the light modes of a SubShader that has any.
inline const QString lightModeParameter = QStringLiteral("lightMode");

/// The SubShader that the built-in pipeline would draw, or else URP; it may be the Fallback's. Where no pass draws
/// with the main light, it is the first that has passes of other light modes. Its passes are only
/// those that Limn runs, with each UsePass looked up, and the CGINCLUDE blocks at the head of each program.
std::optional<SubShader> chosenSubShader(const ShaderSyntax& shader, const Sources& sources);

} // namespace limn::unity
