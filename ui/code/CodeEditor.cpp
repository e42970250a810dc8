#include "ui/code/CodeEditor.h"

#include "ui/code/Highlighter.h"
#include "ui/common/Theme.h"

#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>

namespace limn {
namespace {

constexpr int indentWidth = 4;

QString leadingSpace(const QString& line) {
    static const QRegularExpression space("^\\s*");
    return space.match(line).captured();
}

} // namespace

CodeEditor::CodeEditor(QTextDocument& text) : m_gutter(new QWidget(this)) {
    text.setDocumentLayout(new QPlainTextDocumentLayout(&text));
    setDocument(&text);
    setFont(codeFont());
    setLineWrapMode(NoWrap);
    setTabStopDistance(indentWidth * fontMetrics().horizontalAdvance(' '));
    setViewportMargins(fontMetrics().horizontalAdvance("000000"), 0, 0, 0);
    new Highlighter(document());
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
}

QString CodeEditor::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void CodeEditor::goToLine(int line) {
    goToOffset(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1).position());
}

void CodeEditor::goToOffset(int offset) {
    QTextCursor cursor(document());
    cursor.setPosition(std::clamp(offset, 0, document()->characterCount() - 1));
    setTextCursor(cursor);
    centerCursor();
}

void CodeEditor::setErrors(const QMap<int, QString>& errors) {
    m_errors = errors;
    viewport()->update();
    m_gutter->update();
}

void CodeEditor::forEachVisibleLine(const std::function<void(int, const QRectF&, double)>& visit) const {
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF box = blockBoundingGeometry(block).translated(contentOffset());
        if (box.top() > height())
            break;
        visit(block.blockNumber() + 1, box, box.left() + block.layout()->lineAt(0).naturalTextRect().right());
    }
}

void CodeEditor::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(theme::error);
    forEachVisibleLine([&](int line, const QRectF& box, double textEnd) {
        if (!m_errors.contains(line))
            return;
        const QRectF strip(0, box.top(), viewport()->width(), fontMetrics().height());
        painter.fillRect(strip, QColor(255, 70, 70, 36));
        painter.drawText(strip.adjusted(textEnd + 24, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, m_errors[line]);
    });
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_gutter || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), theme::base);
    painter.setFont(font());
    forEachVisibleLine([&](int line, const QRectF& box, double) {
        painter.setPen(m_errors.contains(line)                  ? theme::error
                       : line == textCursor().blockNumber() + 1 ? theme::text
                                                                : theme::faintText);
        painter.drawText(QRectF(0, box.top(), m_gutter->width() - 8, box.height()), Qt::AlignRight,
                         QString::number(line));
    });
    return true;
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    m_gutter->setGeometry(0, 0, viewportMargins().left(), height());
}

void CodeEditor::changeSelectedLines(const std::function<QString(const QString&)>& change) {
    const QTextCursor selection = textCursor();
    const int first = document()->findBlock(selection.selectionStart()).blockNumber();
    const int last =
        document()->findBlock(std::max(selection.selectionStart(), selection.selectionEnd() - 1)).blockNumber();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (int number = first; number <= last; ++number) {
        const QTextBlock block = document()->findBlockByNumber(number);
        cursor.setPosition(block.position());
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.insertText(change(block.text()));
    }
    cursor.endEditBlock();
    if (selection.hasSelection()) {
        cursor.setPosition(document()->findBlockByNumber(first).position(), QTextCursor::KeepAnchor);
        setTextCursor(cursor);
    }
}

void CodeEditor::toggleComment() {
    if (isReadOnly())
        return;
    std::optional<bool> uncomments; // the first line with any text decides
    changeSelectedLines([&](const QString& line) {
        const qsizetype start = leadingSpace(line).size();
        const bool isComment = line.mid(start).startsWith("//");
        if (start == line.size())
            return line;
        uncomments = uncomments.value_or(isComment);
        return *uncomments ? QString(line).remove(start, !isComment                      ? 0
                                                         : line.mid(start + 2, 1) == " " ? 3
                                                                                         : 2)
                           : QString(line).insert(start, "// ");
    });
}

bool CodeEditor::indent(const QKeyEvent& event) {
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    const QString level(indentWidth, ' ');
    const auto outdented = [](const QString& line) {
        return line.mid(line.startsWith('\t') ? 1 : std::min<qsizetype>(leadingSpace(line).size(), indentWidth));
    };
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)
        insertPlainText('\n' + leadingSpace(before) + (before.trimmed().endsWith('{') ? level : QString()));
    else if (event.key() == Qt::Key_Tab && !textCursor().hasSelection())
        insertPlainText(level.mid(before.size() % indentWidth));
    else if (event.key() == Qt::Key_Tab)
        changeSelectedLines([&](const QString& line) { return level + line; });
    else if (event.key() == Qt::Key_Backtab)
        changeSelectedLines(outdented);
    else if (event.text() == "}" && textCursor().block().text().trimmed().isEmpty())
        changeSelectedLines([&](const QString& line) { return outdented(line) + '}'; });
    else
        return false;
    return true;
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly() || !indent(*event))
        QPlainTextEdit::keyPressEvent(event);
}

} // namespace limn
