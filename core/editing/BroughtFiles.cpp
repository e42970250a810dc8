#include "core/editing/BroughtFiles.h"

#include "core/base/Files.h"
#include "core/base/Folders.h"
#include "core/editing/FileCopies.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QUuid>

namespace limn {
namespace {

QString unpackedRoot() {
    return userFolder("preset-files");
}

QString untitledRoot() {
    return userFolder("untitled-files");
}

/// The real folder that holds the file, `depth` levels below the root. Empty if there is none.
QString folderBelow(const QString& root, int depth, const QString& path) {
    const QString start = realPath(root) + '/';
    const QString real = realPath(path);
    const QString rest = real.mid(start.size());
    return real.startsWith(start) && rest.count('/') >= depth ? start + rest.section('/', 0, depth - 1) : QString();
}

QMap<QString, FileContent> filesIn(const QString& folder) {
    QMap<QString, FileContent> files;
    for (QDirIterator walk(folder, QDir::Files | QDir::Hidden | QDir::NoSymLinks, QDirIterator::Subdirectories);
         walk.hasNext();) {
        const QString path = walk.next();
        files[path.mid(folder.size() + 1)] = path;
    }
    return files;
}

} // namespace

std::optional<QString> unpackCarriedFiles(const Preset& preset, Diagnostics& diagnostics) {
    QMap<QString, FileContent> files;
    for (const QString& name : preset.files.keys()) {
        const QString place = QDir::cleanPath("in/" + name);
        const auto bytes = QByteArray::fromBase64Encoding(preset.files[name].toString("?").toLatin1(),
                                                          QByteArray::AbortOnBase64DecodingErrors);
        if (!QDir::cleanPath("./" + name).startsWith("../") && place.startsWith("in/") && bytes) {
            files[place.section('/', 1)] = *bytes;
            continue;
        }
        diagnostics.error(preset.source.file, preset.source.child("files").child(name).line(),
                          tr("the carried file '%1' needs a path inside the preset, and base64 content").arg(name));
        return std::nullopt;
    }
    // A folder whose files were changed all the same stays as it is, for the projects that point there.
    const QByteArray digest = contentDigest(QJsonDocument(preset.files).toJson()).toHex().left(16);
    const QString folder = copyTogether(files, unpackedRoot() + '/' + digest, diagnostics);
    return folder.isEmpty() ? std::nullopt : std::optional(folder);
}

bool isUnpacked(const QString& path) {
    return !folderBelow(unpackedRoot(), 1, path).isEmpty();
}

QString broughtFolderOf(const QString& path) {
    return isUnpacked(path) ? folderBelow(unpackedRoot(), 1, path) : folderBelow(untitledRoot(), 2, path);
}

QString ownFilesFolder(const QString& projectPath) {
    const QFileInfo project(QFileInfo(projectPath).isSymLink() ? realPath(projectPath) : projectPath);
    return project.absolutePath() + '/' + project.completeBaseName() + "-files";
}

QString untitledFilesFolder() {
    return untitledRoot() + '/' + QUuid::createUuid().toString(QUuid::Id128);
}

OwnCopies::OwnCopies(const QStringList& files, const QString& folder, Diagnostics& diagnostics) {
    // A folder is named after its shader, if it has one.
    QStringList shadersFirst = files;
    std::ranges::stable_partition(shadersFirst, [](const QString& file) { return fileKind(file) == FileKind::Effect; });
    for (const QString& file : shadersFirst) {
        const QString from = broughtFolderOf(file);
        if (from.isEmpty() || m_folders.contains(from) || folderOf(from) == realPath(folder) ||
            !QFileInfo::exists(file))
            continue;
        m_folders[from] = copyTogether(filesIn(from), folder + '/' + folderNameFor(file), diagnostics);
    }
}

QString OwnCopies::operator()(const QString& path) const {
    const QString from = m_folders.isEmpty() ? QString() : broughtFolderOf(path);
    const QString to = m_folders.value(from);
    return to.isEmpty() ? path : QDir::cleanPath(to + realPath(path).mid(from.size()));
}

} // namespace limn
