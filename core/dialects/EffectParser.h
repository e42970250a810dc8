#pragma once

#include "core/dialects/common/ParsedEffect.h"

namespace limn {

/// Reads a file in the dialect that its suffix names.
ParsedEffect parseEffect(const QString& path, const TextReader& read = readShaderText);

} // namespace limn
