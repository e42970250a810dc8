#pragma once

#include "core/codegen/ShaderSource.h"
#include "core/export/SpirvCross.h"

// A composed program as SPIR-V, from which each engine's own language is made.

namespace limn {

/// The vertex stage, then the fragment stage. Their loose uniforms are one block, `LimnUniforms`.
using SpirvStages = std::array<std::vector<unsigned>, 2>;

/// Throws a TranslationFailure.
SpirvStages toSpirv(const ShaderSource& source);
bool takesDerivatives(const SpirvStages& stages);

} // namespace limn
