#pragma once

#include <QImage>

namespace limn {

bool isExr(const QByteArray& bytes);
/// Linear RGBA32FPx4, top row first. Null if the file is damaged or too large; `size` is set even then, if it is known.
QImage decodeExr(const QByteArray& bytes, QSize& size);

} // namespace limn
