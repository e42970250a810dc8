#pragma once

#include "ui/panels/OutlinerModel.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QTreeView;

namespace limn {

/// The node tree, with search, in step with the selection.
class Outliner : public QWidget {
    Q_OBJECT

public:
    explicit Outliner(Workspace& workspace);

    /// Starts editing the name of the first selected object.
    void rename();

signals:
    /// `node` is the one under the pointer, or -1.
    void contextMenuWanted(const QPoint& onScreen, int node);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void sizeColumns();
    void restoreAfterReset();
    void fitIndentation();
    void showSelection();
    QModelIndex rowToReveal(const QModelIndex& selected) const;
    void takeSelection();

    Workspace& m_workspace;
    OutlinerModel* m_model;
    QLineEdit* m_search;
    QTreeView* m_tree;
    QTimer m_refit; ///< One fit after many rows have opened.
    QStringList m_shownSelection;
    QHash<QString, bool> m_expanded; ///< By path, as the user left them.
    bool m_following = false;        ///< The tree is being changed by code, and not by the user.
};

} // namespace limn
