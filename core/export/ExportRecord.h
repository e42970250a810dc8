#pragma once

#include "core/export/ExportFiles.h"

#include <QMap>

namespace limn {

/// What exports have written into a folder, by each file's name.
struct ExportRecord {
    struct Entry {
        QString digest;
        QString next;       ///< While an export replaces the file, it may have this digest too.
        QStringList owners; ///< The marks of the project that wrote it. None if it is common to all, or not known.
        QString target;
    };

    static constexpr const char* fileName = ".limn-export";

    /// Empty if the file is missing or unreadable.
    static ExportRecord read(const QString& path);
    QByteArray bytes() const;

    QMap<QString, Entry> entries;
};

/// Of the file as it is, and as it was before Git gave it Windows line ends.
QStringList digestsOf(const QString& path);

/// Digests that tell a project from others, and give no path away. One still holds when the folder is moved, and one
/// when project and folder are moved together.
QStringList marksOf(const ExportOwner& owner, const QString& folder);
/// Notes on this computer where the project is.
void rememberOwner(const ExportOwner& owner);
/// Whether the project with these marks was on this computer, and has been moved or deleted since.
bool isGone(const QStringList& marks);

} // namespace limn
