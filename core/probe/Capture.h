#pragma once

#include "core/frame/Replay.h"
#include "core/probe/Notes.h"

namespace limn {

struct Captured {
    std::vector<Note> notes;
    bool discarded = false;
    bool isCut = false; ///< It took more notes than the limit, and those in the middle are missing.
};

/// Asks the driver about one texel of a frame's canvases, and changes none of them.
class Capture {
public:
    /// Adds its scratch buffers to the plan, and starts to replay it.
    Capture(FramePlan& plan, const StartReplay& start);

    Replay& replay() { return *m_replay; }

    /// How many of the texel's samples the draw's shape covers and gets through these tests in.
    int samplesOf(const Step& step, const Draw& draw, const glm::ivec2& texel, const RenderState& tests);
    /// Runs a draw whose program takes notes, without its tests. Nothing if it gives none: it misses the texel, or
    /// really discards.
    std::optional<Captured> notesOf(const Step& step, Draw draw, const glm::ivec2& texel);
    /// The mean of its samples.
    glm::vec4 colorOf(int resource, const glm::ivec2& texel);

private:
    std::vector<Note> fetch(const Step& step, const Draw& draw, const glm::ivec2& texel, int first, int count);

    const FramePlan& m_plan;
    int m_notes;
    int m_gathered;
    std::unique_ptr<Replay> m_replay;
};

/// The draw with a program that only places its triangles, and notes what the engine gives a fragment function.
Draw shapeOf(Draw draw);

} // namespace limn
