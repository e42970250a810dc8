#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// The least that `reachOfStack` gives if some pass does not say how far it reads.
constexpr int unknownReach = 256;

/// How many image pixels away, across and up, something can change a pixel by way of the stack's passes.
glm::ivec2 reachOfStack(const Stage& stage, float pixelScale);

} // namespace limn
