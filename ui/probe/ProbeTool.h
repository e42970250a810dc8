#pragma once

#include "ui/probe/ProbeSession.h"

namespace limn {

/// Picks the probe's pixel in the viewport, and draws its ring and the loupe over the picture. It must be made after
/// the viewport's other input, to be asked first.
class ProbeTool : public QWidget {
    Q_OBJECT

public:
    ProbeTool(Viewport& viewport, ProbeSession& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool isChosen() const { return m_viewport.settings().tool == Tool::Probe; }
    bool mouse(const QMouseEvent& event);
    bool key(const QKeyEvent& event);
    void lookAt(const std::optional<QPoint>& pixel);
    void paintLoupe(QPainter& painter, const QPointF& beside) const;

    Viewport& m_viewport;
    ProbeSession& m_session;
    std::optional<QPoint> m_loupePixel; ///< The device pixel in the loupe's middle.
    QImage m_loupe;
    bool m_isPicking = false;
};

} // namespace limn
