#include "ui/help/ManualPage.h"

#include "core/base/Library.h"
#include "ui/common/Theme.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QImageReader>
#include <QPointer>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace limn {
namespace {

constexpr const char* folder = ":/docs/";

/// As sites that show Markdown make it.
QString anchorOf(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w\- ])");
    return heading.toLower().remove(dropped).replace(' ', '-');
}

/// `change` says whether it has changed the format.
void changeFragments(const QTextBlock& first, const QTextBlock& end,
                     const std::function<bool(const QTextCursor&, QTextCharFormat&)>& change) {
    for (QTextBlock block = first; block != end; block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCursor cursor(block);
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            if (QTextCharFormat format = range.format; change(cursor, format))
                cursor.setCharFormat(format);
        }
    }
}

void styleTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(theme::control);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(6);
    format.setBottomMargin(10);
    table.setFormat(format);
}

void styleBlock(const QTextBlock& block, const QFont& font) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence);
    const double gap = isCode || cursor.currentTable() ? 0 : block.textList() ? 3 : 8;
    format.setTopMargin(format.headingLevel() > 1 ? 20 : gap);
    format.setBottomMargin(gap);
    if (isCode) {
        format.setBackground(theme::window);
        format.setNonBreakableLines(false);
    }
    cursor.setBlockFormat(format);
    changeFragments(block, block.next(), [&](const QTextCursor&, QTextCharFormat& letters) {
        const bool isFixed = isCode || letters.fontFixedPitch();
        if (isFixed) {
            letters.setFontFamilies(codeFont().families());
            letters.setFontPointSize(font.pointSizeF() * (format.headingLevel() > 0 ? 1.2 : 0.95));
        }
        return isFixed;
    });
}

} // namespace

ManualPage::ManualPage() {
    setAccessibleName(tr("Page of the manual"));
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        link.isRelative() ? showTopic(link.toString()) : QDesktopServices::openUrl(link);
    });
}

QString ManualPage::textOf(const QString& page) {
    return QFile::exists(folder + page) ? builtInText(folder + page) : QString();
}

bool ManualPage::showTopic(const QString& topic) {
    const QString page = topic.startsWith('#') ? m_page : topic.section('#', 0, 0);
    const QString anchor = topic.section('#', 1);
    if (textOf(page).isEmpty())
        return false;
    if (page != m_page)
        load(page);
    QTextBlock block = document()->begin();
    while (block.isValid() && !anchor.isEmpty() &&
           (block.blockFormat().headingLevel() == 0 || anchorOf(block.text()) != anchor))
        block = block.next();
    if (!block.isValid())
        return false;
    document()->documentLayout()->blockBoundingRect(document()->lastBlock()); // lays it all out, for the scroll bar
    setTextCursor(QTextCursor(block));
    verticalScrollBar()->setValue(
        anchor.isEmpty() ? 0 : int(document()->documentLayout()->blockBoundingRect(block).top()) - 8);
    emit topicShown(anchor.isEmpty() ? page : page + '#' + anchor);
    return true;
}

void ManualPage::load(const QString& page) {
    static const QRegularExpression comment("<!--.*?-->");
    m_page = page;
    auto* text = new QTextDocument(this); // it has no layout to keep up until it is shown
    text->setDefaultFont(font());
    text->setUndoRedoEnabled(false);
    text->setBaseUrl(QUrl(QString("qrc") + folder));
    // Qt's reader loses the text after a tag that is never closed.
    text->setMarkdown(textOf(page).replace("<br>", QChar(QChar::LineSeparator)).remove(comment));
    text->setDocumentMargin(18);
    for (QTextFrame* frame : text->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table);
    for (QTextBlock block = text->begin(); block.isValid(); block = block.next())
        styleBlock(block, font());
    fitImages(*text);
    const QPointer old = document();
    setDocument(text);
    delete old;
}

void ManualPage::fitImages(QTextDocument& text) const {
    QTextCursor all(&text);
    all.beginEditBlock(); // so that the page is laid out once
    changeFragments(text.begin(), text.end(), [this](const QTextCursor& cursor, QTextCharFormat& format) {
        if (!format.isImageFormat())
            return false;
        const QTextTable* table = cursor.currentTable();
        const double room = std::max((width() - 70.0) / (table ? table->columns() : 1) - 16, 16.0);
        const double own = QImageReader(folder + format.toImageFormat().name()).size().width();
        const bool changes = format.toImageFormat().width() != std::min(own, room);
        format.setProperty(QTextFormat::ImageWidth, std::min(own, room));
        return changes;
    });
    all.endEditBlock();
}

void ManualPage::resizeEvent(QResizeEvent* event) {
    fitImages(*document());
    QTextBrowser::resizeEvent(event);
}

} // namespace limn
