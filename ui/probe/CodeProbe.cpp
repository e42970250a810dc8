#include "ui/probe/CodeProbe.h"

#include "core/stage/EffectCache.h"
#include "ui/common/Widgets.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QRegularExpression>
#include <QTextBlock>

namespace limn {

CodeProbe::CodeProbe(CodePanel& code, ProbeSession& session) : QObject(&code), m_code(code), m_session(session) {
    // The panel enables its own commands only while a shader is open.
    const auto add = [&](const QString& text, const QKeySequence& key, const std::function<void()>& run) {
        m_commands << addCommand(&code, text, {}, key, run);
        m_commands.last()->setEnabled(code.current() != nullptr);
    };
    const auto step = [this](int by) { m_session.setMoment({m_session.moment().line, m_session.moment().run + by}); };
    add(tr("&Watch the Expression"), Qt::Key_F6, [this] {
        if (const std::optional<Watch> watch = selectedWatch())
            m_session.addWatch(*watch);
    });
    add(tr("&Visualize the Expression"), Qt::Key_F7, [this] { m_session.showPicture(selectedWatch()); });
    add(tr("&Next Loop Iteration"), Qt::Key_F8, [=] { step(1); });
    add(tr("P&revious Loop Iteration"), Qt::SHIFT | Qt::Key_F8, [=] { step(-1); });
    connect(&code, &CodePanel::edited, this, &CodeProbe::followTab);
    connect(&session, &ProbeSession::changed, this, &CodeProbe::refresh);
    connect(&session, &ProbeSession::answered, this, [this] {
        if (m_tab)
            m_answeredText = m_code.workspace().assets().effects().textInUse(m_tab->path()).value_or(QString());
    });
}

void CodeProbe::followTab() {
    if (m_tab != m_code.current()) {
        delete m_values;
        m_tab = m_code.current();
        m_answeredText.clear();
    }
    if (m_tab && !m_values) {
        m_values = new CodeValues(*m_tab);
        m_lines = m_tab->blockCount();
        m_tab->viewport()->installEventFilter(this);
        // They end with `m_values`, when another tab comes up.
        connect(m_tab->document(), &QTextDocument::contentsChange, m_values,
                [this](int position, int removed, int added) { followEdit(position, removed, added); });
        connect(m_tab, &QPlainTextEdit::cursorPositionChanged, m_values, [this] { followCursor(); });
    }
    m_session.setListedFile(m_tab ? m_tab->path() : QString());
    refresh();
}

void CodeProbe::followEdit(int position, int removed, int added) {
    const int by = m_tab->blockCount() - std::exchange(m_lines, m_tab->blockCount());
    if (by == 0 || (position == 0 && removed > 0 && added >= m_tab->document()->characterCount() - 1))
        return; // a whole new text says nothing of where lines went
    const QTextBlock block = m_tab->document()->findBlock(position);
    const bool isBeforeCode = block.text().left(position - block.position()).trimmed().isEmpty();
    m_session.moveLines(m_tab->path(), block.blockNumber() + (isBeforeCode && by > 0 ? 1 : 2), by);
}

/// Stepping goes by the runs of the cursor's line.
void CodeProbe::followCursor() {
    const int line = m_tab->textCursor().blockNumber() + 1;
    const std::map<int, LineValues> listing = m_session.listing();
    if (const auto found = listing.find(line); found != listing.end() && found->second.runs > 1)
        m_session.setMoment({line, found->second.run});
}

void CodeProbe::refresh() {
    if (!m_values)
        return;
    // After an error the last good version runs, whose lines may be others.
    const auto isBroken = [&] {
        const Diagnostics problems = m_code.workspace().problems();
        return std::ranges::any_of(
            problems.items(), [&](const Diagnostic& each) { return each.isError() && each.file == m_tab->path(); });
    };
    const bool fits = m_session.story() && m_answeredText == m_tab->text() && !isBroken();
    m_values->setListing(fits ? m_session.listing() : std::map<int, LineValues>());
}

std::optional<Watch> CodeProbe::watchOf(const QString& expression) const {
    if (!m_tab || expression.trimmed().isEmpty())
        return std::nullopt;
    return Watch{m_tab->path(), m_tab->textCursor().blockNumber() + 1, expression.simplified()};
}

/// The selection, or else the word at the cursor. What is being assigned has its value only after its statement.
std::optional<Watch> CodeProbe::selectedWatch() const {
    static const QRegularExpression assignment(R"(^\s*[-+*/]?=[^=][^;]*;)");
    if (!m_tab)
        return std::nullopt;
    QTextCursor cursor = m_tab->textCursor();
    if (!cursor.hasSelection())
        cursor.select(QTextCursor::WordUnderCursor);
    std::optional<Watch> watch = watchOf(cursor.selectedText());
    if (!watch)
        return watch;
    const auto match = assignment.match(m_tab->text().mid(cursor.selectionEnd()));
    const int position = match.hasMatch() ? cursor.selectionEnd() + int(match.capturedEnd()) : cursor.selectionStart();
    watch->line = m_tab->document()->findBlock(position).blockNumber() + 1 + int(match.hasMatch());
    return watch;
}

bool CodeProbe::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ContextMenu || !m_tab || watched != m_tab->viewport())
        return false;
    const auto* request = static_cast<QContextMenuEvent*>(event);
    if (!m_tab->textCursor().hasSelection())
        m_tab->setTextCursor(m_tab->cursorForPosition(request->pos()));
    QMenu* menu = m_tab->createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addSeparator();
    menu->addActions(m_commands.first(2));
    menu->popup(request->globalPos());
    return true;
}

} // namespace limn
