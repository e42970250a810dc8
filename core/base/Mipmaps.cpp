#include "core/base/Mipmaps.h"

#include "core/base/Color.h"

#include <array>

namespace limn {
namespace {

struct Tables {
    static constexpr int steps = 8191;

    Tables() {
        for (size_t byte = 0; byte < linear.size(); ++byte)
            linear[byte] = float(srgbToLinear(double(byte) / 255));
        for (size_t step = 0; step < encoded.size(); ++step)
            encoded[step] = uchar(std::lround(255 * Color::fromLinear(glm::dvec4(double(step) / steps)).srgb.r));
    }

    std::array<float, 256> linear{};
    std::array<uchar, steps + 1> encoded{};
};

/// Each texel is the mean of those that it covers, which are three along an odd side.
template <class Source>
std::vector<glm::vec4> halved(const glm::ivec2& size, const Source& source) {
    const glm::ivec2 half = glm::max(size / 2, 1);
    std::vector<glm::vec4> texels;
    texels.reserve(size_t(half.x) * half.y);
    const glm::ivec2 span = glm::min(2 + size % 2, size);
    for (int y = 0; y < half.y; ++y) {
        for (int x = 0; x < half.x; ++x) {
            glm::vec4 sum(0);
            for (int row = 0; row < span.y; ++row)
                for (int column = 0; column < span.x; ++column)
                    sum += source(2 * x + column, 2 * y + row);
            texels.push_back(sum / float(span.x * span.y));
        }
    }
    return texels;
}

} // namespace

std::vector<QImage> alphaWeightedMipmaps(const QImage& image) {
    static const Tables tables;
    constexpr float leastWeight = 1e-3F; // so that a wholly clear area keeps its own color
    glm::ivec2 size(image.width(), image.height());
    std::vector<glm::vec4> weighted;
    std::vector<QImage> levels;
    while (size != glm::ivec2(1)) {
        const auto ofImage = [&](int x, int y) {
            const uchar* bytes = image.constScanLine(y) + qsizetype(4) * x;
            return glm::vec4(tables.linear[bytes[0]], tables.linear[bytes[1]], tables.linear[bytes[2]], 1) *
                   (float(bytes[3]) + leastWeight);
        };
        const auto ofLevel = [&](int x, int y) { return weighted[size_t(y) * size.x + x]; };
        weighted = levels.empty() ? halved(size, ofImage) : halved(size, ofLevel);
        size = glm::max(size / 2, 1);
        uchar* out = levels.emplace_back(size.x, size.y, QImage::Format_RGBA8888).bits();
        for (const glm::vec4& texel : weighted) {
            for (int channel = 0; channel < 3; ++channel)
                *out++ = tables.encoded[std::lround(texel[channel] / texel.a * Tables::steps)];
            *out++ = uchar(std::lround(texel.a));
        }
    }
    return levels;
}

} // namespace limn
