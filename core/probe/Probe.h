#pragma once

#include "core/frame/Planner.h"
#include "core/frame/Replay.h"
#include "core/probe/Instruments.h"
#include "core/probe/Story.h"

namespace limn {

/// Draws the part of the view that can change the pixel, which counts from the bottom left corner.
PixelStory probePixel(const Stage& stage, double seconds, View view, const glm::ivec2& pixel,
                      const Questions& questions, Instruments& instruments, MeshVariants& variants,
                      const StartReplay& start);

} // namespace limn
