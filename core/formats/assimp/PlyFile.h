#pragma once

#include <QByteArray>

namespace limn {

inline bool isPly(const QByteArray& bytes) {
    return bytes.left(3).toLower() == "ply";
}
/// Mends a file whose lines end with CR alone. A binary body stays as it is.
void endPlyLinesWithLf(QByteArray& bytes);
/// Whether the body holds all that the header announces.
bool isWholePly(const QByteArray& bytes);
/// The same whole file, in a form that Assimp reads rightly.
QByteArray plainPly(QByteArray bytes);

} // namespace limn
