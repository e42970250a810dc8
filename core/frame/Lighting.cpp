#include "core/frame/Lighting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {

glm::vec3 sunDirection(const Light& light) {
    const double azimuth = glm::radians(light.azimuth);
    const double elevation = glm::radians(light.elevation);
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation), std::cos(azimuth) * std::cos(elevation)};
}

ShadowView::ShadowView(const FramePlan& plan, const Surfaces& surfaces, int mapSide) {
    // A floor shades nothing, and would spread the map thin.
    const Bounds scene = plan.stage->bounds(*plan.pose);
    Bounds bounds;
    for (const int part : surfaces.drawnParts) {
        const Bounds& own = plan.pose->partBounds[part];
        if (surfaces[part].solid && own.high.y > scene.low.y + 1e-5F * scene.radius()) {
            casters.push_back(part);
            bounds.add(own);
        }
    }
    const glm::vec3 sun = sunDirection(plan.stage->light);
    const glm::mat4 toLight =
        glm::lookAt(glm::vec3(0), -sun, std::abs(sun.y) > 0.99F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
    const Bounds box = (bounds.empty() ? Bounds{glm::vec3(0), glm::vec3(1)} : bounds).transformed(toLight);
    const glm::dvec3 center = box.center();
    // A softer shadow uses less of the map, so that the same few taps blur more.
    const double half = std::max({box.halfSize().x, box.halfSize().y, 1e-6F}) * 1.02 *
                        std::exp2(3 * glm::clamp(plan.stage->light.shadowSoftness, 0.0, 1.0));
    const double depth = box.halfSize().z + 0.1 * half;
    worldToClip = glm::ortho(center.x - half, center.x + half, center.y - half, center.y + half, -center.z - depth,
                             -center.z + depth) *
                  glm::dmat4(toLight);
    texelSize = 2 * half / mapSide;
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
            {"panoramaTurn", glm::fract(light.panoramaRotation / 360)}};
}

} // namespace limn
