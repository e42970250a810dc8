#pragma once

#include <QImage>

#include <functional>

// These trust their bytes no further than their libraries do, so only the worker of ImageWorker.h calls them.

namespace limn {

enum class ImageFault : qint32 { None, Damaged, CutOff, TooLarge, NoColor };

struct DecodedPixels {
    QImage pixels; ///< Top row first, in any format.
    ImageFault fault = ImageFault::None;
    bool isLinear = false; ///< They are floats of linear light, as RGBA32FPx4.
};

/// Asked once the size is known, before the pixels are read. False refuses the image as too large.
using SizeCheck = std::function<bool(QSize)>;

DecodedPixels decodePixels(const QByteArray& bytes, const SizeCheck& admits);

} // namespace limn
