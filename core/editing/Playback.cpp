#include "core/editing/Playback.h"

namespace limn {

Playback::Playback(Document& document) : m_document(document) {
    constexpr int tickMilliseconds = 15;
    m_ticks.setTimerType(Qt::PreciseTimer);
    m_ticks.setInterval(tickMilliseconds);
    connect(&m_ticks, &QTimer::timeout, this, &Playback::advance);
    connect(&document, &Document::wasReset, this, [this] { setPlaying(false); });
}

void Playback::setPlaying(bool playing) {
    if (playing == isPlaying())
        return;
    if (const Timeline& timeline = m_document.project().timeline; playing && timeline.time >= timeline.duration)
        m_document.setTime(0);
    m_sinceTick.start();
    playing ? m_ticks.start() : m_ticks.stop();
    emit playingChanged(playing);
}

void Playback::advance() {
    const Timeline& timeline = m_document.project().timeline;
    const double time = timeline.time + double(m_sinceTick.restart()) / 1000;
    const bool ends = time >= timeline.duration && (!timeline.loop || timeline.duration <= 0);
    m_document.setTime(ends ? std::max(timeline.duration, 0.0)
                            : std::round(std::fmod(time, timeline.duration) * 1000) / 1000);
    if (ends)
        setPlaying(false);
}

} // namespace limn
