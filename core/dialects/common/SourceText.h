#pragma once

#include "core/base/Diagnostic.h"
#include "core/effect/Effect.h"
#include "core/shader/Lexer.h"

#include <functional>
#include <map>
#include <optional>

namespace limn {

using TextReader = std::function<std::optional<QString>(const QString& path, Diagnostics&)>;
/// Reads a shader from disk.
std::optional<QString> readShaderText(const QString& path, Diagnostics& diagnostics);

} // namespace limn
