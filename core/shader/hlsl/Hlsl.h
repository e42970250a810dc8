#pragma once

#include "core/base/Limits.h"
#include "core/shader/Syntax.h"

/// Reading HLSL, and the Cg that Unity still takes.
namespace limn::shader::hlsl {

/// A library's tokens are numbered from here, above the lines of any file. Its functions are read only once they are
/// reached, and a program is free to declare its names again.
constexpr int firstLibraryLine = limits::shaderFiles * linesPerFile + 1;

/// Those of a file that travels inside the program, without comments. They last as long as the process.
Tokens libraryTokens(const QString& path);
/// The tokens are preprocessed. The syntax starts with shaders/language/intrinsics.hlsl.
Syntax parse(std::vector<Token> tokens, Faults& faults);

} // namespace limn::shader::hlsl
