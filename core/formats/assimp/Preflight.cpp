#include "core/formats/assimp/Preflight.h"

#include "core/formats/assimp/PlyFile.h"

#include <QFile>
#include <QRegularExpression>
#include <QtEndian>

namespace limn {
namespace {

constexpr qsizetype stlHeader = 84;
constexpr qsizetype stlTriangle = 50;

qint64 announcedStlBytes(const QByteArray& bytes) {
    return stlHeader + stlTriangle * qFromLittleEndian<quint32>(bytes.constData() + stlHeader - 4);
}

bool isCutOffStl(const QByteArray& bytes) {
    constexpr qsizetype ends = 1024;
    if (!bytes.left(ends).contains('\0'))
        return bytes.left(ends).contains("facet") && !bytes.right(ends).contains("endsolid");
    return bytes.size() < stlHeader || bytes.size() < announcedStlBytes(bytes);
}

} // namespace

bool isBinaryStl(const QByteArray& bytes) {
    return bytes.size() >= stlHeader && bytes.size() == announcedStlBytes(bytes);
}

void dropStlTrailer(QByteArray& bytes) {
    if (bytes.size() > stlHeader && bytes.left(stlHeader).contains('\0') &&
        bytes.size() - announcedStlBytes(bytes) < stlTriangle)
        bytes.truncate(announcedStlBytes(bytes));
}

void checkHeader(Import& import) {
    static const QRegularExpression plyFaces(R"(\selement\s+face\s+(\d+))");
    constexpr qsizetype longestHeader = 1 << 16;
    QFile file(import.path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(longestHeader) : QByteArray();
    qint64 faces = 0;
    if (import.path.endsWith(".ply", Qt::CaseInsensitive))
        faces = plyFaces.match(QString::fromLatin1(header)).captured(1).toLongLong();
    else if (header.size() >= stlHeader && announcedStlBytes(header) == file.size())
        faces = (file.size() - stlHeader) / stlTriangle;
    import.allowsTriangles(faces);
}

void checkComplete(const QByteArray& bytes, Import& import) {
    const bool isStl = import.path.endsWith(".stl", Qt::CaseInsensitive);
    if ((isPly(bytes) && !isWholePly(bytes)) || (isStl && isCutOffStl(bytes)))
        import.fail(tr("the file is cut off: it holds less than it announces"));
}

} // namespace limn
