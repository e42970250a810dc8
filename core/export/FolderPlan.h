#pragma once

#include "core/export/ExportRecord.h"

namespace limn {

/// What an export will do to its folder.
struct FolderPlan {
    struct Change {
        QString name;
        QString path;
        std::optional<QByteArray> bytes; ///< Nothing removes the file.
        QString whyBackUp;               ///< Empty if the file that is there may go.
    };

    std::vector<Change> changes;
    ExportRecord during; ///< True wherever the export is cut short.
    ExportRecord after;
    QString othersFile; ///< One of another project's that is in the way.
};

/// Only reads. Nothing may be written after an error, or if there is an `othersFile`.
FolderPlan planFolder(const ExportFiles& files, const QString& folder, const QString& target, const ExportOwner& owner,
                      Diagnostics& diagnostics);

} // namespace limn
