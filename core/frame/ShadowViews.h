#pragma once

#include "core/frame/Culling.h"
#include "core/frame/Surfaces.h"

namespace limn {

/// The parts that cast a shadow, and the box around them.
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

struct Sphere {
    glm::dvec3 center{0};
    double radius = 0;
};

/// What the camera sees, in slices by depth. Their radii go in steps and do not change as the camera turns, so that a
/// shadow's texels stay where they are.
struct ViewSlices {
    ViewSlices(const FramePlan& plan, const Casters& casters);

    std::vector<Sphere> spheres; ///< From near to far.
    size_t ofTarget = 0;         ///< The one that holds the camera's target.
    bool holdAll = false;        ///< Nothing is seen beyond the last.

    /// Only the target's slice and this many after it.
    ViewSlices fromTarget(size_t more) const;
};

/// The views of a light along a direction, from the finest on. It is one view of all casters, `spread` times as wide
/// as they are, unless that would be much too coarse for what is seen. All have the same depths.
std::vector<ShadowView> parallelViews(const Bounds& casters, const glm::vec3& toLight, double spread,
                                      const ViewSlices& slices);
/// From a place, with the near plane chosen for what is seen.
ShadowView perspectiveView(const Bounds& casters, const Sphere& seen, const glm::dvec3& from, const glm::dvec3& ahead,
                           const glm::dvec3& up, double tangent);
/// A softer shadow has this many times fewer texels across, so that the same few taps blur more.
double coarseness(double softness);
/// A view is replaced by finer ones where it is this many times as wide as they would be.
constexpr double tooCoarse = 3;

/// A view in a cell of a shadow map.
struct ShadowCell {
    ShadowView view;
    Region viewport;
    std::shared_ptr<const Casters> casters;
};

/// The sun's shadow map for one frame.
struct SunShadow {
    /// A cell's side is at most `mapSide`.
    SunShadow(const FramePlan& plan, const Surfaces& surfaces, int mapSide);

    std::vector<ShadowCell> cells;
    glm::ivec2 size{1};
    std::vector<NamedValue> values;  ///< Of the frame.
    std::vector<glm::vec4> cascades; ///< As shaders/engine/shadows.glsl reads them. Empty for one view.
};

/// Equal for two frames whose casters are drawn alike.
size_t shadowContent(const FramePlan& plan, const std::vector<ShadowCell>& cells, const std::vector<Draw>& draws);

} // namespace limn
