#include "ui/code/CompletionList.h"

#include "ui/code/ShaderTab.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QCompleter>
#include <QHeaderView>
#include <QStandardItemModel>
#include <QTreeView>
#include <QtConcurrent>

namespace limn {

CompletionList::CompletionList(ShaderTab& editor)
    : QObject(&editor), m_editor(editor), m_completer(new QCompleter(this)), m_rows(new QStandardItemModel(this)) {
    auto* view = new QTreeView;
    view->setAccessibleName(tr("Completions"));
    view->setRootIsDecorated(false);
    view->setHeaderHidden(true);
    view->setUniformRowHeights(true);
    view->setFont(editor.font());
    m_completer->setModel(m_rows);
    m_completer->setPopup(view);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(10);
    m_completer->setWidget(&editor);
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this, &CompletionList::insert);
}

bool CompletionList::takes(QKeyEvent& event) {
    const int key = event.key();
    if (m_completer->popup()->isVisible() &&
        (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event.ignore();
        return true;
    }
    if (key != Qt::Key_Space || !event.modifiers().testFlag(Qt::ControlModifier) || m_editor.isReadOnly())
        return false;
    m_start = -1;
    offer(true);
    return true;
}

void CompletionList::follow(const QKeyEvent& event) {
    static const QRegularExpression wordOrOpening("\\A[\\w.@\"/]\\z");
    const bool isModifier = event.key() >= Qt::Key_Shift && event.key() <= Qt::Key_CapsLock;
    if (event.text().contains(wordOrOpening) || (event.key() == Qt::Key_Backspace && m_completer->popup()->isVisible()))
        return offer(false);
    if (isModifier)
        return;
    m_start = -1;
    m_completer->popup()->hide();
}

void CompletionList::offer(bool asked) {
    const int start = startOfWord(m_editor.shader().text(), m_editor.textCursor().position());
    if (std::exchange(m_start, start) == start)
        return show();
    m_asked = asked;
    m_entries.clear();
    m_completer->popup()->hide();
    QtConcurrent::run(completionsAt, m_editor.context(), start)
        .then(this, [this, request = ++m_request](std::vector<Completion> entries) {
            if (request != m_request)
                return;
            m_entries = std::move(entries);
            show();
        });
}

void CompletionList::show() {
    constexpr qsizetype shortestUnasked = 2;
    const QString& text = m_editor.shader().text();
    const int end = m_editor.textCursor().position();
    if (m_start < 0 || startOfWord(text, end) != m_start || !m_editor.hasFocus())
        return m_completer->popup()->hide();
    const QString typed = text.mid(m_start, end - m_start);
    const bool isInvited = m_start > 0 && QString(".@\"").contains(text[m_start - 1]) && !typed.startsWith('/');
    // A word that is whole already needs no list, which would only swallow Enter.
    const bool isWhole = std::ranges::count(m_entries, typed, &Completion::text) > 0;
    m_rows->setRowCount(0);
    const auto add = [&](const auto& matches) {
        for (size_t entry = 0; entry < m_entries.size(); ++entry) {
            if (!matches(m_entries[entry].text))
                continue;
            const QList row{new QStandardItem(m_entries[entry].text), new QStandardItem(m_entries[entry].detail)};
            row[0]->setData(int(entry));
            row[1]->setForeground(theme::dimText);
            for (QStandardItem* item : row)
                item->setToolTip(plainTooltip(m_entries[entry].documentation));
            m_rows->appendRow(row);
        }
    };
    if (m_asked || (!isWhole && (isInvited || typed.size() >= shortestUnasked))) {
        add([&](const QString& word) { return word.startsWith(typed); });
        // Others only beside those or on request, or Enter after a new name would take one.
        if (m_asked || m_rows->rowCount() > 0)
            add([&](const QString& word) {
                return !word.startsWith(typed) && word.contains(typed, Qt::CaseInsensitive);
            });
    }
    if (m_rows->rowCount() == 0)
        return m_completer->popup()->hide();
    auto* view = static_cast<QTreeView*>(m_completer->popup());
    const int letter = m_editor.fontMetrics().horizontalAdvance(' ');
    view->setColumnWidth(0, 24 * letter);
    QRect place = m_editor.cursorRect().translated(m_editor.viewport()->x() - letter * int(typed.size()), 0);
    place.setWidth(72 * letter);
    m_completer->complete(place);
    view->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void CompletionList::insert(const QModelIndex& index) {
    const Completion entry = m_entries.at(index.siblingAtColumn(0).data(Qt::UserRole + 1).toInt());
    QTextCursor cursor = m_editor.textCursor();
    cursor.beginEditBlock();
    cursor.setPosition(startOfWord(m_editor.shader().text(), cursor.position()), QTextCursor::KeepAnchor);
    cursor.insertText(entry.text);
    if (entry.include) {
        cursor.setPosition(entry.include->start);
        cursor.insertText(entry.include->text);
    }
    cursor.endEditBlock();
    m_start = -1;
}

} // namespace limn
