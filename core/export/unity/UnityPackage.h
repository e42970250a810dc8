#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/unity/UnityShader.h"

namespace limn::unity {

/// The project's shaders, materials and baked models in a folder of its name, so that several projects can share one
/// export. For URP, the renderer feature that runs the stack is beside those folders.
ExportFiles unityPackage(const ExportSource& source, Pipeline pipeline, Diagnostics& diagnostics);

} // namespace limn::unity
