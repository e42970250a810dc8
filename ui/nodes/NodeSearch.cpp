#include "ui/nodes/NodeSearch.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QScreen>
#include <QTreeWidget>

namespace limn {

void showPopupAt(QWidget* popup, const QPoint& point) {
    const QRect screen = popup->parentWidget()->screen()->availableGeometry();
    popup->move(std::max(std::min(point.x(), screen.right() - popup->width()), screen.left()),
                std::max(std::min(point.y(), screen.bottom() - popup->height()), screen.top()));
    popup->show();
}

NodeSearch::NodeSearch(QWidget* parent, std::vector<nodes::NodeType> types, const nodes::Wanted& wanted,
                       std::function<void(const nodes::NodeType&)> chosen)
    : QFrame(parent, Qt::Popup), m_types(std::move(types)), m_wanted(wanted), m_chosen(std::move(chosen)),
      m_words(searchField(tr("Search nodes"))), m_list(new QTreeWidget), m_help(plainLabel()) {
    setAccessibleName(tr("Add a Node"));
    setFrameShape(StyledPanel);
    setAttribute(Qt::WA_DeleteOnClose);
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setUniformRowHeights(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setColumnWidth(0, 210);
    m_list->setIndentation(12);
    m_help->setWordWrap(true);
    m_help->setAlignment(Qt::AlignTop);
    m_help->setMargin(6);
    m_help->setFixedHeight(3 * fontMetrics().height() + 12);
    setEmptyHint(m_list, tr("No node has such a name."));
    column(this)->addLayout(row({m_words}, 6));
    layout()->addWidget(m_list);
    layout()->addWidget(m_help);
    resize(380, 400);
    m_words->installEventFilter(this);
    m_words->setFocus();
    connect(m_words, &QLineEdit::textChanged, this, &NodeSearch::filter);
    connect(m_list, &QTreeWidget::itemClicked, this, &NodeSearch::choose);
    connect(m_list, &QTreeWidget::currentItemChanged, this,
            [this] { m_help->setText(current() ? current()->help.description : QString()); });
    filter();
}

/// With no words, the nodes stand in their groups.
void NodeSearch::filter() {
    m_list->clear();
    const bool browses = m_words->text().trimmed().isEmpty();
    std::map<QString, QTreeWidgetItem*> groups;
    for (const int index : nodes::search(m_types, m_words->text(), m_wanted)) {
        const nodes::NodeType& type = m_types[index];
        const auto inputs = type.function ? type.function->parameters : std::vector<shader::VariableRef>();
        const bool hasNamesake =
            !inputs.empty() && std::ranges::count(m_types, type.title, &nodes::NodeType::title) > 1;
        auto* item = new QTreeWidgetItem({type.title + (hasNamesake ? " (" + inputs[0]->type.name() + ')' : QString()),
                                          browses ? QString() : type.help.group});
        item->setData(0, Qt::UserRole, index);
        item->setForeground(1, theme::dimText);
        if (browses && !groups.contains(type.help.group))
            groups[type.help.group] = new QTreeWidgetItem(QStringList(type.help.group));
        browses ? groups[type.help.group]->addChild(item) : m_list->addTopLevelItem(item);
    }
    for (const auto& group : groups)
        m_list->addTopLevelItem(group.second);
    m_list->setRootIsDecorated(browses);
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

const nodes::NodeType* NodeSearch::current() const {
    const QVariant index = m_list->currentItem() ? m_list->currentItem()->data(0, Qt::UserRole) : QVariant();
    return index.isValid() ? &m_types[index.toInt()] : nullptr;
}

void NodeSearch::choose() {
    if (const nodes::NodeType* type = current()) {
        close();
        m_chosen(*type);
    } else if (QTreeWidgetItem* group = m_list->currentItem()) {
        group->setExpanded(!group->isExpanded());
    }
}

bool NodeSearch::eventFilter(QObject*, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        choose();
    else if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        QCoreApplication::sendEvent(m_list, event);
    else
        return false;
    return true;
}

} // namespace limn
