#pragma once

#include "core/base/Diagnostic.h"

namespace limn {

/// A Shader Graph, a Godot shader, or a material of either.
bool needsConverting(const QString& path);

/// Writes such a file as a `.glsl` file, with a material's values for its defaults. Its images are copied into a folder
/// beside it. Both paths are absolute.
bool convertFile(const QString& source, const QString& output, Diagnostics& diagnostics);

} // namespace limn
