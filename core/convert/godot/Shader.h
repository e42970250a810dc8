#pragma once

#include "core/convert/godot/Uniforms.h"

namespace limn::convert::godot {

void convertShader(Draft& draft, const Code& code, const Values& values);

} // namespace limn::convert::godot
