#pragma once

#include "core/dialects/common/SourceText.h"
#include "core/effect/Effect.h"

namespace limn {

/// Fills in an effect's stage, buffers, silhouette and passes. Its parameters must be known.
void parsePragmas(const SourceText& source, const std::vector<Tokens>& pragmas, Effect& effect,
                  Diagnostics& diagnostics);

/// Every key that `#pragma pass` takes.
QStringList passKeyNames();

} // namespace limn
