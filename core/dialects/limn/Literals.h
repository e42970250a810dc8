#pragma once

#include "core/shader/Lexer.h"

namespace limn {

/// The components of a default or a hint: a scalar or a vector, in GLSL that uses no name of the file. Empty for
/// anything else, and for a number that is not finite.
std::vector<double> numbersOf(Tokens tokens);
std::vector<double> numbersOf(Tokens tokens, shader::Faults& faults);

} // namespace limn
