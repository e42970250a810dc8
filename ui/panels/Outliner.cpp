#include "ui/panels/Outliner.h"

#include "core/editing/SceneEdits.h"
#include "ui/common/Widgets.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QTreeView>

namespace limn {

Outliner::Outliner(Workspace& workspace)
    : m_workspace(workspace), m_model(new OutlinerModel(workspace, this)), m_search(searchField(tr("Search nodes"))),
      m_tree(new QTreeView) {
    constexpr int markWidth = 24;
    m_tree->setAccessibleName(tr("Outliner"));
    setFocusProxy(m_tree);
    m_tree->setModel(m_model);
    m_tree->setUniformRowHeights(true);
    m_tree->header()->setSectionsMovable(false);
    m_tree->setTextElideMode(Qt::ElideMiddle); // names in one model tend to share their start
    setMinimumWidth(fontMetrics().averageCharWidth() * 28);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setDragDropMode(QAbstractItemView::InternalMove);
    m_tree->setEditTriggers(QAbstractItemView::DoubleClicked);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setMinimumSectionSize(markWidth);
    m_tree->header()->setDefaultSectionSize(markWidth);
    sizeColumns();
    m_tree->viewport()->installEventFilter(this);
    setEmptyHint(m_tree, tr("Nothing to list. Drop a model on the window, or use the Add menu."));
    QVBoxLayout* layout = column(this);
    layout->addLayout(row({m_search}, 5));
    layout->addWidget(m_tree);

    m_refit.setSingleShot(true);
    connect(&m_refit, &QTimer::timeout, this, &Outliner::fitIndentation);
    connect(m_tree->header(), &QHeaderView::sectionResized, &m_refit, qOverload<>(&QTimer::start));
    connect(m_search, &QLineEdit::textChanged, m_model, &OutlinerModel::setFilter);
    connect(m_model, &OutlinerModel::modelReset, this, &Outliner::restoreAfterReset);
    connect(m_model, &OutlinerModel::marksChanged, this, [this] {
        m_tree->viewport()->update();
        if (m_shownSelection != m_workspace.project().selection)
            showSelection();
    });
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
    connect(m_tree, &QWidget::customContextMenuRequested, this, [this](const QPoint& point) {
        const QModelIndex index = m_tree->indexAt(point);
        emit contextMenuWanted(m_tree->viewport()->mapToGlobal(point),
                               m_model->slotOf(index) ? -1 : m_model->nodeOf(index));
    });
    for (const bool expanded : {true, false})
        connect(m_tree, expanded ? &QTreeView::expanded : &QTreeView::collapsed, this,
                [this, expanded](const QModelIndex& index) {
                    m_refit.start();
                    if (m_search->text().isEmpty())
                        m_expanded[m_model->scene().nodes[m_model->nodeOf(index)].path] = expanded;
                });
    connect(&workspace.document(), &Document::wasReset, this, [this] {
        m_expanded.clear();
        m_search->clear();
    });
}

void Outliner::sizeColumns() {
    QHeaderView& header = *m_tree->header();
    header.setSectionResizeMode(QHeaderView::Fixed);
    header.setSectionResizeMode(OutlinerModel::Name, QHeaderView::Stretch);
    header.resizeSection(OutlinerModel::Target, header.sectionSizeHint(OutlinerModel::Target));
}

void Outliner::restoreAfterReset() {
    constexpr int mostChildrenShownAtFirst = 12;
    const Scene& scene = m_model->scene();
    sizeColumns();
    // Straight after a reset the view has no layout to keep up, so each of these is cheap.
    for (int node = 0; node < int(scene.nodes.size()); ++node) {
        const QModelIndex index = m_model->indexOf(node);
        const int children = index.isValid() ? m_model->rowCount(index) : 0;
        const bool holdsOneSlot = children == 1 && m_model->slotOf(m_model->index(0, 0, index));
        const bool byDefault = !holdsOneSlot &&
                               (scene.nodes[node].parent < 0 || m_model->rowCount(index.parent()) == 1) &&
                               children <= mostChildrenShownAtFirst;
        if (children > 0 && (!m_search->text().isEmpty() || m_expanded.value(scene.nodes[node].path, byDefault)))
            m_tree->expand(index);
    }
    showSelection();
    fitIndentation();
}

/// What hangs on a skeleton's hand is a dozen levels down, and its name must still show.
void Outliner::fitIndentation() {
    constexpr int widest = 12;
    const int narrowest = m_search->text().isEmpty() ? 6 : 1; // a search leaves no arrow to click
    const std::vector<SceneNode>& nodes = m_model->scene().nodes;
    std::vector<int> openEnds;
    size_t levels = 1;
    for (int node = 0; node < int(nodes.size());) {
        std::erase_if(openEnds, [&](int end) { return end <= node; });
        const bool isOpen = nodes[node].end > node + 1 && m_tree->isExpanded(m_model->indexOf(node));
        if (isOpen)
            openEnds.push_back(nodes[node].end);
        levels = std::max(levels, openEnds.size() + 1);
        node = isOpen ? node + 1 : nodes[node].end;
    }
    const int spare = m_tree->columnWidth(OutlinerModel::Name) - fontMetrics().averageCharWidth() * 19;
    m_tree->setIndentation(std::clamp(spare / int(levels), narrowest, widest));
}

void Outliner::showSelection() {
    const QScopedValueRollback following(m_following, true);
    m_shownSelection = m_workspace.project().selection;
    std::vector<std::pair<QModelIndex, int>> rows;
    QModelIndex last;
    for (const int node : m_workspace.selectedNodes())
        if (const QModelIndex index = m_model->indexOf(node); index.isValid())
            rows.emplace_back(index.parent(), (last = index).row());
    for (const QModelIndex& index : m_model->slotsAmong(m_shownSelection)) {
        rows.emplace_back(index.parent(), index.row());
        last = last.isValid() ? last : index;
    }
    std::ranges::sort(rows);
    QItemSelection selection; // as runs of rows, since thousands of single ones make the view crawl
    for (size_t first = 0, end = 1; first < rows.size(); first = end++) {
        const auto& [parent, row] = rows[first];
        while (end < rows.size() && rows[end].first == parent && rows[end].second == rows[end - 1].second + 1)
            ++end;
        selection.select(m_model->index(row, 0, parent),
                         m_model->index(rows[end - 1].second, OutlinerModel::Columns - 1, parent));
    }
    m_tree->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (last.isValid()) {
        last = rowToReveal(last);
        m_tree->selectionModel()->setCurrentIndex(last, QItemSelectionModel::NoUpdate);
        m_tree->scrollTo(last);
    }
}

/// A part on a skeleton's hand would unfold the whole skeleton. Its nearest row in sight is marked instead.
QModelIndex Outliner::rowToReveal(const QModelIndex& selected) const {
    constexpr int mostLevelsUnfolded = 2;
    QModelIndex outermost;
    int folded = 0;
    for (QModelIndex above = selected.parent(); above.isValid(); above = above.parent()) {
        if (!m_tree->isExpanded(above)) {
            outermost = above;
            ++folded;
        }
    }
    return folded > mostLevelsUnfolded ? outermost : selected;
}

void Outliner::takeSelection() {
    if (m_following)
        return;
    m_shownSelection.clear();
    for (const QItemSelectionRange& range : m_tree->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            m_shownSelection << m_model->targetOf(m_model->index(row, 0, range.parent()));
    m_shownSelection.removeDuplicates();
    m_workspace.document().select(m_shownSelection);
}

void Outliner::rename() {
    const std::vector<int> objects = selectedObjects(m_workspace.project(), m_workspace.scene());
    const QModelIndex index = m_model->indexOf(objects.empty() ? -1 : m_workspace.scene().objectNodes[objects[0]]);
    if (index.isValid()) {
        m_tree->scrollTo(index);
        m_tree->edit(index);
    }
}

/// A click on an eye or a tick changes that, and not the selection.
bool Outliner::eventFilter(QObject*, QEvent* event) {
    const bool presses = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    if (!presses || static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton)
        return false;
    const QModelIndex index = m_tree->indexAt(static_cast<QMouseEvent*>(event)->pos());
    const int node = m_model->nodeOf(index);
    if (index.column() == OutlinerModel::Visible && !m_model->slotOf(index)) {
        const bool hides = !m_workspace.stage().hiddenNodes[node];
        m_workspace.edit(hides ? tr("Hide") : tr("Show"),
                         [&](Project& project, const Scene& scene) { setListed(project.hidden, scene, node, hides); });
    } else if (index.flags().testFlag(Qt::ItemIsUserCheckable)) {
        m_model->setData(index, index.data(Qt::CheckStateRole).toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                         Qt::CheckStateRole);
    }
    return index.column() > OutlinerModel::Name;
}

} // namespace limn
