#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Platform.h"

#include <QHash>

// Paths are absolute and use `/` on every system.

namespace limn {

/// Whether the file is one that travels inside the program.
inline bool isBuiltIn(const QString& path) {
    return path.startsWith(":/");
}

/// Windows sends the user's credentials to any server that a path names. So a path that is written in a file leads only
/// to that file's own server, or to one on which the user has chosen a file. This remembers such a choice.
void allowServerOf(const QString& chosenPath);
/// Whether `resolvePath` kept the path from its server. No file has such a path, and `relativePath` restores it.
bool isOnUnknownServer(const QString& path);

/// The form in which Limn keeps a path that the user gave, so that one file has one spelling.
QString absolutePath(const QString& given);
/// The absolute path of one written in a file: `\` counts as `/`, and letter case is mended if no exact match exists.
/// `..` leaves a linked folder at its real place, unless the file is only found beside the link.
/// A missing file's absolute path from another system, such as `D:/art/a.png` on Linux, stays as it is.
QString resolvePath(const QString& folder, const QString& written);
/// How to write a path in a file of this folder, so that it holds by whichever link the folder is reached.
/// A file on another drive keeps its absolute path.
QString relativePath(const QString& folder, const QString& path);
/// For each file, a relative path for its copy, such that the copies find each other as the files do.
QHash<QString, QString> placesOfCopies(const QStringList& files);
/// Whether the file really lies in the folder or below it, wherever links lead.
bool liesIn(const QString& path, const QString& folder);
/// The same for a place that is about to be written, with an error if it does not.
bool checkLiesIn(const QString& path, const QString& folder, Diagnostics& diagnostics);
/// As `liesIn`, for the folder of another file. If that is a link, the folder that it leads to counts too.
bool liesBeside(const QString& path, const QString& other);

/// `resolvePath` for the many paths of one file. It lists no folder twice, so keep it only while that file is read.
class PathResolver {
public:
    QString resolve(const QString& folder, const QString& written);

private:
    QString resolveAsNamed(const QString& folder, const QString& written);
    const QHash<QString, QString>& entriesOf(const QString& folder);

    QHash<QString, QHash<QString, QString>> m_folders; ///< The names in each, by their folded case.
};

QString folderOf(const QString& path);
/// `folder/stem.suffix`, under a portable name, and numbered if that exists already.
QString unusedPath(const QString& folder, const QString& stem, const QString& suffix);

/// The file's folder, then each one above it.
QStringList foldersAbove(const QString& path);
/// The name, changed as little as it takes for Windows to allow it: not `aux`, `a:b` or `v1.`.
QString portableName(const QString& name);

} // namespace limn
