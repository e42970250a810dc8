#pragma once

#include "core/export/native/Materials.h"
#include "core/shader/glsl/Printer.h"

namespace limn::godot {

struct ShaderText {
    QString text;
    shader::glsl::Listing listing;
};

/// A whole `.gdshader`. `rawTextures` are read as they are, whatever their parameters mean.
ShaderText materialShader(const native::MaterialDraw& draw, const QSet<QString>& rawTextures);
/// A step of a look, for the runtime to complete: its globals, then any `vertex()` and `fragment()`.
ShaderText stepShader(const native::Linked& code, const QString& prefix);

/// The fewest digits that give the same float.
QString numberText(double number);

} // namespace limn::godot
