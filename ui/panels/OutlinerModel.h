#pragma once

#include "core/editing/Workspace.h"

#include <QAbstractItemModel>

namespace limn {

/// The scene's nodes as a tree, each with its named material slots. An index's internal id is its item: a node, or
/// beyond those a slot.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { Name, Visible, Target, Columns };

    OutlinerModel(Workspace& workspace, QObject* parent);

    /// Keeps the nodes whose name holds the text, and those above them.
    void setFilter(const QString& text);
    /// Invalid if the filter leaves the node out.
    QModelIndex indexOf(int node, int column = Name) const;
    /// Of a slot, the node that has it.
    int nodeOf(const QModelIndex& index) const;
    /// Null for a node.
    const Part* slotOf(const QModelIndex& index) const;
    /// What selecting the row selects: a node's path, or a material.
    QString targetOf(const QModelIndex& index) const;
    /// The slots of the materials among the paths.
    QModelIndexList slotsAmong(const QStringList& paths) const;
    const Scene& scene() const { return *m_scene; }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return Columns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction, int row, int column, const QModelIndex& parent) override;

signals:
    /// What the rows show has changed, but not which there are.
    void marksChanged();

private:
    struct Slot {
        int node = 0;
        const Part* part = nullptr;
    };

    static int itemOf(const QModelIndex& index) { return index.isValid() ? int(index.internalId()) : -1; }
    int parentOf(int item) const;
    QVariant slotData(const Part& part, int column, int role) const;
    void follow();
    void rebuild();
    const StagedEffect* currentEffect() const;
    QIcon iconOf(int node) const;
    QVariant colorOf(int node) const;
    void editLater(const QString& description, const std::function<void(Project&, const Scene&)>& change);

    Workspace& m_workspace;
    std::shared_ptr<const Scene> m_scene;
    QString m_filter;
    std::vector<Slot> m_slots;
    std::vector<bool> m_holdsSelection;       ///< By node: a selected one lies below it.
    std::vector<std::vector<int>> m_children; ///< By node + 1, so that the top level is the first.
    std::vector<int> m_rows;                  ///< By item; -1 if left out.
};

} // namespace limn
