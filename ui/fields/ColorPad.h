#pragma once

#include "core/project/Document.h"

#include <QWidget>

namespace limn {

/// An area of colors with a marker that is dragged, or moved by the arrow keys. Places run from 0 to 1, with y up.
class ColorPad : public QWidget {
    Q_OBJECT

public:
    /// A strip has only a y.
    ColorPad(const QString& name, bool isStrip, std::function<QColor(const QPointF&)> colorAt);

    void setPlace(const QPointF& place);
    bool isDragged() const { return m_gesture != 0; }

signals:
    void moved(const QPointF& place, Gesture gesture);
    /// Escape was pressed in a drag.
    void canceled(Gesture gesture);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void moveTo(const QPointF& place);

    bool m_isStrip;
    std::function<QColor(const QPointF&)> m_colorAt;
    QPointF m_place;
    Gesture m_gesture = 0;
};

} // namespace limn
