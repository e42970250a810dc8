#include "core/dialects/shaderlab/AssetFolder.h"

#include "core/base/Files.h"

#include <QDirIterator>

namespace limn::unity {

QString assetFolder(const QString& file) {
    const QString folder = folderOf(file);
    const qsizetype at = (folder + '/').lastIndexOf("/Assets/");
    return at < 0 ? folder : folder.left(at) + "/Assets";
}

QStringList filesBelow(const QString& folder, const QStringList& patterns) {
    QStringList files;
    for (QDirIterator walk(folder, patterns, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
        files << walk.next();
    files.sort();
    return files;
}

QString standInShader(const QString& name) {
    const QString plain = name.toLower().remove("legacy shaders/").remove("mobile/").replace('/', '-');
    const QString path = ":/shaders/unity/stand-ins/" + plain + ".shader";
    return QFile::exists(path) ? path : QString();
}

} // namespace limn::unity
