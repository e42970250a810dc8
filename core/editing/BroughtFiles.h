#pragma once

#include "core/project/Project.h"

#include <QHash>

// The files that a preset carries are unpacked into the user's data folder, where every use of the preset shares them
// and nothing may change them. A project gets copies of its own before it is saved, or one of them is edited.

namespace limn {

/// Returns the folder, or nothing after an error.
std::optional<QString> unpackCarriedFiles(const Preset& preset, Diagnostics& diagnostics);

/// Whether the file is among those that all projects share.
bool isUnpacked(const QString& path);
/// The folder of all that came with this file, if a preset brought it and it is in no project's folder yet.
QString broughtFolderOf(const QString& path);

/// Where the project at this path keeps what presets bring.
QString ownFilesFolder(const QString& projectPath);
/// A new one for a project that has no folder to write in. Nothing is made yet.
QString untitledFilesFolder();

/// Copies of all that came with these files.
class OwnCopies {
public:
    OwnCopies(const QStringList& files, const QString& folder, Diagnostics& diagnostics);

    /// The path of the file's copy, or its own if it has none.
    QString operator()(const QString& path) const;

private:
    QHash<QString, QString> m_folders;
};

} // namespace limn
