#pragma once

#include "core/frame/Surfaces.h"

namespace limn {

bool reflects(const Surface& surface);

/// The top of the first part that asks for a reflection, across its own y axis.
std::optional<glm::dvec4> reflectionPlane(const FramePlan& plan, const Surfaces& surfaces);

/// What the view sees in that plane. Its image is flipped from left to right, which keeps it right-handed.
View reflectedView(View view, const glm::dvec4& plane);

/// Of these parts, those that can show in the frame's mirror.
std::vector<int> reflectedParts(const FramePlan& plan, const Mirror& mirror, const Surfaces& surfaces,
                                std::vector<int> parts);

/// The plane for offsets from `origin`.
inline glm::vec4 planeFrom(const glm::dvec4& plane, const glm::dvec3& origin) {
    return {glm::dvec3(plane), glm::dot(plane, glm::dvec4(origin, 1))};
}

} // namespace limn
