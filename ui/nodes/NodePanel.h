#pragma once

#include "ui/nodes/NodePreviews.h"

#include <QPointer>

class QComboBox;
class QLabel;
class QMenu;

namespace limn {

class CodePanel;
class NodeCommands;
class NodeProbe;
class ProbeSession;
class ShaderTab;

/// The node editor. It shows the shader of the selection's material or of the current effect, and shares its selection
/// with the Code panel.
class NodePanel : public QWidget {
    Q_OBJECT

public:
    NodePanel(Workspace& workspace, CodePanel& code, ProbeSession& probe);
    ~NodePanel() override;

    NodeSession& session() { return m_session; }
    NodeCanvas& canvas() { return *m_canvas; }
    const NodePreviews& previews() const { return *m_previews; }
    QMenu* menu() const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeBar();
    void refresh();
    void say(const QString& text, bool isProblem);
    void followTab();
    void selectInCode();
    void selectFromCode();

    CodePanel& m_code;
    NodeSession m_session;
    NodeCanvas* m_canvas;
    NodeCommands* m_commands;
    NodeProbe* m_probe;
    std::unique_ptr<NodePreviews> m_previews;
    QLabel* m_title;
    QComboBox* m_functions;
    QLabel* m_message;
    QPointer<ShaderTab> m_tab;
    QMetaObject::Connection m_cursorMoves;
};

} // namespace limn
