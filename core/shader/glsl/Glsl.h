#pragma once

#include "core/shader/Reader.h"

/// Reading GLSL 3.30.
namespace limn::shader::glsl {

const Grammar& grammar();
/// The language's own functions and variables, from shaders/language/built-ins.glsl.
const std::shared_ptr<const Scope>& builtIns();
/// A keyword, a type, or a word that some version of GLSL keeps for itself.
bool isReserved(const QString& name);

/// The tokens are preprocessed. With no scope in the context, the code sees the language's names.
Program readProgram(std::vector<Token> tokens, ReaderContext context, Faults& faults);
Expression readExpression(std::vector<Token> tokens, ReaderContext context, Faults& faults);

} // namespace limn::shader::glsl
