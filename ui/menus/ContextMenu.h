#pragma once

#include "core/editing/Workspace.h"

#include <QMenu>

namespace limn {

/// What a right click offers in the viewport and the outliner.
class ContextMenu : public QMenu {
public:
    ContextMenu(Workspace& workspace, QMenu* add, const QMenu& object, QWidget* window);

    /// `node` is the one under the pointer, or -1.
    void showFor(const QPoint& onScreen, int node);

private:
    Workspace& m_workspace;
    QMenu* m_effects;
};

} // namespace limn
