#include "core/dialects/shaderlab/AssetFolder.h"

#include "core/base/Files.h"
#include "core/base/Json.h"

#include <QDirIterator>

namespace limn::unity {

QString assetFolder(const QString& file) {
    const QString folder = folderOf(file);
    const qsizetype at = (folder + '/').lastIndexOf("/Assets/");
    return at < 0 ? folder : folder.left(at) + "/Assets";
}

QStringList projectFolders(const QString& file) {
    QStringList folders{assetFolder(file)};
    for (const QDir root : foldersAbove(file)) {
        if (root.exists("package.json.meta"))
            folders << root.path();
        if (QFileInfo(root, "Assets").isDir() && QFileInfo(root, "Packages").isDir()) {
            folders << root.filePath("Assets") << root.filePath("Packages") << root.filePath("Library/PackageCache");
            break;
        }
    }
    folders.removeDuplicates();
    return folders;
}

QString fileOfPackage(const QString& written, const QString& from) {
    if (!written.startsWith("Packages/"))
        return {};
    for (const QString& folder : foldersAbove(from)) {
        if (const QString path = resolvePath(folder, written); QFileInfo::exists(path))
            return path;
        Diagnostics none; // most folders are no package
        const auto manifest = readJson(QDir(folder).filePath("package.json"), none);
        if (manifest && manifest->value["name"] == written.section('/', 1, 1))
            return resolvePath(folder, written.section('/', 2));
    }
    return {};
}

QStringList filesBelow(const QString& folder, const QStringList& patterns) {
    QStringList files;
    for (QDirIterator walk(folder, patterns, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
        files << walk.next();
    files.sort();
    return files;
}

QString standInShader(const QString& name) {
    const QString plain = name.toLower()
                              .remove("legacy shaders/")
                              .remove("mobile/")
                              .replace("universal render pipeline", "urp")
                              .replace('/', '-')
                              .replace(' ', '-');
    const QString path = ":/shaders/unity/stand-ins/" + plain + ".shader";
    return QFile::exists(path) ? path : QString();
}

} // namespace limn::unity
