#include "core/frame/ShadowViews.h"

#include "core/frame/Lighting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

constexpr size_t mostSlices = 5;

/// To one of four steps in each power of two.
double roundedUp(double length) {
    return std::exp2(std::ceil(4 * std::log2(std::max(length, 1e-9)) - 1e-3) / 4);
}

/// The depths between which an orthographic view can meet the box.
glm::dvec2 depthsInPrism(const View& view, const Bounds& box) {
    const glm::dvec2 half = glm::dvec2(view.size) * double(view.pixelSpan) / 2.0;
    const glm::dvec3 reach =
        glm::dvec3(box.halfSize()) + glm::abs(glm::dvec3(view.right)) * half.x + glm::abs(glm::dvec3(view.up)) * half.y;
    const glm::dvec3 toMiddle = glm::dvec3(box.center()) - view.origin;
    glm::dvec2 depths(view.nearPlane, view.farPlane);
    for (int axis = 0; axis < 3 && !box.empty(); ++axis) {
        if (const double slope = view.forward[axis]; std::abs(slope) > 1e-9) {
            const double middle = toMiddle[axis] / slope;
            const double span = reach[axis] / std::abs(slope);
            depths = {std::max(depths.x, middle - span), std::min(depths.y, middle + span)};
        }
    }
    return {depths.x, std::max(depths.x, depths.y)};
}

/// The depth of the nearest caster in view that lies wholly ahead, unlike the ground under the camera.
double nearestCaster(const FramePlan& plan, const Casters& casters) {
    const View& view = plan.litView();
    const Frustum frustum(view.eyeToClip({{0, 0}, view.size}), {0, 0, 0, 1}, view.origin);
    double nearest = std::numeric_limits<double>::max();
    for (const int part : casters.parts) {
        const Bounds& box = plan.pose->partBounds[part];
        if (const double depth = view.depthOf(box.center());
            depth < nearest && depth > box.radius() && frustum.overlap(box) != Frustum::Overlap::None)
            nearest = depth;
    }
    return nearest;
}

} // namespace

Casters::Casters(const FramePlan& plan, const Surfaces& surfaces, bool withFloors) {
    const Bounds scene = plan.stage->bounds(*plan.pose);
    for (const int part : surfaces.drawnParts) {
        const Bounds& own = plan.pose->partBounds[part];
        // Level within a fraction of its own width, since the scene's would take small things on a wide ground for
        // floors.
        if ((surfaces[part].solid || surfaces[part].stippled) &&
            (withFloors || own.high.y > scene.low.y + 1e-5F * own.radius())) {
            parts.push_back(part);
            bounds.add(own);
        }
    }
    if (bounds.empty())
        bounds = {glm::vec3(0), glm::vec3(1)};
}

glm::mat4 ShadowView::toClipFrom(const glm::dvec3& origin) const {
    return glm::translate(worldToClip, origin);
}

Frustum ShadowView::frustum(const glm::dvec3& origin) const {
    return {toClipFrom(origin), viewpoint - glm::dvec4(origin * viewpoint.w, 0), origin};
}

std::vector<NamedValue> ShadowView::values(const glm::dvec3& origin) const {
    return {{"limnCanvasView", glm::mat4(worldToClip)},
            {"limnCanvasProjection", glm::mat4(1)},
            {"limnCanvasCrop", glm::mat4(1)},
            {"limnEyeToClip", toClipFrom(origin)},
            {"limnPixelToClip", 0.0},
            {"limnViewpoint", glm::vec4(viewpoint - glm::dvec4(origin * viewpoint.w, 0))}};
}

ViewSlices::ViewSlices(const FramePlan& plan, const Casters& casters) {
    constexpr double growth = 3.5;
    const View& view = plan.litView();
    const Bounds scene = plan.stage->bounds(*plan.pose);
    const double diagonal = view.pixelSpan * glm::length(glm::dvec2(view.size)) / 2; // in perspective, at depth 1
    if (view.orthographic) {
        const glm::dvec2 depths = depthsInPrism(view, scene);
        const double atTarget = glm::clamp(double(view.targetDistance), depths.x, depths.y);
        const double needed = std::hypot(diagonal, std::max(atTarget - depths.x, depths.y - atTarget));
        for (double radius = roundedUp(diagonal); !holdAll && spheres.size() < mostSlices; radius *= 4) {
            spheres.push_back({view.origin + glm::dvec3(view.forward) * atTarget, radius});
            holdAll = radius >= 0.99 * needed;
        }
        return;
    }
    const double toMiddle = glm::distance(view.origin, glm::dvec3(scene.center()));
    double end = 1.5 * roundedUp(std::max(double(view.targetDistance), toMiddle - scene.radius()));
    const double nearest = nearestCaster(plan, casters);
    for (; ofTarget < 2 && nearest < end / growth; ++ofTarget)
        end /= growth;
    for (double start = 0; !holdAll && spheres.size() < mostSlices; start = std::exchange(end, end * growth)) {
        const double middle = std::min(end, (start + end) * (1 + diagonal * diagonal) / 2);
        spheres.push_back(
            {view.origin + glm::dvec3(view.forward) * middle, roundedUp(std::hypot(diagonal * end, end - middle))});
        holdAll = spheres.size() > ofTarget && end >= toMiddle + scene.radius();
    }
}

ViewSlices ViewSlices::fromTarget(size_t more) const {
    ViewSlices some = *this;
    some.spheres.erase(some.spheres.begin(), some.spheres.begin() + qsizetype(std::exchange(some.ofTarget, 0)));
    some.holdAll = holdAll && some.spheres.size() <= 1 + more;
    some.spheres.resize(std::min(some.spheres.size(), 1 + more));
    return some;
}

