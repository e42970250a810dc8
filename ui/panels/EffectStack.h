#pragma once

#include "core/editing/Workspace.h"

#include <QListWidget>

namespace limn {

/// The project's effects in their order, to choose, switch, rename and drag.
class EffectStack : public QListWidget {
    Q_OBJECT

public:
    explicit EffectStack(Workspace& workspace);

    void rename();
    QSize sizeHint() const override;

protected:
    void dropEvent(QDropEvent* event) override;

private:
    void refresh();
    void applyItem(QListWidgetItem* item);

    Workspace& m_workspace;
};

} // namespace limn
