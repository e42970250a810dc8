#pragma once

#include "core/frame/Culling.h"
#include "core/scene/Pose.h"
#include "core/scene/Scene.h"

namespace limn {

/// Whether its triangles can lie over each other in an order that depends on the view. Those of a convex mesh cannot,
/// once its two sides are drawn apart, and a flat one keeps the order that the artist gave its decals.
bool hasLayers(const Part& part);

/// The part's triangles as they are posed, from far to near. `frustum` is in the mesh's space.
std::vector<glm::uvec3> farToNear(const Part& part, const Pose& pose, const Frustum& frustum);

} // namespace limn
