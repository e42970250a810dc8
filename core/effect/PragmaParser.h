#pragma once

#include "core/effect/Effect.h"
#include "core/effect/SourceText.h"

namespace limn {

/// Fills in an effect's stage, buffers, silhouette and passes. Its parameters must be known.
void parsePragmas(const SourceText& source, const std::vector<Tokens>& pragmas, Effect& effect,
                  Diagnostics& diagnostics);

/// Every key that `#pragma pass` takes.
QStringList passKeyNames();

} // namespace limn
