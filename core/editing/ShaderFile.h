#pragma once

#include "core/base/TextEdit.h"
#include "core/effect/Effect.h"

#include <QJsonObject>

namespace limn {

/// A shader's text with `\n` for line ends, and how to write it back as it was.
struct ShaderFile {
    QString text;
    bool windowsLineEnds = false;
    bool byteOrderMark = false;

    static std::optional<ShaderFile> read(const QString& path, Diagnostics& diagnostics);
    bool write(const QString& path, Diagnostics& diagnostics) const;
};

/// A shader's text for another folder: each `#include` of a file that lies near the old one still leads to that file.
QString withIncludesMoved(const QString& text, const QString& fromFolder, const QString& toFolder);

/// The edits that point each `#include` of one file at another, in a shader of that folder.
std::vector<TextEdit> redirectIncludes(const QString& text, const QString& folder, const QString& from,
                                       const QString& to);

/// Rewrites the initializers of the uniforms that have one of these values, and nothing else in their files.
/// Returns the names of those rewritten.
QStringList saveValuesAsDefaults(const QString& path, const QJsonObject& values, Diagnostics& diagnostics);

} // namespace limn
