#include "ui/viewport/Refiner.h"

#include "core/frame/Refinement.h"
#include "ui/viewport/WindowRenderer.h"

#include <bit>

namespace limn {

Refiner::Refiner(WindowRenderer& renderer, std::function<bool(int)> addFrame)
    : m_renderer(renderer), m_addFrame(std::move(addFrame)) {
    constexpr int pollMilliseconds = 2;
    m_timer.setInterval(pollMilliseconds);
    connect(&m_timer, &QTimer::timeout, this, &Refiner::advance);
}

void Refiner::start(int frameCount) {
    m_wanted = frameCount;
    if (m_shown < m_wanted)
        m_timer.start();
}

void Refiner::reset() {
    if (isRunning())
        emit progressed(0, 0);
    m_timer.stop();
    m_wanted = m_added = m_shown = 0;
}

void Refiner::advance() {
    constexpr int fewestShown = 4;
    if (m_renderer.current().isBusy())
        return;
    emit progressed(samplesInAFrame * m_added, samplesInAFrame * m_wanted);
    // The points of a power of two of frames lie evenly.
    if (m_added > m_shown &&
        (m_added == m_wanted || (m_added >= fewestShown && std::has_single_bit(unsigned(m_added))))) {
        m_shown = m_added;
        if (m_added == m_wanted)
            m_timer.stop();
        return emit improved();
    }
    m_added += int(m_addFrame(m_added));
    m_renderer.current().submit();
}

} // namespace limn
