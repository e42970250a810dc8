#include "core/formats/assimp/ModelFiles.h"

#include "core/formats/assimp/PlyFile.h"
#include "core/formats/assimp/StlFile.h"

#include <QFileInfo>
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
    static const QStringList suffixes{"obj", "mtl", "dae", "gltf", "ply", "stl"};
    return suffixes.contains(QFileInfo(path).suffix().toLower()) && !isBinaryStl(bytes);
}

/// Assimp cannot read Collada's numbers when space leads them.
void dropSpaceAfterTags(QByteArray& text) {
    char* const start = text.data();
    char* end = start;
    for (const char letter : std::as_const(text))
        if (uchar(letter) > ' ' || end == start || end[-1] != '>')
            *end++ = letter;
    text.truncate(end - start);
}

} // namespace

QString ModelFiles::locate(const char* name) const {
    const QString written = QString::fromUtf8(name);
    return written == m_import.path ? written : m_import.locate(written);
}

bool ModelFiles::Exists(const char* name) const {
    return QFileInfo(locate(name)).isFile();
}

Assimp::IOStream* ModelFiles::Open(const char* name, const char* /*mode*/) {
    const QString path = locate(name);
    if (path == m_import.path)
        return new BytesStream(m_bytes);
    // Assimp does not say what it takes a file for, so each is held to the rule for buffers.
    if (QFileInfo::exists(path) && !m_import.mayBeBuffer(path)) {
        m_import.warn(tr("'%1' is not read, since it lies outside the model's folder").arg(realPath(path)));
        return nullptr;
    }
    if (const auto bytes = m_import.read(path)) {
        m_import.vouchFor(path);
        return new BytesStream(tidied(*bytes, path));
    }
    // Further names are Assimp's own guesses.
    if (!std::exchange(m_missedOne, true))
        m_import.warn(tr("cannot read '%1', which the model names").arg(path));
    return nullptr;
}

void ModelFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

QByteArray tidied(QByteArray bytes, const QString& path) {
    if (path.endsWith(".stl", Qt::CaseInsensitive))
        dropStlTrailer(bytes);
    if (mayBeText(bytes, path))
        bytes = asUtf8(bytes);
    if (path.endsWith(".dae", Qt::CaseInsensitive))
        dropSpaceAfterTags(bytes);
    if (path.endsWith(".stl", Qt::CaseInsensitive))
        lowerStlKeywords(bytes);
    if (isPly(bytes))
        endPlyLinesWithLf(bytes);
    return bytes;
}

} // namespace limn
