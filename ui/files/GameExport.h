#pragma once

#include "core/editing/Workspace.h"
#include "core/export/Export.h"
#include "ui/files/BakeDrawing.h"

#include <QUuid>

#include <deque>

class QMenu;

namespace limn {

class Viewport;

/// The commands that export the project to an engine, and that do so again on each save.
class GameExport : public QObject {
    Q_OBJECT

public:
    GameExport(Workspace& workspace, Viewport& viewport, QMenu* menu, QWidget* window);

    /// If Export on Save is on.
    void exportAfterSave();
    /// Returns when every export that was asked for has ended.
    void finish();

signals:
    void said(const QString& message);

private:
    /// Where a project was last exported. It holds paths of this machine, so the settings keep it, and not the project.
    struct Destination {
        QString project;
        ExportTarget target = ExportTarget::Threejs;
        QString path;
        bool onSave = false;
        BakeOptions bake; ///< Only its size and time.
        QString untitledId = QUuid::createUuid().toString();

        void remember() const;
    };
    struct Job {
        ExportTarget target;
        QString path;
        /// Of the project that asked, which may have been closed since. Null for an export that a save began.
        std::shared_ptr<Destination> destination;
        ExportSource source;
        ExportOwner owner;
        ExportFiles files;
        Diagnostics problems;
    };

    /// The material of the first selected surface.
    std::optional<int> selectedMaterial() const;
    void chooseAndExport(ExportTarget target, std::optional<int> tiledMaterial = {});
    void enqueue(ExportTarget target, const QString& path, const BakeOptions& bake,
                 const std::shared_ptr<Destination>& destination);
    void prepareToBake(ExportSource& source);
    void startNext();
    void write(const Job& job);
    void recall();

    Workspace& m_workspace;
    Viewport& m_viewport;
    BakeDrawing m_drawing;
    QWidget* m_window;
    std::shared_ptr<Destination> m_last;
    /// The first is under way. One at a time, so that an older state never replaces a newer one.
    std::deque<std::shared_ptr<Job>> m_jobs;
};

} // namespace limn
