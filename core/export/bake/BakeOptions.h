#pragma once

#include "core/base/Diagnostic.h"

#include <glm/glm.hpp>

#include <functional>
#include <optional>

namespace limn {

struct FramePlan;

/// Runs all steps of a plan, and returns its resulting color, bottom row first. Empty after an error.
using DrawTexels = std::function<std::vector<glm::vec4>(const FramePlan&, Diagnostics&)>;

/// How an export turns surfaces into maps.
struct BakeOptions {
    static constexpr int usualSide = 1024;
    static constexpr int smallestSide = 4;
    static constexpr int largestSide = 8192;

    glm::ivec2 size{usualSide};
    double seconds = 0;
    std::optional<int> tiledMaterial; ///< One of the stage's, to bake alone on a plane in place of the scene's meshes.
    DrawTexels draw;                  ///< Without it nothing is baked.
};

} // namespace limn
