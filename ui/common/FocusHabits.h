#pragma once

#include <QObject>
#include <QPointer>

#include <QPointF>
#include <functional>

class QMouseEvent;
class QWidget;

namespace limn {

/// Makes the keyboard follow the mouse, in every window, for as long as it lives.
/// - A press elsewhere ends the typing of a value, also on a slider or a button, which take no focus.
/// - Space belongs to a button, list or choice only if the keyboard led there. After a click it is the window's.
/// - A shortcut ends a drag first. Otherwise the drag would go on from what it held, and undo the command.
class FocusHabits : public QObject {
public:
    /// The function hears of each press.
    FocusHabits(QObject* owner, std::function<void(QWidget* pressed)> onPress);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void press(QWidget* pressed);
    void followDrag(QWidget* widget, const QMouseEvent& event);
    void endDrag();

    std::function<void(QWidget*)> m_onPress;
    QPointer<QWidget> m_clickedInto;
    QPointer<QWidget> m_dragged; ///< With the left button.
    QPointF m_draggedTo;         ///< On the screen.
};

} // namespace limn
