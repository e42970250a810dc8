#include "ui/fields/ValueEdit.h"

#include <QKeyEvent>

namespace limn {

std::function<void(ValueEdit&)> ValueEdit::handover() const {
    return [byClick = m_focusedByClick, typed = isModified(), text = text(), cursor = cursorPosition()](ValueEdit& to) {
        to.setFocus(byClick ? Qt::MouseFocusReason : Qt::TabFocusReason);
        if (!typed)
            return to.selectAll();
        to.setText(text);
        to.setCursorPosition(cursor);
        to.setModified(true);
    };
}

bool ValueEdit::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride)
        return QLineEdit::event(event);
    const auto* key = static_cast<QKeyEvent*>(event);
    // Typed text becomes the step that is undone. Text that is no new value just goes, and the step before it stays.
    if (key->matches(QKeySequence::Undo)) {
        event->setAccepted(isModified() && !commitText());
        return true;
    }
    return !(key->matches(QKeySequence::Redo) && !isModified()) && QLineEdit::event(event);
}

void ValueEdit::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Escape)
        return QLineEdit::keyPressEvent(event);
    setModified(isModified() && key != Qt::Key_Escape);
    commitText();
    m_focusedByClick ? clearFocus() : selectAll(); // whoever came by Tab goes on by Tab
}

void ValueEdit::focusInEvent(QFocusEvent* event) {
    m_focusedByClick = event->reason() == Qt::MouseFocusReason;
    QLineEdit::focusInEvent(event);
}

void ValueEdit::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    commitText();
}

} // namespace limn
