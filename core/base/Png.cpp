#include "core/base/Png.h"

#include <QBuffer>

namespace limn {

QByteArray encodePng(const QImage& image) {
    QBuffer png;
    if (!image.save(&png, "png"))
        throw std::bad_alloc();
    return png.data();
}

} // namespace limn
