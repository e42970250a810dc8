#pragma once

#include "core/base/Diagnostic.h"

#include <QMap>
#include <QSet>

#include <variant>

namespace limn {

/// The path of a file to copy, or the bytes themselves.
using FileContent = std::variant<QString, QByteArray>;

/// Puts files that refer to each other into one folder, each at its relative path, and returns that folder. It is
/// `stem`, numbered if it is `taken` or holds other files or other versions of these. What is there already is not
/// written again, and nothing is replaced. Empty after an error.
QString copyTogether(const QMap<QString, FileContent>& files, const QString& stem, Diagnostics& diagnostics,
                     const QSet<QString>& taken = {});

/// For the folder of a file's copy.
QString folderNameFor(const QString& file);

} // namespace limn
