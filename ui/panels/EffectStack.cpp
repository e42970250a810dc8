#include "ui/panels/EffectStack.h"

#include "core/editing/EffectEdits.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QDropEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace limn {
namespace {

constexpr int kindRole = Qt::UserRole;

/// Adds which effect an entry is, dimmed, at the right of its name.
class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        painter->setPen(theme::dimText);
        painter->drawText(option.rect.adjusted(0, 0, -margin, 0), Qt::AlignRight | Qt::AlignVCenter,
                          kindOf(option, index));
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        constexpr int roomForCheckAndIcon = 50;
        QStyledItemDelegate::initStyleOption(option, index);
        if (const int taken = option->fontMetrics.horizontalAdvance(kindOf(*option, index)); taken > 0)
            option->text = option->fontMetrics.elidedText(option->text, Qt::ElideRight,
                                                          option->rect.width() - taken - margin - roomForCheckAndIcon);
    }

private:
    static constexpr int margin = 8;

    static QString kindOf(const QStyleOptionViewItem& option, const QModelIndex& index) {
        return option.fontMetrics.elidedText(index.data(kindRole).toString(), Qt::ElideRight, option.rect.width() / 3);
    }
};

} // namespace

EffectStack::EffectStack(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Effect stack"));
    setToolTip(tr("An effect lower in the list draws over those above it. Drag to reorder."));
    setIconSize({13, 13}); // a larger one would make its row taller
    setItemDelegate(new EntryDelegate(this));
    setDragDropMode(InternalMove);
    setEditTriggers(DoubleClicked);
    setEmptyHint(this, tr("No effects yet. Add one with the + button, or double-click a preset."));
    connect(&workspace, &Workspace::stageChanged, this, &EffectStack::refresh);
    connect(&workspace, &Workspace::currentEffectChanged, this, &EffectStack::refresh);
    connect(&workspace, &Workspace::timeChanged, this, [this] {
        if (m_workspace.stage().animation && state() != EditingState) // a change of its row resets a typed name
            refresh();
    });
    connect(itemDelegate(), &QAbstractItemDelegate::closeEditor, this, &EffectStack::refresh, Qt::QueuedConnection);
    connect(this, &QListWidget::currentRowChanged, &workspace, &Workspace::setCurrentEffect);
    connect(this, &QListWidget::itemChanged, this, &EffectStack::applyItem);
}

QSize EffectStack::sizeHint() const {
    return {300, 5 * fontMetrics().height()};
}

void EffectStack::refresh() {
    const QSignalBlocker blocker(this);
    const std::vector<StagedEffect>& effects = m_workspace.stage().effects;
    while (count() > int(effects.size()))
        delete item(count() - 1);
    for (int index = 0; index < int(effects.size()); ++index) {
        QListWidgetItem* row = index < count() ? item(index) : new QListWidgetItem(this);
        if (!row->flags().testFlag(Qt::ItemIsEditable))
            row->setFlags(row->flags() | Qt::ItemIsEditable);
        row->setText(effectLabel(m_workspace.project().effects[index]));
        row->setData(kindRole, effectKind(m_workspace.project().effects[index]));
        row->setCheckState(effects[index].enabled ? Qt::Checked : Qt::Unchecked);
        row->setData(Qt::DecorationRole, effects[index].hasErrors ? icon("error") : QVariant());
        row->setForeground(effects[index].hasErrors ? theme::error
                           : effects[index].enabled ? theme::text
                                                    : theme::faintText);
    }
    setCurrentRow(m_workspace.currentEffect());
}

void EffectStack::applyItem(QListWidgetItem* item) {
    const bool enabled = item->checkState() == Qt::Checked;
    const QString name = item->text().trimmed();
    const bool renames = name != effectLabel(m_workspace.project().effects[row(item)]);
    m_workspace.document().apply(renames   ? tr("Rename effect")
                                 : enabled ? tr("Switch effect on")
                                           : tr("Switch effect off"),
                                 [&](Project& project) {
                                     EffectEntry& entry = project.effects[row(item)];
                                     if (renames)
                                         entry.name = name;
                                     else
                                         limn::setEnabled(entry, enabled, m_workspace.keying());
                                 });
    refresh();
}

void EffectStack::rename() {
    if (currentItem())
        editItem(currentItem());
}

/// The document moves the entry, and the list follows it.
void EffectStack::dropEvent(QDropEvent* event) {
    const QPoint point = event->position().toPoint();
    const QModelIndex under = indexAt(point);
    const int gap = under.isValid() ? under.row() + int(point.y() > visualRect(under).center().y()) : count();
    const int from = currentRow();
    const int to = gap > from ? gap - 1 : gap;
    event->setDropAction(Qt::IgnoreAction);
    event->ignore();
    setState(NoState);
    viewport()->update();
    m_workspace.document().apply(tr("Reorder effects"), [&](Project& project) { moveEffect(project, from, to); });
    m_workspace.setCurrentEffect(to);
}

} // namespace limn
