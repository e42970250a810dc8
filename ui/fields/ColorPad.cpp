#include "ui/fields/ColorPad.h"

#include "ui/common/Widgets.h"
#include "ui/fields/Checkerboard.h"

#include <QKeyEvent>
#include <QPainterPath>

namespace limn {

ColorPad::ColorPad(const QString& name, bool isStrip, std::function<QColor(const QPointF&)> colorAt)
    : m_isStrip(isStrip), m_colorAt(std::move(colorAt)) {
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setFixedHeight(7 * fontMetrics().height());
    if (isStrip)
        setFixedWidth(fontMetrics().height() + 2);
}

void ColorPad::setPlace(const QPointF& place) {
    m_place = place;
    update();
}

bool ColorPad::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !isDragged())
        return QWidget::event(event);
    event->accept();
    return true;
}

void ColorPad::paintEvent(QPaintEvent*) {
    constexpr int samples = 49; // the six corners of the hues each fall on one
    QImage colors(m_isStrip ? 1 : samples, samples, QImage::Format_ARGB32);
    for (int y = 0; y < colors.height(); ++y)
        for (int x = 0; x < colors.width(); ++x)
            colors.setPixelColor(x, y, m_colorAt(QPointF(x, samples - 1 - y) / (samples - 1)));
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    QPainterPath shape;
    shape.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.setClipPath(shape);
    paintCheckerboard(painter, rect());
    painter.drawImage(rect(), colors);
    painter.setClipping(false);
    painter.strokePath(shape, QPen(hasFocus() ? theme::dimText : theme::control));

    const QPointF point(m_place.x() * (width() - 1) + 0.5, (1 - m_place.y()) * (height() - 1) + 0.5);
    QPainterPath marker;
    if (m_isStrip)
        marker.addRoundedRect(1.5, std::clamp(point.y() - 2, 1.5, height() - 5.5), width() - 3, 4, 2, 2);
    else
        marker.addEllipse(point, 5, 5);
    painter.strokePath(marker, QPen(Qt::black, 3));
    painter.strokePath(marker, QPen(Qt::white, 1.4));
}

void ColorPad::moveTo(const QPointF& place) {
    emit moved({std::clamp(place.x(), 0.0, 1.0), std::clamp(place.y(), 0.0, 1.0)}, m_gesture);
}

void ColorPad::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    m_gesture = newGesture();
    mouseMoveEvent(event);
}

void ColorPad::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        m_gesture = 0;
    if (isDragged())
        moveTo({event->position().x() / (width() - 1), 1 - event->position().y() / (height() - 1)});
}

void ColorPad::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        m_gesture = 0;
}

void ColorPad::keyPressEvent(QKeyEvent* event) {
    const QPoint arrow = arrowDirection(event->key());
    if (event->key() == Qt::Key_Escape && isDragged())
        emit canceled(std::exchange(m_gesture, 0));
    else if (!arrow.isNull())
        moveTo(m_place + QPointF(arrow.x(), -arrow.y()) / (event->modifiers().testFlag(Qt::ShiftModifier) ? 255 : 50));
    else
        event->ignore();
}

} // namespace limn
