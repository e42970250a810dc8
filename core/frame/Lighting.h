#pragma once

#include "core/frame/Surfaces.h"

namespace limn {

glm::vec3 sunDirection(const Light& light);

/// The sun's view of what casts a shadow.
struct ShadowView {
    ShadowView(const FramePlan& plan, const Surfaces& surfaces, int mapSide);

    std::vector<int> casters; ///< Parts.
    glm::dmat4 worldToClip{1};
    double texelSize = 0; ///< In the world.
};

/// Equal for two frames whose casters are drawn alike.
size_t shadowContent(const FramePlan& plan, const std::vector<Draw>& draws);

std::vector<NamedValue> lightValues(const Light& light);

} // namespace limn
