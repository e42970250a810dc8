#pragma once

#include "core/dialects/shaderlab/Stages.h"

namespace limn::unity {

/// Defines a vertex and a fragment function around a surface shader, in a reader whose code ends with
/// shaders/unity/surface.hlsl. `words` follow `#pragma surface`.
Entries surfaceEntries(shader::hlsl::HlslReader& reader, const QStringList& words, int line, shader::Faults& faults);

} // namespace limn::unity
