#include "core/frame/Lighting.h"

#include "core/frame/Refinement.h"

namespace limn {

glm::vec3 sunDirection(const Light& light) {
    const double azimuth = glm::radians(light.azimuth);
    const double elevation = glm::radians(light.elevation);
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation), std::cos(azimuth) * std::cos(elevation)};
}

glm::vec3 sunDirection(const FramePlan& plan) {
    const Light& light = plan.stage->light;
    const auto& refined = plan.view.refined;
    return refined ? spreadDirection(sunDirection(light), light.sunSize, spreadPoint(refined->index, Spread::Sun))
                   : sunDirection(light);
}

bool hasAmbientShadows(const FramePlan& plan) {
    return plan.view.refined && plan.stage->light.ambientShadows && plan.stage->light.ambientIntensity > 0;
}

bool hasOcclusion(const FramePlan& plan) {
    return hasOcclusion(plan.stage->light) && !hasAmbientShadows(plan);
}

double leastRoughness(const FramePlan& plan) {
    constexpr double shareOfWidth = 0.07;
    if (!plan.view.refined)
        return 0;
    const View& view = plan.litView();
    const glm::dvec3 target = view.origin + glm::dvec3(view.forward * view.targetDistance);
    double widest = plan.stage->light.sunIntensity > 0 ? glm::radians(plan.stage->light.sunSize) : 0;
    for (const StagedLamp& lamp : plan.stage->lamps)
        widest = std::max(widest,
                          lamp.values.type == LampType::Directional
                              ? glm::radians(lamp.values.size)
                              : lamp.values.size / (glm::distance(target, plan.pose->meshOrigins[lamp.node]) + 1e-9));
    return std::sqrt(shareOfWidth * glm::clamp(widest, 0.0, 1.0));
}

std::vector<NamedValue> lightValues(const FramePlan& plan) {
    const Light& light = plan.stage->light;
    const auto strength = [](double intensity) { return glm::clamp(intensity, 0.0, 1e4); };
    return {{"sunDirection", sunDirection(plan)},
            {"sunColor", glm::vec3(light.sunColor.linear()) * float(strength(light.sunIntensity))},
            {"skyColor", glm::vec3(light.skyColor.linear())},
            {"groundColor", glm::vec3(light.groundColor.linear())},
            {"limnLightRoughness", leastRoughness(plan)},
            {"ambientIntensity", strength(light.ambientIntensity)},
            {"occlusion", glm::clamp(light.occlusion, 0.0, 16.0)},
            {"occlusionRadius", light.occlusionRadius},
            {"panoramaTurn", glm::fract(light.panoramaRotation / 360)}};
}

} // namespace limn
