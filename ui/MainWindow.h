#pragma once

#include "core/editing/Playback.h"
#include "core/editing/Workspace.h"

#include <QMainWindow>

namespace limn {

class CameraPanel;
class CodePanel;
class ProbeSession;
class ProjectFiles;
class TimelineBar;
class TimelinePanel;
class Viewport;
struct EditorParts;

/// Lays the panels out around the viewport, and connects them. The workspace must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Once it shows, it offers any unsaved work of an earlier run, or opens the files, or else the demo scene.
    MainWindow(Workspace& workspace, const QStringList& files);
    ~MainWindow() override;

    Viewport& viewport() { return *m_viewport; }

signals:
    void started();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area,
                         QDockWidget* beside = nullptr);
    void addSidePanels(const EditorParts& parts, QMenu* effectsMenu, CameraPanel* cameras);
    void addBottomPanels();
    void addTimeline(TimelinePanel* panel, TimelineBar* bar);
    ProbeSession& addProbe(QMenu* viewMenu, QDockWidget* beside);
    void addNodes(const EditorParts& parts, ProbeSession& probe, QAction* beforeMenu);
    void restoreLayout();
    void start(const QStringList& files);
    void refreshTitle();

    Workspace& m_workspace;
    Playback m_playback;
    Viewport* m_viewport;
    CodePanel* m_code;
    ProjectFiles* m_files;
    QMenu* m_panelsMenu;
};

} // namespace limn
