#pragma once

#include "core/editing/Recovery.h"
#include "core/editing/ShaderFile.h"
#include "core/editing/Workspace.h"
#include "ui/code/CodeEditor.h"
#include "ui/common/OpenEditor.h"

namespace limn {

/// An editor tied to a shader file. What is typed stands in for the file until it is saved or closed.
class ShaderTab : public CodeEditor, public OpenEditor {
    Q_OBJECT

public:
    ShaderTab(Workspace& workspace, const QString& path, ShaderFile file);

    const QString& path() const { return m_path; }
    bool isModified() const { return text() != m_file.text; }
    UnsavedShader unsaved() const { return {text(), m_basis}; }
    void restore(const UnsavedShader& shader);

    /// Takes in what another program wrote, unless there are edits here.
    void followDisk();
    /// Whether the edits started from another file than the one that was last seen on disk.
    bool isInConflict() const { return isModified() && !m_onDisk.isEmpty() && m_onDisk != m_basis; }
    /// As a step that can be undone.
    bool loadFromDisk(Diagnostics& problems);
    void keepEdits();

    /// From then on the tab is that file's.
    bool write(const QString& path, Diagnostics& problems);
    void commit() override;
    /// Lets the picture go back to the file.
    void withdraw();

signals:
    /// Its text, its file, or how the two stand to each other.
    void stateChanged();

private:
    void attach(const QString& path);
    void publish();
    void markErrors();

    Workspace& m_workspace;
    QString m_path;
    ShaderFile m_file;   ///< As last read or written.
    QByteArray m_onDisk; ///< The file's digest when it was last seen.
    QByteArray m_basis;  ///< Its digest when the edits started.
    QTimer m_pause;
};

} // namespace limn
