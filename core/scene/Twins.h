#pragma once

#include "core/scene/Mesh.h"

#include <map>

// Faces with a reversed twin, as in a surface that was made two-sided by hand.

namespace limn {

/// A triangle's corner, as seen from its point.
struct PointCorner {
    quint32 index = 0; ///< `3 * triangle + i`
    quint32 nextPoint = 0;
    quint32 previousPoint = 0;
    glm::vec3 normal{0};   ///< Of its triangle.
    float angle = 0;       ///< Radians.
    quint32 side = 0;      ///< Below the number of corners at the point, and the same for those on one side.
    bool isOnRim = false;  ///< No face but its twin shares the edge to the next point.
    bool isLining = false; ///< Its side faces into the volume that another one encloses. Never so on a rim.
};

/// Keeps those points at which there are twins, and tells the sides of the surface at each apart.
void separateTwins(const Mesh& mesh, std::map<quint32, std::vector<PointCorner>>& points);

} // namespace limn
