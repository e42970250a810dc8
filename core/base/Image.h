#pragma once

#include "core/base/Diagnostic.h"

#include <QImage>

#include <memory>

namespace limn {

/// Decoded pixels, bottom row first as OpenGL wants them: RGBA8888, or linear RGBA32FPx4 for an HDR file.
struct Image {
    QImage pixels;
    bool hasAlpha = false; ///< Some pixel's alpha is under 1.

    bool isHdr() const { return pixels.format() == QImage::Format_RGBA32FPx4; }
};

/// An image and how it is sampled.
struct Texture {
    enum class Wrap : quint8 { Repeat, Clamp, Mirror };
    struct Sampling {
        Wrap u = Wrap::Repeat;
        Wrap v = Wrap::Repeat;
        bool nearest = false;         ///< Where a texel is larger than a pixel.
        bool nearestMinified = false; ///< Where it is smaller.
        bool mipmaps = true;
        bool nearestLevel = false; ///< One mipmap is read, and not a mix of two.
        bool isData = false;       ///< Not sRGB, even for a parameter that takes colors.

        auto operator<=>(const Sampling&) const = default;
    };

    std::shared_ptr<const Image> image;
    Sampling sampling;
};

/// Null, with a warning, if the bytes are no image: a texture is never worth failing for. `file` is for messages.
std::shared_ptr<const Image> decodeImage(const QByteArray& bytes, const QString& file, Diagnostics& diagnostics);
std::shared_ptr<const Image> loadImage(const QString& path, Diagnostics& diagnostics);

/// As RGBA8888. Floats become sRGB unless they are data, and `clipped` is set if one lay beyond 0 to 1.
QImage inBytes(const Image& image, bool isData, bool& clipped);

/// Encodes by the path's suffix, then writes atomically.
bool saveImage(const QImage& image, const QString& path, Diagnostics& diagnostics);

} // namespace limn
