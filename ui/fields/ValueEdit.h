#pragma once

#include "ui/common/OpenEditor.h"

#include <QLineEdit>

namespace limn {

/// A line in which a value is typed. Enter or leaving it commits the text, and Escape drops it. Undo is the project's.
class ValueEdit : public QLineEdit, public OpenEditor {
    Q_OBJECT

public:
    void commit() override { commitText(); }
    /// What gives another line this one's focus, and its text if that is not committed yet.
    std::function<void(ValueEdit&)> handover() const;

protected:
    /// Takes the text if it is modified and valid, and shows the value again. True if that changed it.
    virtual bool commitText() = 0;

    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    bool m_focusedByClick = false;
};

} // namespace limn
