#include "ui/help/Manual.h"

#include "core/base/Diagnostic.h"
#include "core/base/Library.h"
#include "ui/common/Widgets.h"
#include "ui/help/ManualPage.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QToolButton>

namespace limn {
namespace {

constexpr const char* topicProperty = "manualTopic";
constexpr const char* windowName = "manual";

class ManualWindow : public QDialog {
public:
    explicit ManualWindow(QWidget* window) : QDialog(window) {
        setObjectName(windowName);
        setWindowTitle(limn::tr("Limn Manual"));
        listPages();
        m_back = addCommand(this, limn::tr("Back"), "undo", QKeySequence::Back, [this] {
            m_history.removeLast();
            m_page->showTopic(m_history.takeLast());
        });
        auto* side = new QWidget;
        side->setFixedWidth(fontMetrics().averageCharWidth() * 34);
        column(side)->addLayout(row({toolButton(m_back), m_search}, 5));
        side->layout()->addWidget(m_pages);
        setLayout(row({side, m_page}));
        resize(QSize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 48).boundedTo(window->size()));

        connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
            if (item && pageOf(*item) != m_page->page() && m_page->showTopic(pageOf(*item)))
                m_page->find(m_search->text());
        });
        connect(m_page, &ManualPage::topicShown, this, &ManualWindow::follow);
        connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::filter);
        connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    }

    ManualPage& page() { return *m_page; }

private:
    static QString pageOf(const QListWidgetItem& item) { return item.data(Qt::UserRole).toString(); }

    /// The README's table is the one list of them.
    void listPages() {
        static const QRegularExpression entry(R"(^\| \[(.+?)\]\(docs/([\w-]+\.md)\))",
                                              QRegularExpression::MultilineOption);
        m_pages->setAccessibleName(limn::tr("Pages"));
        m_pages->setStyleSheet("QListView::item { padding: 4px }");
        for (const QRegularExpressionMatch& match : entry.globalMatch(builtInText(":/README.md")))
            (new QListWidgetItem(match.captured(1), m_pages))->setData(Qt::UserRole, match.captured(2));
    }

    void follow(const QString& topic) {
        m_history << topic;
        m_back->setEnabled(m_history.size() > 1);
        for (int index = 0; index < m_pages->count(); ++index)
            if (pageOf(*m_pages->item(index)) == m_page->page())
                m_pages->setCurrentRow(index);
    }

    void filter(const QString& text) {
        for (int index = 0; index < m_pages->count(); ++index)
            m_pages->setRowHidden(
                index, !ManualPage::textOf(pageOf(*m_pages->item(index))).contains(text, Qt::CaseInsensitive));
    }

    /// On this page, or else on the next one that has the text.
    void findNext() {
        for (int step = 1; step <= m_pages->count() && !m_page->find(m_search->text()); ++step)
            if (const int next = (m_pages->currentRow() + step) % m_pages->count(); !m_pages->isRowHidden(next)) {
                m_page->showTopic(pageOf(*m_pages->item(next)));
                m_page->find(m_search->text());
                return;
            }
    }

    ManualPage* m_page = new ManualPage;
    QListWidget* m_pages = new QListWidget;
    QLineEdit* m_search = searchField(limn::tr("Search the manual"));
    QAction* m_back = nullptr;
    QStringList m_history;
};

} // namespace

void setManualTopic(QObject* widget, const QString& topic) {
    widget->setProperty(topicProperty, topic);
}

QString manualTopicOf(const QWidget* widget) {
    for (; widget; widget = widget->parentWidget())
        if (const QVariant topic = widget->property(topicProperty); topic.isValid())
            return topic.toString();
    return "editor.md";
}

void showManual(QWidget* window, const QString& topic) {
    auto* manual = static_cast<ManualWindow*>(window->findChild<QDialog*>(windowName));
    if (!manual)
        manual = new ManualWindow(window);
    manual->show();
    manual->raise();
    manual->activateWindow();
    manual->page().showTopic(topic);
}

} // namespace limn
