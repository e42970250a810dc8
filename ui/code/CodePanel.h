#pragma once

#include "ui/code/ShaderSaving.h"

class QTabWidget;

namespace limn {

class ConflictBar;
class FindBar;

/// The open shaders, a tab each.
class CodePanel : public QWidget {
    Q_OBJECT

public:
    explicit CodePanel(Workspace& workspace);

    /// Null, after a message, if the file cannot be edited.
    ShaderTab* open(const QString& path, int line = 0);
    /// Opens a tab with this text, even if its file can no longer be read.
    void restore(const QString& path, const UnsavedShader& shader);
    ShaderTab* current() const;
    /// Null if that file is not open.
    ShaderTab* tabOf(const QString& path) const;
    Workspace& workspace() { return m_workspace; }
    /// By path.
    QMap<QString, UnsavedShader> unsaved() const;
    /// Each one is tried, whatever becomes of the others. True if none is left unsaved.
    bool saveAll() { return save(unsaved().keys()); }
    bool save(const QStringList& paths);
    /// Closes every tab without asking.
    void discardAll();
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
    ShaderTab* addTab(const QString& path, const ShaderFile& file);
    void closeTab(int index);
    /// Closes it without asking.
    void discard(ShaderTab* tab);
    void loadFromDisk();
    void refresh();
    void openOutside();

    Workspace& m_workspace;
    ShaderSaving m_saving;
    QTabWidget* m_tabs;
    QWidget* m_emptyHint;
    QWidget* m_builtInHint;
    ConflictBar* m_conflictBar = nullptr;
    QList<QAction*> m_commands;
    QAction* m_saveAs = nullptr;
    QList<QAction*> m_needAFile; ///< Those that a built-in shader does not take.
};

} // namespace limn
