#pragma once

#include "core/dialects/limn/EffectSource.h"
#include "core/dialects/limn/PassKeys.h"

namespace limn {

/// Finds a pass's functions in the effect's code, and from all that they reach, what the pass needs and its state.
void linkPass(Pass& pass, const PassSettings& settings, const Effect& effect, const EffectSource& source,
              Diagnostics& diagnostics);

} // namespace limn
