#pragma once

#include "core/dialects/common/ParsedEffect.h"

namespace limn {

/// A file of Shader Graph's or of Godot's, which only core/convert reads.
bool isForeignShader(const QString& path);

/// Reads a file in the dialect that its suffix names.
ParsedEffect parseEffect(const QString& path, const TextReader& read = readShaderText);

} // namespace limn
