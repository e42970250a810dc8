#pragma once

#include "core/frame/Culling.h"
#include "core/frame/Surfaces.h"

namespace limn {

glm::vec3 sunDirection(const Light& light);

inline bool hasOcclusion(const Light& light) {
    return light.occlusion > 0 && light.occlusionRadius > 0;
}

/// The parts that cast a shadow, and the box round them.
struct Casters {
    /// A floor shades nothing from above, and would spread a map thin.
    Casters(const FramePlan& plan, const Surfaces& surfaces, bool withFloors);

    std::vector<int> parts;
    Bounds bounds;
};

/// The casters as a light sees them.
struct ShadowView {
    glm::dmat4 worldToClip{1};
    glm::dvec4 viewpoint{0}; ///< The light's place with w = 1, or the direction toward it with w = 0.
    double halfWidth = 1;    ///< In the world; from a place, at distance 1.

    /// From an offset from `origin`.
    glm::mat4 toClipFrom(const glm::dvec3& origin) const;
    Frustum frustum(const glm::dvec3& origin) const;
    /// What a pass needs to draw it.
    std::vector<NamedValue> values(const glm::dvec3& origin) const;
};

/// Along a direction, `spread` times as wide as the casters.
ShadowView parallelView(const Bounds& casters, const glm::vec3& toLight, double spread);
/// A softer shadow has this many times fewer texels across, so that the same few taps blur more.
double coarseness(double softness);

/// Equal for two frames whose casters are drawn alike.
size_t shadowContent(const FramePlan& plan, const std::vector<Draw>& draws);

std::vector<NamedValue> lightValues(const Light& light);

} // namespace limn
