#pragma once

#include "core/base/Image.h"

#include <glm/glm.hpp>

namespace limn {

/// An equirectangular image as light: mip levels for ever rougher surfaces, the last for diffuse light.
struct Panorama {
    static constexpr int width = 1024;
    static constexpr int levelCount = 6;

    std::vector<std::vector<glm::vec3>> levels; ///< Linear, bottom row first, twice as wide as high.
    std::shared_ptr<const Image> source;
};

Panorama filterPanorama(const std::shared_ptr<const Image>& source);

} // namespace limn
