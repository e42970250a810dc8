#pragma once

#include "core/dialects/limn/EffectSource.h"
#include "core/effect/Parameter.h"

namespace limn {

/// Turns `uniform` statements, and the hints in the comments that end their lines, into parameters.
std::vector<Parameter> parseUniforms(const EffectSource& source, Diagnostics& diagnostics);

} // namespace limn
