#pragma once

#include "ui/code/CodePanel.h"

// Each asks what it must, says why if it fails, and returns whether the text is in a file.

namespace limn {

/// Asks before it replaces another program's change, and offers another file if this one cannot be written.
bool saveShader(CodePanel& panel, ShaderTab& tab);
/// The project's entries follow the shader to its new file.
bool saveShaderAs(CodePanel& panel, ShaderTab& tab);

} // namespace limn
