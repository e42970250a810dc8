#pragma once

#include "core/effect/Ramp.h"
#include "core/project/Document.h"

#include <QWidget>

namespace limn {

/// A gradient as a bar, or a curve as a graph, with a handle on each stop. A press beside the handles adds a stop, a
/// drag moves one, and Delete or a right click removes one.
class RampView : public QWidget {
    Q_OBJECT

public:
    explicit RampView(const Parameter& parameter);

    void setRamp(const Ramp& ramp);
    /// Null while none is chosen.
    const Ramp::Stop* current() const { return m_current < 0 ? nullptr : &m_ramp.stops[m_current]; }
    /// Changes the current stop, which stays current wherever that puts it.
    void changeCurrent(const std::function<void(Ramp::Stop&)>& change, Gesture gesture);
    void removeCurrent();
    QPointF handleOf(const Ramp::Stop& stop) const;

signals:
    void edited(const Ramp& ramp, Gesture gesture);
    void currentChanged();
    void dragEnded();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        Gesture gesture = 0;
        QPointF start;
        QPointF toHandle; ///< From the cursor, so that taking hold of a stop does not move it.
        bool moved = false;
    };

    /// Where 0 to 1, and a curve's span, are drawn.
    QRectF plot() const;
    QPointF pointOf(double at, double number) const;
    int stopAt(const QPointF& point) const;
    void place(Ramp::Stop& stop, const QPointF& point) const;
    void add(const QPointF& point, Gesture gesture);
    void choose(int index);
    void paintGradient(QPainter& painter) const;
    void paintCurve(QPainter& painter) const;

    const Parameter::Range m_range;
    Parameter::Range m_span; ///< The range, widened to hold every stop.
    Ramp m_ramp;
    int m_current = -1;
    std::optional<Drag> m_drag;
};

} // namespace limn
