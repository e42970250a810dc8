#pragma once

#include "core/frame/Planner.h"
#include "core/probe/Instruments.h"

namespace limn {

/// What is laid over a frame's picture. NaN is magenta, and infinity cyan.
struct Marks {
    /// Shown wherever its line runs. Without one, the marks are where a pass returns something that is not finite.
    std::optional<Watch> expression;
    int run = 0;           ///< Which of the times that the line runs in a pixel.
    glm::vec2 range{0, 1}; ///< The values that show as black and as white.
};

/// Plans frames that draw their passes a second time, for the marks. The first time stays as it was.
class MarkPlanner {
public:
    /// The plan holds until the next call.
    FramePlan plan(const Stage& stage, double seconds, const View& view, MeshVariants& variants,
                   const PlanOptions& options, const Marks& marks);
    /// Of the last plan's expression.
    Diagnostics problems() const { return m_prepared.ofWatches.empty() ? Diagnostics() : m_prepared.ofWatches[0]; }

private:
    std::optional<Draw> marking(Draw draw, const Questions& questions);
    Step markingStep(const FramePlan& plan, const Step& step, const Questions& questions, int canvas);

    Instruments m_instruments;
    Instruments::Prepared m_prepared;
};

} // namespace limn
