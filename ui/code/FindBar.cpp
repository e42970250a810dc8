#include "ui/code/FindBar.h"

#include "ui/common/Widgets.h"

#include <QCheckBox>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace limn {

FindBar::FindBar(std::function<QPlainTextEdit*()> editor)
    : m_editor(std::move(editor)), m_wanted(searchField(tr("Find"))), m_replacement(searchField(tr("Replace with"))),
      m_matchCase(new QCheckBox(tr("Match case"))) {
    QAction* close = addCommand(this, tr("Close the Find Bar"), "close", Qt::Key_Escape, [this] {
        hide();
        if (m_editor())
            m_editor()->setFocus();
    });
    limitShortcut(close, {});
    setLayout(row({m_wanted, toolButton(addCommand(this, tr("Next"), {}, {}, [this] { findNext(); })), m_replacement,
                   toolButton(addCommand(this, tr("Replace"), {}, {}, [this] { replaceOne(); })),
                   toolButton(addCommand(this, tr("Replace All"), {}, {}, [this] { replaceAll(); })), m_matchCase,
                   toolButton(close)},
                  4));
    connect(m_wanted, &QLineEdit::returnPressed, this,
            [this] { findNext(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier)); });
    connect(m_replacement, &QLineEdit::returnPressed, this, &FindBar::replaceOne);
    hide();
}

void FindBar::start() {
    if (m_editor() && m_editor()->textCursor().hasSelection())
        m_wanted->setText(m_editor()->textCursor().selectedText());
    show();
    m_wanted->setFocus();
    m_wanted->selectAll();
}

bool FindBar::findNext(bool backward, bool wrap) {
    QPlainTextEdit* editor = m_editor();
    if (!editor)
        return false;
    const auto flags = QTextDocument::FindFlags()
                           .setFlag(QTextDocument::FindBackward, backward)
                           .setFlag(QTextDocument::FindCaseSensitively, m_matchCase->isChecked());
    QTextCursor found = editor->document()->find(m_wanted->text(), editor->textCursor(), flags);
    if (found.isNull() && wrap)
        found =
            editor->document()->find(m_wanted->text(), backward ? editor->document()->characterCount() - 1 : 0, flags);
    if (!found.isNull())
        editor->setTextCursor(found);
    return !found.isNull();
}

void FindBar::replaceOne() {
    QPlainTextEdit* editor = m_editor();
    if (editor && !editor->isReadOnly() && !m_wanted->text().isEmpty() &&
        editor->textCursor().selectedText().compare(
            m_wanted->text(), m_matchCase->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive) == 0)
        editor->insertPlainText(m_replacement->text());
    findNext();
}

void FindBar::replaceAll() {
    QPlainTextEdit* editor = m_editor();
    if (!editor || editor->isReadOnly())
        return;
    QTextCursor step(editor->document());
    step.beginEditBlock();
    editor->moveCursor(QTextCursor::Start);
    while (findNext(false, false))
        editor->insertPlainText(m_replacement->text());
    step.endEditBlock();
}

} // namespace limn
