#pragma once

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace limn {

/// Finds and replaces in whichever editor is in front.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(std::function<QPlainTextEdit*()> editor);

    /// Shows the bar, with the editor's selection as the text to find.
    void start();

private:
    bool findNext(bool backward = false, bool wrap = true);
    void replaceOne();
    void replaceAll();

    std::function<QPlainTextEdit*()> m_editor;
    QLineEdit* m_wanted;
    QLineEdit* m_replacement;
    QCheckBox* m_matchCase;
};

} // namespace limn
