#pragma once

#include "core/dialects/limn/CodeReading.h"
#include "core/dialects/limn/PassKeys.h"

namespace limn {

/// Gives the effect its code. Finds each pass's functions, and from what they reach and from its keys sets its needs
/// and its state.
void linkPasses(Effect& effect, StagePrograms programs, std::vector<PassSettings> settings, const EffectSource& source,
                Diagnostics& diagnostics);

} // namespace limn
