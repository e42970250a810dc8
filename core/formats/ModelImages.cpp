#include "core/formats/ModelImages.h"

#include "core/base/Png.h"

#include <utility>

namespace limn {
namespace {

using Content = ModelImage::Content;

/// Of an RGBA8888 image.
std::span<const glm::u8vec4> texelsOf(const QImage& pixels) {
    return {reinterpret_cast<const glm::u8vec4*>(pixels.constBits()), size_t(pixels.sizeInBytes()) / 4};
}

/// An image of the same size, from a function of x and y.
template <class Make>
QImage remade(const QImage& pixels, const Make& make) {
    QImage made = allocated({pixels.size(), QImage::Format_RGBA8888});
    for (int y = 0; y < made.height(); ++y) {
        auto* const row = reinterpret_cast<glm::u8vec4*>(made.scanLine(y));
        for (int x = 0; x < made.width(); ++x)
            row[x] = glm::u8vec4(make(x, y), 255);
    }
    return made;
}

/// A normal map points out of the surface, and so is far bluer than it is red and green.
bool holdsNormals(const QImage& pixels) {
    constexpr qint64 leastExcess = 32;
    qint64 excess = 0;
    for (const glm::u8vec4& texel : texelsOf(pixels))
        excess += texel.b - (texel.r + texel.g) / 2;
    return excess > leastExcess * qint64(texelsOf(pixels).size());
}

QImage normalsOfHeights(const QImage& pixels) {
    constexpr float relief = 0.02F; // from black to white, as a fraction of the map's side
    const int width = pixels.width();
    const int height = pixels.height();
    const std::span<const glm::u8vec4> texels = texelsOf(pixels);
    const auto at = [&](int x, int y) {
        return float(texels[size_t((y + height) % height) * width + (x + width) % width].g) / 255;
    };
    return remade(pixels, [&](int x, int y) {
        const glm::vec2 rise(at(x + 1, y) - at(x - 1, y), at(x, y + 1) - at(x, y - 1));
        const glm::vec3 normal = glm::normalize(glm::vec3(-rise / 2.0F * glm::vec2(width, height) * relief, 1));
        return glm::u8vec3(glm::round((normal + 1.0F) * 127.5F));
    });
}

QImage converted(const QImage& pixels, Content content) {
    if (content == Content::Bumps)
        return holdsNormals(pixels) ? pixels : normalsOfHeights(pixels);
    const std::span<const glm::u8vec4> texels = texelsOf(pixels);
    return remade(pixels, [&, width = size_t(pixels.width())](int x, int y) {
        const glm::u8vec4& texel = texels[y * width + x];
        return glm::u8vec3(content == Content::Glossiness ? 255 - texel.g : texel[int(content) - int(Content::InRed)]);
    });
}

} // namespace

void decodeModelImage(ModelImage& image, Diagnostics& diagnostics) {
    const QByteArray encoded = std::exchange(image.encoded, {});
    image.image =
        encoded.isEmpty() ? loadImage(image.path, diagnostics) : decodeImage(encoded, image.path, diagnostics);
    if (image.image && image.content != Content::Plain)
        image.image = std::make_shared<const Image>(
            Image{converted(allocated(image.image->pixels.convertToFormat(QImage::Format_RGBA8888)), image.content)});
}

} // namespace limn
