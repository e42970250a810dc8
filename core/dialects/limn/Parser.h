#pragma once

#include "core/dialects/common/ParsedEffect.h"

namespace limn {

/// Reads a file of Limn's own language.
ParsedEffect parseGlslEffect(const QString& path, const TextReader& read);

} // namespace limn
