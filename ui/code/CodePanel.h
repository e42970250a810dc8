#pragma once

#include "core/editing/Workspace.h"
#include "ui/code/ShaderTab.h"

class QTabWidget;

namespace limn {

class ConflictBar;
class FindBar;

/// The workspace's open shaders, a tab each.
class CodePanel : public QWidget {
    Q_OBJECT

public:
    explicit CodePanel(Workspace& workspace);

    /// Null, after a message, if the file cannot be edited.
    ShaderTab* open(const QString& path, int line = 0);
    ShaderTab* current() const;
    Workspace& workspace() { return m_workspace; }
    /// Each one is tried, whatever becomes of the others. True if none is left unsaved.
    bool saveAll();
    bool save(const QStringList& paths);
    /// For the menu.
    QList<QAction*> commands() const { return m_commands; }
    QAction* saveAsCommand() const { return m_saveAs; }

signals:
    void opened();
    /// The last tab was closed.
    void emptied();
    void edited();

private:
    QList<ShaderTab*> tabs() const;
    void addCommands(FindBar* findBar);
    ShaderTab* tabOf(const OpenShader* shader) const;
    void addTab(OpenShader* shader);
    void removeTab(OpenShader* shader);
    void closeTab(int index);
    void loadFromDisk();
    void refresh();
    void openOutside();

    Workspace& m_workspace;
    QTabWidget* m_tabs;
    QWidget* m_emptyHint;
    QWidget* m_builtInHint;
    ConflictBar* m_conflictBar = nullptr;
    QList<QAction*> m_commands;
    QAction* m_saveAs = nullptr;
    QList<QAction*> m_needAFile; ///< Those that a built-in shader does not take.
};

} // namespace limn
