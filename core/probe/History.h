#pragma once

#include "core/frame/Planner.h"
#include "core/frame/Replay.h"
#include "core/probe/Instruments.h"
#include "core/probe/Story.h"

namespace limn {

/// Replays the plan. A draw that reaches the pixel is halved until single triangles do, and each of these is looked
/// at just before it is drawn.
PixelStory traceHistory(FramePlan& plan, const glm::ivec2& pixel, const Questions& questions, Instruments& instruments,
                        const StartReplay& start);

} // namespace limn
