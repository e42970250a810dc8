#include "core/formats/ModelFiles.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/formats/Preflight.h"

#include <QFileInfo>
#include <QTextStream>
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

bool mayBeText(const QByteArray& bytes, const QString& path) {
    static const QStringList suffixes{"obj", "mtl", "dae", "gltf", "fbx", "ply", "stl"};
    return suffixes.contains(QFileInfo(path).suffix().toLower()) && !isBinaryStl(bytes);
}

/// Removes each run of space for which `isUnwanted` holds of the text before it.
template <class Predicate>
void dropSpace(QByteArray& text, const Predicate& isUnwanted) {
    char* const start = text.data();
    char* end = start;
    for (const char letter : std::as_const(text))
        if (uchar(letter) > ' ' || !isUnwanted(std::string_view(start, end)))
            *end++ = letter;
    text.truncate(end - start);
}

void tidyObj(QByteArray& text) {
    // Assimp passes over indented lines.
    dropSpace(text, [](std::string_view before) {
        return before.empty() || (before.ends_with('\n') && !before.ends_with("\\\n") && !before.ends_with("\\\r\n"));
    });
    // It takes quadratic time over objects, and cuts their names at a space. Groups become the same nodes.
    if (text.startsWith("o "))
        text[0] = 'g';
    text.replace("\no ", "\ng ");
}

} // namespace

ModelFiles::ModelFiles(QString path, QByteArray bytes, Imported& imported, const ImportObserver& observer)
    : m_path(std::move(path)), m_bytes(std::move(bytes)), m_imported(imported), m_observer(observer) {}

QString ModelFiles::locate(const char* name) const {
    const QString written = QString::fromUtf8(name);
    return written == m_path ? m_path : findBesideModel(m_path, written);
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
    m_observer.readFile(bytes ? bytes->size() : 0);
    return bytes ? new BytesStream(*bytes) : nullptr;
}

void ModelFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

std::optional<QByteArray> readModelBytes(const QString& path, Diagnostics& diagnostics) {
    auto bytes = readFile(path, limits::modelBytes, diagnostics);
    if (!bytes || !mayBeText(*bytes, path))
        return bytes;
    // With a mark, an OBJ silently loses its first line.
    if (QStringConverter::encodingForData(*bytes))
        bytes = QTextStream(*bytes).readAll().toUtf8();
    if (path.endsWith(".obj", Qt::CaseInsensitive))
        tidyObj(*bytes);
    // Assimp cannot read numbers that are led by space.
    if (path.endsWith(".dae", Qt::CaseInsensitive))
        dropSpace(*bytes, [](std::string_view before) { return before.ends_with('>'); });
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
