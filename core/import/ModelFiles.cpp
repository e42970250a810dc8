#include "core/import/ModelFiles.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"

#include <QFileInfo>
#include <QUrl>
#include <assimp/MemoryIOWrapper.h>

namespace limn {
namespace {

class BytesStream : public Assimp::MemoryIOStream {
public:
    explicit BytesStream(const QByteArray& bytes)
        : MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.constData()), bytes.size()), m_bytes(bytes) {}

private:
    QByteArray m_bytes; ///< Shares, and so keeps, the data.
};

} // namespace

ModelFiles::ModelFiles(QString path, QByteArray bytes, Imported& imported)
    : m_path(std::move(path)), m_bytes(std::move(bytes)), m_imported(imported) {}

QString ModelFiles::locate(const char* name) const {
    return findBesideModel(m_path, QString::fromUtf8(name));
}

bool ModelFiles::Exists(const char* name) const {
    return QFileInfo(locate(name)).isFile();
}

Assimp::IOStream* ModelFiles::Open(const char* name, const char* /*mode*/) {
    const QString path = locate(name);
    if (path == m_path)
        return new BytesStream(m_bytes);
    Diagnostics reportedByTheImporter;
    const auto bytes = readModelBytes(path, reportedByTheImporter);
    (bytes ? m_imported.files : m_missing) << path;
    return bytes ? new BytesStream(*bytes) : nullptr;
}

void ModelFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

std::optional<QByteArray> readModelBytes(const QString& path, Diagnostics& diagnostics) {
    auto bytes = readFile(path, limits::modelBytes, diagnostics);
    // With the mark, an OBJ silently loses its first line.
    if (bytes && bytes->startsWith("\xEF\xBB\xBF") && !path.endsWith(".bin", Qt::CaseInsensitive))
        bytes->remove(0, 3);
    return bytes;
}

QString findBesideModel(const QString& modelPath, const QString& written) {
    const QString folder = folderOf(modelPath);
    for (const QString& spelling : {written, QUrl::fromPercentEncoding(written.toUtf8())}) {
        const QString name = QString(spelling).replace('\\', '/').section('/', -1);
        for (const QString& candidate : QStringList{spelling, name, "textures/" + name, "../textures/" + name})
            if (QString path = resolvePath(folder, candidate); QFileInfo(path).isFile())
                return path;
    }
    return resolvePath(folder, written);
}

} // namespace limn
