#pragma once

#include "core/dialects/limn/EffectSource.h"
#include "core/dialects/limn/PassKeys.h"

namespace limn {

/// Fills in an effect's stage, buffers, silhouette and passes. Its parameters must be known. Returns the
/// keys of each pass that decide its state.
std::vector<PassSettings> parsePragmas(const EffectSource& source, Effect& effect, Diagnostics& diagnostics);

} // namespace limn
