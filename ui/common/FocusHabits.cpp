#include "ui/common/FocusHabits.h"

#include "ui/common/OpenEditor.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMouseEvent>

namespace limn {
namespace {

bool usesSpace(QObject* object) {
    return qobject_cast<QAbstractButton*>(object) || qobject_cast<QAbstractItemView*>(object) ||
           qobject_cast<QComboBox*>(object);
}

} // namespace

FocusHabits::FocusHabits(QObject* owner, std::function<void(QWidget*)> onPress)
    : QObject(owner), m_onPress(std::move(onPress)) {
    QCoreApplication::instance()->installEventFilter(this);
}

void FocusHabits::press(QWidget* pressed) {
    auto* typedIn = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    if (dynamic_cast<OpenEditor*>(typedIn) && !pressed->isAncestorOf(typedIn) && pressed->window() == typedIn->window())
        typedIn->clearFocus();
    m_onPress(pressed);
    m_clickedInto = QApplication::focusWidget();
}

/// An event that a widget ignores comes again for its parents, and so does the release.
void FocusHabits::followDrag(QWidget* widget, const QMouseEvent& event) {
    if (!event.buttons().testFlag(Qt::LeftButton))
        m_dragged = nullptr;
    else if (event.type() == QEvent::MouseMove && !widget->isAncestorOf(m_dragged))
        m_dragged = widget;
    m_draggedTo = event.globalPosition();
}

void FocusHabits::endDrag() {
    if (QWidget* widget = std::exchange(m_dragged, nullptr)) {
        QMouseEvent release(QEvent::MouseButtonRelease, widget->mapFromGlobal(m_draggedTo), m_draggedTo, Qt::LeftButton,
                            {}, {});
        QCoreApplication::sendEvent(widget, &release);
    }
}

bool FocusHabits::eventFilter(QObject* watched, QEvent* event) {
    if (watched->isWidgetType() && (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease))
        followDrag(static_cast<QWidget*>(watched), *static_cast<QMouseEvent*>(event));
    if (event->type() == QEvent::Shortcut)
        endDrag();
    if (event->type() == QEvent::MouseButtonPress && watched->isWidgetType()) {
        press(static_cast<QWidget*>(watched));
    } else if (event->type() == QEvent::FocusIn) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason)
            m_clickedInto = nullptr;
    } else if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
               watched != m_clickedInto && usesSpace(watched)) {
        event->accept();
        return true;
    }
    return false;
}

} // namespace limn
