#include "ui/panels/OutlinerModel.h"

#include "core/editing/EffectEdits.h"
#include "core/editing/SceneEdits.h"
#include "core/project/Materials.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QMimeData>

namespace limn {

OutlinerModel::OutlinerModel(Workspace& workspace, QObject* parent)
    : QAbstractItemModel(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::stageChanged, this, &OutlinerModel::follow);
    connect(&workspace, &Workspace::currentEffectChanged, this, &OutlinerModel::marksChanged);
    rebuild();
}

void OutlinerModel::follow() {
    if (m_scene != m_workspace.stage().scene)
        rebuild();
    m_holdsSelection.assign(m_scene->nodes.size(), false);
    for (const int node : m_workspace.selectedNodes())
        for (int above = m_scene->nodes[node].parent; above >= 0 && !m_holdsSelection[above];
             above = m_scene->nodes[above].parent)
            m_holdsSelection[above] = true;
    emit marksChanged();
}

void OutlinerModel::setFilter(const QString& text) {
    m_filter = text.trimmed();
    rebuild();
}

void OutlinerModel::rebuild() {
    beginResetModel();
    m_scene = m_workspace.stage().scene;
    const std::vector<SceneNode>& nodes = m_scene->nodes;
    std::vector<bool> kept(nodes.size() + 1);
    m_slots.clear();
    for (int node = 0; node < int(nodes.size()); ++node) {
        for (const Part& part : nodes[node].isInstance() ? std::span<const Part>() : m_scene->slotsOf(node)) {
            if (const QString& name = m_scene->materialName(part);
                !name.isEmpty() && name.contains(m_filter, Qt::CaseInsensitive)) {
                m_slots.push_back({node, &part});
                kept[node + 1] = true;
            }
        }
    }
    for (size_t node = nodes.size(); node-- > 0;)
        if (kept[node + 1] || (!nodes[node].isInstance() && nodes[node].name.contains(m_filter, Qt::CaseInsensitive)))
            kept[node + 1] = kept[nodes[node].parent + 1] = true;
    m_children.assign(nodes.size() + 1, {});
    m_rows.assign(nodes.size() + m_slots.size(), -1);
    const auto list = [&](int item) {
        std::vector<int>& siblings = m_children[parentOf(item) + 1];
        m_rows[item] = int(siblings.size());
        siblings.push_back(item);
    };
    for (size_t item = nodes.size(); item < m_rows.size(); ++item) // a node's slots stand above its children
        list(int(item));
    for (int node = 0; node < int(nodes.size()); ++node)
        if (kept[node + 1] && !nodes[node].isInstance())
            list(node);
    endResetModel();
}

int OutlinerModel::parentOf(int item) const {
    const int nodes = int(m_scene->nodes.size());
    const int parent = item < nodes ? m_scene->nodes[item].parent : m_slots[item - nodes].node;
    return parent >= 0 && m_scene->nodes[parent].isInstance() ? m_scene->nodes[parent].parent : parent;
}

int OutlinerModel::nodeOf(const QModelIndex& index) const {
    return slotOf(index) ? parentOf(itemOf(index)) : itemOf(index);
}

const Part* OutlinerModel::slotOf(const QModelIndex& index) const {
    const int slot = itemOf(index) - int(m_scene->nodes.size());
    return slot < 0 ? nullptr : m_slots[slot].part;
}

QString OutlinerModel::targetOf(const QModelIndex& index) const {
    const Part* slot = slotOf(index);
    return slot ? materialTarget(m_scene->materialName(*slot)) : m_scene->nodes[nodeOf(index)].path;
}

QModelIndexList OutlinerModel::slotsAmong(const QStringList& paths) const {
    QModelIndexList found;
    for (const QString& path : paths)
        if (const auto material = targetedMaterial(path))
            for (size_t slot = 0; slot < m_slots.size(); ++slot)
                if (m_scene->materialName(*m_slots[slot].part) == *material)
                    found << indexOf(int(m_scene->nodes.size() + slot));
    return found;
}

QModelIndex OutlinerModel::indexOf(int node, int column) const {
    return node < 0 || m_rows[node] < 0 ? QModelIndex() : createIndex(m_rows[node], column, quintptr(node));
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexOf(m_children[nodeOf(parent) + 1][row], column) : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(parentOf(itemOf(child))) : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 || slotOf(parent) ? 0 : int(m_children[nodeOf(parent) + 1].size());
}

const StagedEffect* OutlinerModel::currentEffect() const {
    const int index = m_workspace.currentEffect();
    return index < 0 || m_workspace.stage().effects[index].groups.empty() ? nullptr
                                                                          : &m_workspace.stage().effects[index];
}

QIcon OutlinerModel::iconOf(int node) const {
    if (m_scene->isObject(node) && m_scene->slotsOf(node).empty() &&
        objectsInOrder(m_workspace.project())[m_scene->nodes[node].object]->light)
        return icon("lamp");
    return icon(!m_scene->slotsOf(node).empty() ? "mesh" : m_scene->isObject(node) ? "group" : "node");
}

