#pragma once

#include "core/frame/FramePlan.h"

namespace limn {

glm::vec3 sunDirection(const Light& light);
/// In a refined frame, toward that frame's point of the sun.
glm::vec3 sunDirection(const FramePlan& plan);
bool hasAmbientShadows(const FramePlan& plan);
/// Ambient shadows take its place.
bool hasOcclusion(const FramePlan& plan);
inline bool hasOcclusion(const Light& light) {
    return light.occlusion > 0 && light.occlusionRadius > 0;
}

/// The roughness at which the points of the widest light, as the camera's target sees it, make one highlight.
double leastRoughness(const FramePlan& plan);

std::vector<NamedValue> lightValues(const FramePlan& plan);

} // namespace limn
