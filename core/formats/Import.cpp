#include "core/formats/Import.h"

#include "core/base/Limits.h"

#include <QFileInfo>
#include <QTextStream>
#include <QUrl>

namespace limn {

bool Import::allowsTriangles(qint64 count) {
    if (count > limits::triangles)
        fail(tr("the model has more triangles than the limit of %1").arg(limits::triangles));
    return count <= limits::triangles;
}

QString Import::locate(const QString& written, const QString& namedIn) {
    const QStringList usualFolders{"textures", "texture", "tex", QFileInfo(path).completeBaseName() + ".fbm"};
    QStringList candidates;
    for (const QString& spelling : {written, QUrl::fromPercentEncoding(written.toUtf8())}) {
        const QString name = QString(spelling).replace('\\', '/').section('/', -1);
        candidates << spelling << name;
        for (const QString& usual : usualFolders)
            candidates << usual + '/' + name << "../" + usual + '/' + name;
    }
    const QStringList folders{folderOf(namedIn.isEmpty() ? path : namedIn), folderOf(path)};
    for (const QString& candidate : candidates)
        for (const QString& folder : folders)
            if (QString found = m_paths.resolve(folder, candidate); QFileInfo(found).isFile())
                return found;
    return m_paths.resolve(folders[0], written);
}

std::optional<QByteArray> Import::read(const QString& file) {
    Diagnostics leftToTheCaller;
    auto bytes = readFile(file, limits::modelBytes, leftToTheCaller);
    m_files << file;
    observer.readFile(bytes ? bytes->size() : 0);
    return bytes;
}

bool Import::mayBeBuffer(const QString& file) const {
    return liesBeside(file, path) || realPath(file).endsWith(".bin", Qt::CaseInsensitive);
}

int Import::imageFile(const QString& written, ModelImage::Content content, const QString& namedIn, int line) {
    const QString file = locate(written, namedIn);
    const auto [entry, isNew] = m_images.try_emplace({file, content}, -1);
    if (!isNew)
        return entry->second;
    m_files << file;
    if (!QFileInfo(file).isFile()) {
        diagnostics.warning(namedIn.isEmpty() ? path : namedIn, line,
                            tr("the texture '%1' is neither at its path nor beside the model").arg(written));
        return -1;
    }
    model.images.push_back({.path = file, .content = content});
    return entry->second = int(model.images.size()) - 1;
}

int Import::embeddedImage(const QString& key, const std::function<QByteArray()>& bytes, ModelImage::Content content) {
    const auto [entry, isNew] = m_images.try_emplace({key, content}, int(model.images.size()));
    if (isNew)
        model.images.push_back({path + " (" + tr("image %1").arg(model.images.size() + 1) + ')', bytes(), content});
    return entry->second;
}

int Import::addNode(ModelNode node, int depth) {
    if (depth >= limits::hierarchyDepth) {
        fail(tr("the nodes contain themselves, or nest deeper than the limit of %1").arg(limits::hierarchyDepth));
    } else if (model.nodes.size() > limits::nodes) {
        fail(tr("the model has more nodes than the limit of %1").arg(limits::nodes));
    } else if (!std::isfinite(glm::determinant(glm::dmat4(node.transform)))) {
        fail(tr("the transform of node '%1' is not finite").arg(node.name));
    } else {
        model.nodes.push_back(std::move(node));
        return int(model.nodes.size()) - 1;
    }
    return -1;
}

QByteArray asUtf8(const QByteArray& text) {
    return QStringConverter::encodingForData(text) ? QTextStream(text).readAll().toUtf8() : text;
}

} // namespace limn
