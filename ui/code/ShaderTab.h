#pragma once

#include "core/editing/ShaderFile.h"
#include "core/editing/Workspace.h"
#include "ui/code/CodeEditor.h"

namespace limn {

/// An editor tied to a shader file. What is typed stands in for the file until it is saved or closed.
class ShaderTab : public CodeEditor {
    Q_OBJECT

public:
    ShaderTab(Workspace& workspace, QString path, ShaderFile file);

    const QString& path() const { return m_path; }
    bool isModified() const { return text() != m_file.text; }
    /// Says why if it fails.
    bool save();
    /// Lets the picture go back to the file.
    void withdraw();

private:
    void publish();
    void followDisk();
    void markErrors();

    Workspace& m_workspace;
    QString m_path;
    ShaderFile m_file; ///< As last read or written.
    QTimer m_pause;
    bool m_asking = false;
};

} // namespace limn
