#pragma once

#include <QImage>

namespace limn {

/// Upside down, as between a file's order of rows and GL's. An image that is moved in is not copied.
inline QImage flipped(QImage image) {
#if QT_VERSION >= QT_VERSION_CHECK(6, 9, 0)
    return std::move(image).flipped();
#else
    return std::move(image).mirrored();
#endif
}

} // namespace limn
