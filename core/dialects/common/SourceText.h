#pragma once

#include "core/base/Diagnostic.h"
#include "core/shader/Lexer.h"
#include "core/effect/Effect.h"

#include <functional>
#include <map>
#include <optional>
#include <span>

namespace limn {

using TextReader = std::function<std::optional<QString>(const QString& path, Diagnostics&)>;
/// Reads a shader from disk.
std::optional<QString> readShaderText(const QString& path, Diagnostics& diagnostics);

/// A file with its includes in place. Tokens carry encoded lines, and offsets into their own file.
struct SourceText {
    QStringList files; ///< Missing includes too, so that they can be watched.
    std::vector<Token> tokens;
    std::map<int, Token> lineComments; ///< By encoded line.

    QString fileOf(int line) const { return files.value(line / linesPerFile); }
    void error(int line, const QString& text, Diagnostics& diagnostics) const {
        diagnostics.error(fileOf(line), line % linesPerFile, text);
    }
};

/// Each file is included once, however often it is named.
SourceText readSource(const QString& path, const TextReader& read, Diagnostics& diagnostics);

} // namespace limn
