#pragma once

#include <QTimer>

#include <functional>

namespace limn {

class WindowRenderer;

/// Adds frames to the viewport's refined image while it rests. It hands the driver one at a time and does not wait
/// for it, so the window goes on answering.
class Refiner : public QObject {
    Q_OBJECT

public:
    /// `addFrame` takes the frame's index. It returns false if it only prepared for it, and is then asked again.
    Refiner(WindowRenderer& renderer, std::function<bool(int)> addFrame);

    void start(int frameCount);
    /// Forgets the frames so far.
    void reset();
    /// The frames in the sum, or 0 while they are too few to look good.
    int shownFrames() const { return m_shown > 0 ? m_added : 0; }
    bool isRunning() const { return m_timer.isActive(); }

signals:
    /// `shownFrames` has grown.
    void improved();
    /// In samples a pixel. The two are equal when nothing is left to do.
    void progressed(int done, int total);

private:
    void advance();

    WindowRenderer& m_renderer;
    std::function<bool(int)> m_addFrame;
    QTimer m_timer;
    int m_wanted = 0;
    int m_added = 0;
    int m_shown = 0;
};

} // namespace limn
