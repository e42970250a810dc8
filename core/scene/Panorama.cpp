#include "core/scene/Panorama.h"

#include "core/base/Color.h"

#include <glm/gtc/constants.hpp>

#include <functional>

namespace limn {
namespace {

using Level = std::vector<glm::vec3>;

/// Averages the source pixels under each pixel of a level.
template <class Pixel>
Level resampled(QSize from, int width, const Pixel& pixel) {
    const glm::ivec2 source(from.width(), from.height());
    const glm::ivec2 size(width, width / 2);
    Level level;
    level.reserve(size_t(size.x) * size.y);
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::ivec2 at(index % width, index / width);
        const glm::ivec2 low = at * source / size;
        const glm::ivec2 high = glm::max((at + 1) * source / size, low + 1);
        glm::vec3 sum(0);
        for (int y = low.y; y < high.y; ++y)
            for (int x = low.x; x < high.x; ++x)
                sum += pixel(x, y);
        level.push_back(sum / float((high.x - low.x) * (high.y - low.y)));
    }
    return level;
}

/// Each pixel's direction, with its fraction of the sphere in w.
std::vector<glm::vec4> directions(int width) {
    std::vector<glm::vec4> found;
    for (int y = 0; y < width / 2; ++y) {
        for (int x = 0; x < width; ++x) {
            const glm::vec2 angles = (glm::vec2(x, y) + 0.5F) * glm::two_pi<float>() / float(width);
            const float ring = std::sin(angles.y);
            found.emplace_back(ring * std::cos(angles.x), std::cos(angles.y), ring * std::sin(angles.x), ring);
        }
    }
    return found;
}

/// Convolves with the cosine, squared `squarings` times.
Level blurred(const Level& source, int sourceWidth, int width, int squarings) {
    const std::vector<glm::vec4> lights = directions(sourceWidth);
    const float leastCosine = std::pow(0.002F, 1.0F / float(1 << squarings));
    const float widestAngle = std::acos(leastCosine);
    const float rowsARadian = float(sourceWidth) / glm::two_pi<float>();
    Level level;
    for (const glm::vec4& axis : directions(width)) {
        const glm::ivec2 rows = glm::clamp(
            glm::ivec2((std::acos(axis.y) + glm::vec2(-widestAngle, widestAngle)) * rowsARadian) + glm::ivec2(0, 1), 0,
            sourceWidth / 2);
        glm::vec4 sum(0);
        for (int index = rows.x * sourceWidth; index < rows.y * sourceWidth; ++index) {
            float weight = glm::dot(glm::vec3(axis), glm::vec3(lights[index]));
            if (weight < leastCosine)
                continue;
            for (int i = 0; i < squarings; ++i)
                weight *= weight;
            sum += glm::vec4(source[index], 1) * weight * lights[index].w;
        }
        level.push_back(glm::vec3(sum) / sum.w);
    }
    return level;
}

} // namespace

Panorama filterPanorama(const std::shared_ptr<const Image>& source) {
    const Image& image = *source;
    std::array<float, 256> linear{};
    for (size_t byte = 0; byte < linear.size(); ++byte)
        linear[byte] = float(srgbToLinear(double(byte) / 255));
    Panorama panorama{.source = source};
    panorama.levels.push_back(resampled(image.pixels.size(), Panorama::width, [&](int x, int y) {
        const uchar* row = image.pixels.constScanLine(y);
        if (image.isHdr())
            return glm::max(glm::vec3(reinterpret_cast<const glm::vec4*>(row)[x]), 0.0F);
        const uchar* bytes = row + qsizetype(4) * x;
        return glm::vec3(linear[bytes[0]], linear[bytes[1]], linear[bytes[2]]);
    }));
    for (int width = Panorama::width; panorama.levels.size() < Panorama::levelCount - 1; width /= 2)
        panorama.levels.push_back(resampled({width, width / 2}, width / 2,
                                            [&](int x, int y) { return panorama.levels.back()[y * width + x]; }));
    // Halving is blur enough for the sharp levels. The rough ones are convolved from the smallest.
    constexpr int smallWidth = Panorama::width >> 4;
    const Level small = panorama.levels[4];
    panorama.levels[3] = blurred(small, smallWidth, smallWidth * 2, 6);
    panorama.levels[4] = blurred(small, smallWidth, smallWidth, 3);
    panorama.levels.push_back(blurred(small, smallWidth, smallWidth / 2, 0));
    return panorama;
}

} // namespace limn
