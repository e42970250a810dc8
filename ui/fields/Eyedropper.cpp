#include "ui/fields/Eyedropper.h"

#include "ui/common/Theme.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QScreen>

namespace limn {

Eyedropper::Eyedropper() {
    setAccessibleName(tr("Eyedropper"));
    setToolTip(tr("Take a color from the screen"));
    showColor({});
    connect(this, &QAbstractButton::clicked, this, &Eyedropper::begin);
}

void Eyedropper::begin() {
    m_window = window()->grab().toImage();
    setMouseTracking(true);
    grabMouse(Qt::CrossCursor);
    grabKeyboard();
    setDown(true);
}

void Eyedropper::end() {
    m_window = {};
    releaseMouse();
    releaseKeyboard();
    setDown(false);
    showColor({});
}

QColor Eyedropper::colorAt(const QPoint& onScreen) const {
    if (const QPoint inWindow = window()->mapFromGlobal(onScreen) * m_window.devicePixelRatio();
        m_window.valid(inWindow))
        return m_window.pixelColor(inWindow);
    QScreen* screen = QGuiApplication::screenAt(onScreen);
    if (!screen)
        return {};
    const QPoint point = onScreen - screen->geometry().topLeft();
    const QImage pixel = screen->grabWindow(0, point.x(), point.y(), 1, 1).toImage();
    return pixel.isNull() ? QColor() : pixel.pixelColor(0, 0);
}

void Eyedropper::showColor(const QColor& color) {
    QPixmap patch(iconSize());
    patch.fill(color);
    setIcon(color.isValid() ? patch : limn::icon("eyedropper"));
}

bool Eyedropper::event(QEvent* event) {
    if (m_window.isNull())
        return QToolButton::event(event);
    switch (event->type()) {
    case QEvent::MouseMove:
        showColor(colorAt(static_cast<QMouseEvent*>(event)->globalPosition().toPoint()));
        break;
    case QEvent::MouseButtonRelease: {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        const QColor color = colorAt(mouse->globalPosition().toPoint());
        end();
        if (mouse->button() == Qt::LeftButton && color.isValid())
            emit picked(color);
        break;
    }
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            end();
        break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::ShortcutOverride:
        break;
    case QEvent::Hide:
        end();
        [[fallthrough]];
    default:
        return QToolButton::event(event);
    }
    event->accept();
    return true;
}

} // namespace limn
