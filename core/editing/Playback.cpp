#include "core/editing/Playback.h"

#include "core/project/Keys.h"

namespace limn {

Playback::Playback(Document& document) : m_document(document) {
    constexpr int tickMilliseconds = 15;
    m_ticks.setTimerType(Qt::PreciseTimer);
    m_ticks.setInterval(tickMilliseconds);
    connect(&m_ticks, &QTimer::timeout, this, &Playback::advance);
    connect(&document, &Document::wasReset, this, [this] {
        m_ticks.stop();
        emit playingChanged(false);
    });
}

void Playback::setPlaying(bool playing) {
    if (playing == isPlaying())
        return;
    const Timeline& timeline = m_document.project().timeline;
    const auto [start, end] = timeline.playedRange();
    if (playing && (timeline.time >= end || timeline.time < start))
        m_document.setTime(start);
    else if (!playing && timeline.time < end)
        m_document.setTime(std::min(nearestFrameTime(timeline.time, timeline.frameRate()), end));
    m_sinceTick.start();
    playing ? m_ticks.start() : m_ticks.stop();
    emit playingChanged(playing);
}

void Playback::advance() {
    const Timeline& timeline = m_document.project().timeline;
    const double time = timeline.time + double(m_sinceTick.restart()) / 1000;
    const auto [start, end] = timeline.playedRange();
    const bool ends = time >= end && (!timeline.loop || end <= start);
    m_document.setTime(ends ? end : std::round((start + std::fmod(time - start, end - start)) * 1000) / 1000);
    if (ends)
        setPlaying(false);
}

} // namespace limn
