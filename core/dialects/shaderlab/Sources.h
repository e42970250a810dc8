#pragma once

#include "core/dialects/common/SourceText.h"

namespace limn::unity {

/// The files of one shader, and where their problems go. Lines are encoded as core/shader/Place.h says.
struct Sources {
    const TextReader& read;
    QStringList& files;
    Diagnostics& diagnostics;
    QStringList* absent = nullptr; ///< Includes that were looked for in vain.

    /// Without comments. Nothing after an error.
    std::optional<std::vector<Token>> tokensOf(const QString& path) const;
    QString fileOf(int line) const { return files.value(line / linesPerFile); }
    void error(int line, const QString& text) const { diagnostics.error(fileOf(line), line % linesPerFile, text); }
    void warning(int line, const QString& text) const { diagnostics.warning(fileOf(line), line % linesPerFile, text); }
};

} // namespace limn::unity
