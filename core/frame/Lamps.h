#pragma once

#include "core/frame/ShadowViews.h"

namespace limn {

/// Where a lamp stands in the world.
struct LampPlace {
    LampPlace(const StagedLamp& lamp, const Pose& pose);
    /// Of a directional one.
    explicit LampPlace(const glm::vec3& toLight) : position(0), back(toLight) {}

    glm::dvec3 position;
    glm::vec3 back; ///< Its own +z, against the way that it shines.
};

bool anyLampCasts(const Stage& stage);

/// The lamps of a frame, and the directions of its ambient shadows, which share their map.
struct Lamps {
    /// The map's side is at most `mapSide`, which is 0 if no shadows are drawn.
    Lamps(const FramePlan& plan, const Surfaces& surfaces, int mapSide);

    std::vector<glm::vec4> block; ///< As shaders/engine/shadows.glsl reads it.
    std::vector<ShadowCell> cells;
    int side = 1; ///< Of the map.
};

} // namespace limn
