#pragma once

#include "core/editing/ShaderSubject.h"
#include "ui/code/CodePanel.h"

class QMenu;

namespace limn {

/// The commands on a shader's file and values, which effects and materials share.
class ShaderActions : public QObject {
    Q_OBJECT

public:
    using Subject = ShaderSubject;

    ShaderActions(Workspace& workspace, CodePanel& code) : QObject(&code), m_workspace(workspace), m_code(code) {}

    /// Returns the first that it adds, which opens the code.
    QAction* addTo(QMenu* menu, const Subject& subject);
    /// Asks for a file, fills it from a file of shaders/templates and opens it. Empty if canceled.
    QString createFromTemplate(const QString& name);

signals:
    void nodesWanted(const ShaderSubject& subject);

private:
    QString copyTo(const QString& source, bool alwaysAsk);
    void editCopy(const Subject& subject);
    void saveDefaults(const Subject& subject);
    void pasteValues(const Subject& subject);

    Workspace& m_workspace;
    CodePanel& m_code;
};

} // namespace limn
