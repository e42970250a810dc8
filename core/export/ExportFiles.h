#pragma once

#include "core/base/Diagnostic.h"

#include <QByteArray>

namespace limn {

struct ExportFile {
    /// What becomes of a file that is there already, and is not as an export wrote it.
    enum class Claim {
        Reserved, ///< It is backed up and replaced: the place is Limn's.
        Needed,   ///< The same if an export once wrote it. Else nothing is written.
        Shared,   ///< The same, but the engine edits it too, so it stays until an export has something new for it.
        Offered,  ///< It stays.
    };

    QString name; ///< Relative to the folder.
    QByteArray bytes;
    Claim claim = Claim::Needed;
    bool isCommon = false; ///< Every project's export has it, so it belongs to none.
    QStringList sources;   ///< What the export is made from, and so may not replace.
    QString usage;         ///< The lines that put it to use in a game, if it is where to begin.
};
using ExportFiles = std::vector<ExportFile>;

/// Whose export it is.
struct ExportOwner {
    QString project;             ///< Its file. Empty while it has none.
    QString untitledId;          ///< What told it from others before it had a file.
    bool replacesOthers = false; ///< The user has agreed to replace another project's export.
};

enum class Written { Done, Failed, InOthersPlace };

/// Replaces no file until all are on the disk, and removes those that the project's last export for `target` had
/// beyond these. A file in the folder remembers what was written.
Written writeIntoFolder(const ExportFiles& files, const QString& folder, const QString& target,
                        const ExportOwner& owner, Diagnostics& diagnostics);

/// A file of resources/runtimes.
QString runtimeFile(const QString& name);

} // namespace limn