std::vector<ShadowView> parallelViews(const Bounds& casters, const glm::vec3& toLight, double spread,
                                      const ViewSlices& slices) {
    constexpr double places = 16; // across a view, that its middle snaps to; each is a whole number of texels
    const glm::dmat4 turn = glm::lookAt(glm::dvec3(0), -glm::dvec3(toLight), glm::dvec3(upAcross(toLight)));
    const glm::dvec3 middle = turn * glm::dvec4(casters.center(), 1);
    const float rounding = 2 * std::numeric_limits<float>::epsilon() * glm::length(casters.center());
    const glm::dvec3 extent =
        Bounds{-casters.halfSize() - rounding, casters.halfSize() + rounding}.transformed(turn).high;
    const double whole = std::max({extent.x, extent.y, 1e-6}) * 1.02 * spread;
    const double depth = extent.z + 0.1 * whole;
    const auto viewAt = [&](const glm::dvec2& at, double half) {
        return ShadowView{
            glm::ortho(at.x - half, at.x + half, at.y - half, at.y + half, -middle.z - depth, -middle.z + depth) * turn,
            {toLight, 0},
            half};
    };
    // A slice is wider than what is usually framed in it, so the default softness already has its finest texels.
    const auto halfOf = [&](const Sphere& slice) {
        return slice.radius * (1 + 2 / places) * std::max(spread / coarseness(Light().shadowSoftness), 1.0);
    };
    std::vector<ShadowView> views;
    if (whole > tooCoarse * halfOf(slices.spheres[slices.ofTarget])) {
        for (const Sphere& slice : slices.spheres) {
            const double half = halfOf(slice);
            const double step = 2 * half / places;
            if (2 * half < whole)
                views.push_back(viewAt(glm::round(glm::dvec2(turn * glm::dvec4(slice.center, 1)) / step) * step, half));
        }
    }
    if (views.size() < slices.spheres.size() || !slices.holdAll)
        views.push_back(viewAt(middle, whole));
    return views;
}

ShadowView perspectiveView(const Bounds& casters, const Sphere& seen, const glm::dvec3& from, const glm::dvec3& ahead,
                           const glm::dvec3& up, double tangent) {
    const double far = 2 * (glm::distance(from, glm::dvec3(casters.center())) + casters.radius()) + 1e-6;
    const double inView = std::exp2(std::ceil(std::log2(glm::distance(from, seen.center) + 8 * seen.radius)));
    const double near = std::min(far, inView) * 1e-4;
    const double half = near * tangent;
    return {glm::frustum(-half, half, -half, half, near, far) *
                glm::translate(glm::lookAt(glm::dvec3(0), ahead, up), -from),
            {from, 1},
            tangent};
}

double coarseness(double softness) {
    return std::exp2(3 * glm::clamp(softness, 0.0, 1.0));
}

SunShadow::SunShadow(const FramePlan& plan, const Surfaces& surfaces, int mapSide) {
    constexpr int smallImage = 512; // pixels high
    const Light& light = plan.stage->light;
    const auto casters = std::make_shared<const Casters>(plan, surfaces, false);
    // Where the sun's size softens the shadow, the filter must not.
    const double softness = plan.view.refined && light.sunSize > 0 ? 0 : light.shadowSoftness;
    const std::vector<ShadowView> views =
        parallelViews(casters->bounds, sunDirection(plan), coarseness(softness), ViewSlices(plan, *casters));
    const int count = int(views.size());
    const int side = count > 1 && plan.view.size.y <= smallImage ? mapSide / 2 : mapSide;
    const glm::ivec2 grid = count <= 3 ? glm::ivec2(count, 1) : glm::ivec2((count + 1) / 2, 2);
    size = grid * side;
    const ShadowView& finest = views[0];
    values = {{"worldToShadow", glm::mat4(finest.worldToClip)},
              {"shadowTexel", 2 * finest.halfWidth / side},
              {"limnEyeToShadow", finest.toClipFrom(plan.view.origin)}};
    if (count > 1)
        cascades.emplace_back(1.0F / glm::vec2(grid), count, 0);
    for (int index = 0; index < count; ++index) {
        const glm::ivec2 cell(index % grid.x, index / grid.x);
        cells.push_back({views[index], {cell * side, glm::ivec2(side)}, casters});
        const double scale = finest.halfWidth / views[index].halfWidth;
        if (count > 1)
            cascades.emplace_back(glm::dvec2(views[index].worldToClip[3] - finest.worldToClip[3] * scale), scale,
                                  index);
    }
}

size_t shadowContent(const FramePlan& plan, const std::vector<ShadowCell>& cells, const std::vector<Draw>& draws) {
    bool followsTime = plan.stage->scene->isAnimated() || plan.stage->animation;
    bool followsView = false;
    for (const Draw& draw : draws) {
        for (const Layer& layer : draw.style.recipe.layers) {
            followsTime = true;
            followsView = followsView || layer.pass().shapeFollowsView;
        }
    }
    const glm::mat4 view = plan.view.projection * plan.view.worldToEye;
    const size_t ofView = qHashMulti(qHashBits(&view, sizeof(view)), plan.view.size.y, plan.view.pixelScale);
    size_t content = qHashMulti(1, plan.stage->id, followsTime ? plan.seconds : 0, followsView ? ofView : 0);
    for (const ShadowCell& cell : cells)
        content = qHashBits(&cell.view.worldToClip, sizeof(glm::dmat4), content);
    return content;
}

} // namespace limn
