#include "core/frame/Lighting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {

glm::vec3 sunDirection(const Light& light) {
    const double azimuth = glm::radians(light.azimuth);
    const double elevation = glm::radians(light.elevation);
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation), std::cos(azimuth) * std::cos(elevation)};
}

Casters::Casters(const FramePlan& plan, const Surfaces& surfaces, bool withFloors) {
    const Bounds scene = plan.stage->bounds(*plan.pose);
    for (const int part : surfaces.drawnParts) {
        const Bounds& own = plan.pose->partBounds[part];
        if ((surfaces[part].solid || surfaces[part].stippled) &&
            (withFloors || own.high.y > scene.low.y + 1e-5F * scene.radius())) {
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
            {"limnViewpoint", glm::vec4(viewpoint)}};
}

ShadowView parallelView(const Bounds& casters, const glm::vec3& toLight, double spread) {
    const glm::mat4 turn =
        glm::lookAt(glm::vec3(0), -toLight, std::abs(toLight.y) > 0.99F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
    const Bounds box = casters.transformed(turn);
    const glm::dvec3 center = box.center();
    const double half = std::max({box.halfSize().x, box.halfSize().y, 1e-6F}) * 1.02 * spread;
    const double depth = box.halfSize().z + 0.1 * half;
    return {glm::ortho(center.x - half, center.x + half, center.y - half, center.y + half, -center.z - depth,
                       -center.z + depth) *
                glm::dmat4(turn),
            {toLight, 0},
            half};
}

double coarseness(double softness) {
    return std::exp2(3 * glm::clamp(softness, 0.0, 1.0));
}

size_t shadowContent(const FramePlan& plan, const std::vector<Draw>& draws) {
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
    return qHashMulti(1, plan.stage->id, followsTime ? plan.seconds : 0, followsView ? ofView : 0);
}

std::vector<NamedValue> lightValues(const Light& light) {
    const auto strength = [](double intensity) { return glm::clamp(intensity, 0.0, 1e4); };
    return {{"sunDirection", sunDirection(light)},
            {"sunColor", glm::vec3(light.sunColor.linear()) * float(strength(light.sunIntensity))},
            {"skyColor", glm::vec3(light.skyColor.linear())},
            {"groundColor", glm::vec3(light.groundColor.linear())},
            {"ambientIntensity", strength(light.ambientIntensity)},
            {"occlusion", glm::clamp(light.occlusion, 0.0, 16.0)},
            {"occlusionRadius", light.occlusionRadius},
            {"panoramaTurn", glm::fract(light.panoramaRotation / 360)}};
}

} // namespace limn
