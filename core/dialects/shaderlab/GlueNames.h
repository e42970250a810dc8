#pragma once

#include "core/shader/Tree.h"

namespace limn::unity {

/// One of the GLSL files of shaders/unity.
QString glueText(const QString& name);
/// The text of those that precede each stage's code.
const QString& gluePrelude();
/// The prelude's functions and variables, within the engine's and GLSL's.
const shader::Scope& glueNames();
/// A call of the function of that name that takes nothing. An Error if there is none.
shader::Expression glueValue(const QString& name);

} // namespace limn::unity
