#include "core/export/bake/Texels.h"

#include "core/base/Color.h"

#include <array>
#include <utility>

namespace limn::bake {
namespace {

constexpr int levels = 1 << 14; // fine enough for sRGB's darkest steps

const uchar* byteOfLevel(bool isSrgb) {
    static const auto tables = [] {
        std::array<std::array<uchar, levels + 1>, 2> made{};
        for (int level = 0; level <= levels; ++level) {
            const double linear = double(level) / levels;
            made[0].at(level) = uchar(qRound(255 * linear));
            made[1].at(level) = uchar(qRound(255 * Color::fromLinear(glm::dvec4(linear)).srgb.x));
        }
        return made;
    }();
    return tables.at(isSrgb).data();
}

/// Spreads the opaque pixels into the clear ones, a ring at a time.
void fillGaps(QImage& image) {
    const int width = image.width();
    const int count = width * image.height();
    auto* const pixels = reinterpret_cast<quint32*>(image.bits());
    std::vector<int> ring, next;
    const auto spreadFrom = [&](int at) {
        const int column = at % width;
        const int neighbors[] = {column > 0 ? at - 1 : -1, column + 1 < width ? at + 1 : -1, at - width, at + width};
        for (const int beside : neighbors) {
            if (beside >= 0 && beside < count && pixels[beside] == 0) {
                pixels[beside] = pixels[at];
                next.push_back(beside);
            }
        }
    };
    for (int at = 0; at < count; ++at) {
        const bool isInside = at >= width && at + width < count && pixels[at - 1] != 0 && pixels[at + 1] != 0 &&
                              pixels[at - width] != 0 && pixels[at + width] != 0;
        if (pixels[at] != 0 && !isInside)
            ring.push_back(at);
    }
    while (!ring.empty()) {
        for (const int at : ring)
            spreadFrom(at);
        ring = std::exchange(next, {});
    }
}

} // namespace

bool Spread::isUniform() const {
    return isEmpty() || glm::all(glm::lessThanEqual(high - low, glm::vec3(2e-4F * std::max(peak(), 1.0F))));
}

Spread Spread::clamped(float least, float most) const {
    if (isEmpty())
        return *this;
    return {glm::clamp(low, least, most), glm::clamp(high, least, most), glm::clamp(mean, least, most)};
}

Spread spreadOf(const Texels& texels) {
    float low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY};
    double total[4] = {};
    for (const glm::vec4& sum : texels.sums) {
        if (sum.w <= 0)
            continue;
        const float parts[] = {sum.x, sum.y, sum.z};
        for (int channel = 0; channel < 3; ++channel) {
            const float value = parts[channel] / sum.w;
            low[channel] = value < low[channel] ? value : low[channel];
            high[channel] = value > high[channel] ? value : high[channel];
            total[channel] += parts[channel];
        }
        total[3] += sum.w;
    }
    return {{low[0], low[1], low[2]},
            {high[0], high[1], high[2]},
            glm::dvec3(total[0], total[1], total[2]) / (total[3] > 0 ? total[3] : 1)};
}

QImage padded(const Texels& texels, const Encoding& encoding) {
    QImage image(texels.size.x, texels.size.y, QImage::Format_RGBA8888);
    image.fill(0);
    const uchar* const byteOf = byteOfLevel(encoding.isSrgb);
    uchar* pixel = image.bits();
    for (const glm::vec4& sum : texels.sums) {
        const float parts[] = {sum.x, sum.y, sum.z};
        for (int channel = 0; channel < 3 && sum.w > 0; ++channel) {
            const float level = (parts[channel] / sum.w * encoding.scale + encoding.offset) * levels + 0.5F;
            pixel[channel] = byteOf[level > levels ? levels : int(level > 0 ? level : 0)];
            pixel[3] = 255;
        }
        pixel += 4;
    }
    fillGaps(image);
    return image;
}

void copyRed(const QImage& from, QImage& into, int channel) {
    const uchar* const source = from.constBits();
    uchar* const target = into.bits() + channel;
    for (qsizetype at = 0, end = from.sizeInBytes(); at < end; at += 4)
        target[at] = source[at];
}

bool areAlike(const QImage& first, const QImage& second) {
    return first.size() == second.size() &&
           std::equal(first.constBits(), first.constBits() + first.sizeInBytes(), second.constBits(),
                      [](int one, int other) { return std::abs(one - other) <= 1; });
}

float foldMargin(Texels& texels, const glm::ivec2& size) {
    const glm::ivec2 margin = texels.size - size;
    const auto at = [&](int x, int y) -> glm::vec4& { return texels.sums[size_t(y) * texels.size.x + x]; };
    double difference = 0, samples = 0;
    const auto fade = [&](glm::vec4& own, const glm::vec4& beyond, int step, int steps) {
        difference += glm::distance(own, beyond);
        samples += std::max(own.w, beyond.w);
        own = glm::mix(beyond, own, glm::smoothstep(0.0F, float(steps), float(step)));
    };
    for (int y = 0; y < texels.size.y; ++y)
        for (int x = 0; x < margin.x; ++x)
            fade(at(x, y), at(x + size.x, y), x, margin.x);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x && y < margin.y; ++x)
            fade(at(x, y), at(x, y + size.y), y, margin.y);
        if (y > 0)
            std::copy_n(&at(0, y), size.x, &texels.sums[size_t(y) * size.x]);
    }
    texels.sums.resize(size_t(size.x) * size.y);
    texels.size = size;
    return samples > 0 ? float(difference / samples) : 0;
}

} // namespace limn::bake
