#pragma once

#include <QImage>

// Short of memory, Qt's image functions give a null image or an empty file. These throw `std::bad_alloc` instead.

namespace limn {

/// The image itself, which was just made or converted.
inline QImage allocated(QImage image) {
    if (image.isNull())
        throw std::bad_alloc();
    return image;
}

QByteArray encodePng(const QImage& image);

} // namespace limn
