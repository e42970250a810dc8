#include "ui/probe/CodeValues.h"

#include "ui/common/Widgets.h"
#include "ui/probe/Swatch.h"

#include <QHelpEvent>
#include <QRegularExpression>
#include <QToolTip>

namespace limn {

CodeValues::CodeValues(CodeEditor& editor) : QWidget(&editor), m_editor(editor) {
    setAccessibleName(tr("Values in the code"));
    setAttribute(Qt::WA_TransparentForMouseEvents);
    editor.viewport()->installEventFilter(this);
    connect(&editor, &QPlainTextEdit::updateRequest, this,
            [this](const QRect& area, int scrolled) { scrolled != 0 ? update() : update(area); });
    hide();
}

void CodeValues::setListing(std::map<int, LineValues> listing) {
    m_listing = std::move(listing);
    setGeometry(m_editor.viewport()->geometry());
    setVisible(!m_listing.empty());
    update();
}

QString CodeValues::textAt(int line) const {
    if (isDimmed(line))
        return tr("The probed pixel does not reach this line.");
    QStringList texts;
    if (const auto found = m_listing.find(line); found != m_listing.end())
        for (const LineValues::Entry& entry : found->second.entries)
            texts << entry.text;
    return texts.join('\n');
}

bool CodeValues::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        setGeometry(m_editor.viewport()->geometry());
    if (event->type() != QEvent::ToolTip || m_listing.empty())
        return false;
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(),
                       plainTooltip(textAt(m_editor.cursorForPosition(help->pos()).blockNumber() + 1)));
    return true;
}

void CodeValues::paintValues(QPainter& painter, const LineValues& values, QRect room) const {
    const int space = fontMetrics().horizontalAdvance(' ');
    const auto write = [&](const QString& text, const QColor& color) {
        painter.setPen(color);
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
        room.setLeft(room.left() + fontMetrics().horizontalAdvance(text) + 2 * space);
    };
    if (values.runs > 1)
        write(QString("%1/%2").arg(values.run + 1).arg(values.runs), theme::dimText);
    for (const LineValues::Entry& entry : values.entries) {
        if (entry.color) {
            paintSwatch(painter, QRect(room.left(), room.top() + 2, 2 * space + 2, room.height() - 4), *entry.color);
            room.setLeft(room.left() + 3 * space);
        }
        static const QRegularExpression nonFinite(R"(\b(NaN|inf)\b)");
        write(entry.text, entry.text.contains(nonFinite) ? theme::error : theme::accent);
    }
}

void CodeValues::paintEvent(QPaintEvent*) {
    constexpr int gap = 20;
    QPainter painter(this);
    QColor veil = theme::base;
    veil.setAlpha(165);
    m_editor.forEachVisibleLine([&](int line, const QRectF& box, double textEnd) {
        const auto found = m_listing.find(line);
        if (found == m_listing.end() || m_editor.errors().contains(line))
            return;
        const QRect strip(0, qRound(box.top()), width(), fontMetrics().height());
        if (isDimmed(line))
            painter.fillRect(strip, veil);
        else
            paintValues(painter, found->second, strip.adjusted(int(textEnd) + gap, 0, 0, 0));
    });
}

} // namespace limn
