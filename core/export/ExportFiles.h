#pragma once

#include "core/base/Diagnostic.h"

#include <QByteArray>

namespace limn {

struct ExportFile {
    /// What becomes of a file that is there already.
    enum class Claim {
        Reserved, ///< It is replaced: the place is Limn's.
        Needed,   ///< It is replaced if an export wrote it, and set aside if changed since. Else nothing is written.
        Shared,   ///< The same, but the engine edits it too, so it stays until an export has something new for it.
        Offered,  ///< It is replaced if it is still as an export wrote it. Else it stays.
    };

    QString name; ///< Relative to the folder.
    QByteArray bytes;
    Claim claim = Claim::Needed;
    QStringList sources; ///< What it is made from, and so may not replace.
};
using ExportFiles = std::vector<ExportFile>;

/// Replaces no file until all are on the disk. A file in the folder remembers what was written.
bool writeIntoFolder(const ExportFiles& files, const QString& folder, Diagnostics& diagnostics);

/// A file of resources/runtimes.
QString runtimeFile(const QString& name);

} // namespace limn
