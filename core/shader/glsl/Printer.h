#pragma once

#include "core/shader/Tree.h"

namespace limn::shader::glsl {

struct PrintOptions {
    /// For a compiler: `#line` gives each statement its encoded line, and comments are left out.
    bool marksLines = false;
};

/// GLSL 3.30, without `#version`. Uniforms, inputs, outputs and what the program does not declare keep their names.
/// Any other name changes only if GLSL reserves it, or if it would hide or clash with another.
QString print(const Program& program, const PrintOptions& options = {});
/// With every name as it is.
QString print(const Expression& expression);

} // namespace limn::shader::glsl
