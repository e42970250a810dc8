#pragma once

#include "core/shader/glsl/Printer.h"

namespace limn::shader::hlsl {

/// As HLSL that Unity's compiler takes. No function may take a sampler. The host declares each uniform, and for a
/// texture `T` also `samplerT` and `T_TexelSize`. `vertexEntry` may be null. Throws Inexpressible.
glsl::Listing list(Program program, const FunctionRef& vertexEntry, const std::vector<Symbol>& roots,
                   glsl::Dialect dialect);

} // namespace limn::shader::hlsl
