#pragma once

#include "core/convert/godot/Shader.h"

namespace limn::convert::godot {

/// Of a `ShaderMaterial` in a `.tres` file.
void convertMaterial(Draft& draft, const QString& path);

} // namespace limn::convert::godot