QVariant OutlinerModel::colorOf(int node) const {
    if (m_workspace.stage().hiddenNodes[node])
        return theme::faintText;
    return size_t(node) < m_holdsSelection.size() && m_holdsSelection[node] ? theme::accent : QVariant();
}

QVariant OutlinerModel::slotData(const Part& part, int column, int role) const {
    const QString& name = m_scene->materialName(part);
    if (column == Name && role == Qt::DisplayRole)
        return name;
    if (column == Name && role == Qt::DecorationRole)
        return icon("material");
    if (role == Qt::ForegroundRole)
        return theme::dimText;
    if (role == Qt::ToolTipRole)
        return plainTooltip(tr("The material %1, wherever it shows").arg(name));
    if (column == Target && role == Qt::CheckStateRole && currentEffect())
        return m_workspace.stage().isTarget(*currentEffect(), int(&part - m_scene->parts.data())) ? Qt::Checked
                                                                                                  : Qt::Unchecked;
    return {};
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const int node = nodeOf(index);
    if (node < 0 || m_scene != m_workspace.stage().scene)
        return {};
    if (const Part* slot = slotOf(index))
        return slotData(*slot, index.column(), role);
    const bool hidden = m_workspace.stage().hiddenNodes[node];
    if (index.column() == Name && (role == Qt::DisplayRole || role == Qt::EditRole))
        return m_scene->nodes[node].name;
    const char* const eye = hidden ? "hidden" : "visible";
    if (role == Qt::DecorationRole && index.column() != Target)
        return index.column() == Name ? iconOf(node) : icon(eye);
    if (role == Qt::ForegroundRole)
        return colorOf(node);
    if (role == Qt::AccessibleTextRole && index.column() == Visible)
        return hidden ? tr("Hidden") : tr("Visible");
    if (role == Qt::CheckStateRole && index.column() == Target && currentEffect())
        return currentEffect()->targets(node) ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::ToolTipRole)
        return index.column() == Name ? plainTooltip(m_scene->nodes[node].path)
                                      : headerData(index.column(), Qt::Horizontal, role);
    return {};
}

QVariant OutlinerModel::headerData(int section, Qt::Orientation, int role) const {
    if (role == Qt::DisplayRole)
        return QStringList{tr("Name"), {}, tr("Target")}.value(section);
    if (role != Qt::ToolTipRole || section == Name)
        return {};
    if (section == Visible)
        return tr("Show or hide");
    if (!currentEffect())
        return tr("Add an effect, and choose here what it applies to");
    const EffectEntry& entry = m_workspace.project().effects[m_workspace.currentEffect()];
    return plainTooltip(tr("Whether the effect %1 applies to it").arg(effectLabel(entry)));
}

/// The view is still in the middle of its own work when it asks for an edit that resets this model.
void OutlinerModel::editLater(const QString& description, const std::function<void(Project&, const Scene&)>& change) {
    QMetaObject::invokeMethod(
        this,
        [=, this, scene = m_scene] {
            if (scene == m_workspace.stage().scene)
                m_workspace.edit(description, change);
        },
        Qt::QueuedConnection);
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const int node = nodeOf(index);
    if (role == Qt::CheckStateRole)
        m_workspace.edit(tr("Change targets"), [&](Project& project, const Scene& scene) {
            const bool isTarget = value.toInt() == Qt::Checked;
            if (const Part* slot = slotOf(index))
                setMaterialTarget(project, scene, m_workspace.currentEffect(), *slot, isTarget);
            else
                setTarget(project, scene, m_workspace.currentEffect(), node, isTarget);
        });
    else
        editLater(tr("Rename"), [=](Project& project, const Scene& scene) {
            renameObject(project, scene, scene.nodes[node].object, value.toString());
        });
    return true;
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    if (index.column() == Name && !slotOf(index) && m_scene->isObject(nodeOf(index)))
        flags |= Qt::ItemIsEditable | Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled;
    return flags.setFlag(Qt::ItemIsUserCheckable, index.column() == Target && currentEffect());
}

QStringList OutlinerModel::mimeTypes() const {
    return {"application/x-limn-selection"};
}

/// What is dragged is always the selection.
QMimeData* OutlinerModel::mimeData(const QModelIndexList&) const {
    auto* data = new QMimeData;
    data->setData(mimeTypes()[0], {});
    return data;
}

bool OutlinerModel::dropMimeData(const QMimeData*, Qt::DropAction, int, int, const QModelIndex& parent) {
    const int object = parent.isValid() ? m_scene->nodes[nodeOf(parent)].object : -1;
    editLater(tr("Reparent"), [this, object](Project& project, const Scene& scene) {
        reparentSelection(project, scene, *m_workspace.stage().poseAt(project.timeline.time), object);
    });
    return true;
}

} // namespace limn
