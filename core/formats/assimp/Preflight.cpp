#include "core/formats/assimp/Preflight.h"

#include "core/formats/assimp/PlyFile.h"
#include "core/formats/assimp/StlFile.h"

#include <QFile>
#include <QRegularExpression>

namespace limn {

void checkHeader(Import& import) {
    static const QRegularExpression plyFaces(R"(\selement\s+face\s+(\d+))");
    constexpr qsizetype longestHeader = 1 << 16;
    QFile file(import.path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(longestHeader) : QByteArray();
    qint64 faces = 0;
    if (import.path.endsWith(".ply", Qt::CaseInsensitive))
        faces = plyFaces.match(QString::fromLatin1(header)).captured(1).toLongLong();
    else
        faces = binaryStlFacets(header, file.size()).value_or(0);
    import.allowsTriangles(faces);
}

void checkComplete(const QByteArray& bytes, Import& import) {
    const bool isStl = import.path.endsWith(".stl", Qt::CaseInsensitive);
    if ((isPly(bytes) && !isWholePly(bytes)) || (isStl && isCutOffStl(bytes)))
        import.fail(tr("the file is cut off: it holds less than it announces"));
}

} // namespace limn
