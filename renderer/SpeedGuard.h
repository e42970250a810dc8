#pragma once

#include "renderer/Renderer.h"

#include <list>

namespace limn {

/// Keeps a shader with loops from freezing the window. It draws each such look on a sphere, a few pixels at first and
/// more while it stays quick, to learn whether a whole frame would take seconds. Its context must be current.
class SpeedGuard {
public:
    /// It tries the looks that have at least such loops.
    explicit SpeedGuard(Assets& assets, shader::Loops tried = shader::Loops::Counted, double longestFrameSeconds = 1.5)
        : m_assets(assets), m_tried(tried), m_longestFrameMs(1000 * longestFrameSeconds) {}

    /// An error if the look is too slow for a frame of this size.
    Diagnostics check(const Look& look, const glm::ivec2& size);
    /// The stage itself, or a copy that holds until the next call: its slow effects are off, and its slow materials
    /// are the default one.
    const Stage& withoutSlowLooks(const Stage& stage, const glm::ivec2& size, Diagnostics& problems);
    const Stage& withoutSlowLooks(Stage&&, const glm::ivec2&, Diagnostics&) = delete;

private:
    Diagnostics trial(const Look& look, const Pass& looping, const glm::ivec2& size);

    Assets& m_assets;
    shader::Loops m_tried;
    double m_longestFrameMs;
    std::optional<Renderer> m_renderer;                 ///< So that its sizes push none of the window's buffers out.
    std::list<std::pair<Look, Diagnostics>> m_verdicts; ///< The latest first.
    std::optional<Stage> m_copy;
};

/// For a command, which may take its time: an error for each look with a loop that seems never to end. A context must
/// be current.
void checkLoopsEnd(const Stage& stage, Assets& assets, Diagnostics& diagnostics);

} // namespace limn
