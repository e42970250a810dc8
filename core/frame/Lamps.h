#pragma once

#include "core/frame/Lighting.h"

namespace limn {

/// Where a lamp stands in the world.
struct LampPlace {
    LampPlace(const StagedLamp& lamp, const Pose& pose);

    glm::dvec3 position;
    glm::vec3 back; ///< Its own +z, against the way that it shines.
};

bool anyLampCasts(const Stage& stage);

/// A view of the lamps' shadow map.
struct LampView {
    ShadowView view;
    Region viewport;
    std::shared_ptr<const Casters> casters;
};

/// The lamps of a frame that has some.
struct Lamps {
    /// The map's side is at most `mapSide`, which is 0 if no shadows are drawn.
    Lamps(const FramePlan& plan, const Surfaces& surfaces, int mapSide);

    std::vector<glm::vec4> block; ///< As shaders/engine/lighting.glsl reads it.
    std::vector<LampView> views;
    int side = 1; ///< Of the map.
};

} // namespace limn
