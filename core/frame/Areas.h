#pragma once

#include "core/frame/Facts.h"

namespace limn {

/// Sizes the resources of a plan whose steps have their draws, and confines each step to the pixels that matter.
void confineSteps(FramePlan& plan, const Facts& facts, const Batcher& batcher, const glm::ivec2& outputSize,
                  bool paintsAll);

} // namespace limn
