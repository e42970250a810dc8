#include "ui/panels/EffectStack.h"

#include "core/editing/EffectEdits.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QDropEvent>

namespace limn {

EffectStack::EffectStack(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Effect stack"));
    setToolTip(tr("An effect lower in the list draws over those above it. Drag to reorder."));
    setIconSize({13, 13}); // a larger one would make its row taller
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
        row->setText(effects[index].name);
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
    const bool renames = name != m_workspace.stage().effects[row(item)].name;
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
