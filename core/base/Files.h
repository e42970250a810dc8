#pragma once

#include "core/base/Diagnostic.h"

#include <QByteArray>
#include <QHash>

#include <optional>

namespace limn {

enum class FileKind { Project, Preset, Effect, UnityMaterial, Image, Model };

/// Judged by the suffix, in any letter case. What is nothing else is taken for a model.
FileKind fileKind(const QString& path);

/// Whether the file is one that travels inside the program.
inline bool isBuiltIn(const QString& path) {
    return path.startsWith(":/");
}

/// Reports why the file cannot be read, or is larger than `mostBytes`.
bool checkReadable(const QString& path, qint64 mostBytes, Diagnostics& diagnostics);
std::optional<QByteArray> readFile(const QString& path, qint64 mostBytes, Diagnostics& diagnostics);
std::optional<QString> readText(const QString& path, qint64 mostBytes, Diagnostics& diagnostics);

/// Reports if writing there would replace one of the files that the result is made from, by whichever link.
bool checkIsNoSource(const QString& path, const QStringList& sources, Diagnostics& diagnostics);
/// Replaces the file whole or not at all. Every writer goes through here.
bool writeFile(const QString& path, const QByteArray& bytes, Diagnostics& diagnostics);
/// The same, without holding the content in memory.
bool copyFile(const QString& from, const QString& to, Diagnostics& diagnostics);
/// Tells one content from another. Empty if the file cannot be read.
QByteArray fileDigest(const QString& path);
QByteArray contentDigest(const QByteArray& bytes);
/// As a file and the copy of it that a preset carries do.
bool haveOneContent(const QString& path, const QString& other);
/// Whether a file is there that has another digest.
bool differsOnDisk(const QString& path, const QByteArray& digest);

/// The absolute path of one written in a file: `\` counts as `/`, and letter case is mended if no exact match exists.
/// `..` leaves a linked folder at its real place, unless the file is only found beside the link.
QString resolvePath(const QString& folder, const QString& written);
/// How to write a path in a file of this folder, so that it holds by whichever link the folder is reached.
QString relativePath(const QString& folder, const QString& path);
/// For each file, a relative path for its copy, such that the copies find each other as the files do.
QHash<QString, QString> placesOfCopies(const QStringList& files);
/// With links followed, as far as the path exists.
QString realPath(const QString& path);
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
/// `folder/stem.suffix`, numbered if that exists already.
QString unusedPath(const QString& folder, const QString& stem, const QString& suffix);

} // namespace limn
