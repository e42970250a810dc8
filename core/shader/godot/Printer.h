#pragma once

#include "core/shader/glsl/Printer.h"

namespace limn::shader::godot {

/// In Godot's shading language, without `shader_type`. The roots are its processor functions. Of the dialect, the
/// caller gives `declare` and any prefix. Throws Inexpressible.
glsl::Listing list(Program program, const std::vector<Symbol>& roots, glsl::Dialect dialect);

} // namespace limn::shader::godot
