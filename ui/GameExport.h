#pragma once

#include "core/editing/Workspace.h"
#include "core/export/Export.h"

class QMenu;

namespace limn {

/// The commands that export the project to an engine, and that do so again on each save.
class GameExport : public QObject {
    Q_OBJECT

public:
    GameExport(Workspace& workspace, QMenu* menu, QWidget* window);

signals:
    void said(const QString& message);

private:
    /// It holds paths of this machine, so the settings keep it, and not the project.
    struct Destination {
        ExportTarget target = ExportTarget::Threejs;
        QString path;
        bool onSave = false;
    };
    struct Prepared {
        ExportFiles files;
        Diagnostics problems;
    };

    void chooseAndExport(ExportTarget target);
    void exportAfterSave();
    /// Calls `done` unless a later export begins first.
    void prepare(ExportTarget target, const std::function<void(const Prepared&)>& done);
    /// False if it failed.
    bool write(const Prepared& prepared, const Destination& to);
    void remember() const;
    void recall();

    Workspace& m_workspace;
    QWidget* m_window;
    Destination m_last;
    int m_begun = 0;
};

} // namespace limn
