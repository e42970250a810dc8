#pragma once

#include "core/editing/ShaderSubject.h"
#include "core/nodes/Draft.h"

#include <QImage>

namespace limn {

class Workspace;

/// One function of the subject's shader, open as nodes. It follows the text, keeps the last good graph while that is
/// broken, and makes each edit through the shader's `OpenShader`.
class NodeSession : public QObject {
    Q_OBJECT

public:
    /// What is known of a node besides its text. It stays with the node across edits.
    struct State {
        std::optional<QPointF> place; ///< Where it was last shown.
        bool isSelected = false;
        bool isOnModel = false;
        std::optional<bool> onBall;
        QImage preview;
        QString error;
    };

    explicit NodeSession(Workspace& workspace);

    Workspace& workspace() const { return m_workspace; }
    const ShaderSubject& subject() const { return m_subject; }
    void setSubject(const ShaderSubject& subject);
    /// While nothing shows it, it reads nothing.
    void setActive(bool active);

    /// Null while there is no graph. `message` then says why.
    const std::shared_ptr<const nodes::NodeFile>& file() const { return m_file; }
    const nodes::NodeGraph& graph() const { return m_graph; }
    int function() const { return m_function; }
    /// The first error of the text, or why there is no graph.
    const QString& message() const { return m_message; }
    /// Whether the text has moved on from the graph's, and cannot be read.
    bool isBroken() const { return m_isBroken; }
    /// One for each node.
    std::vector<State>& states() { return m_states; }
    const std::vector<State>& states() const { return m_states; }

    /// Of this file, or of another of the effect's.
    void showFunction(const QString& path, const QString& name, int offset = -1);
    std::vector<int> selection() const;
    void select(const std::vector<int>& nodes);

    /// Returns whether it was done. A built-in shader is copied first.
    bool edit(const std::function<void(nodes::Draft&)>& change);
    /// Gives the project a file of its own if the shader is built in or shared, and opens it.
    bool makeEditable();
    void setParameter(const Parameter& parameter, const QJsonValue& value, Gesture gesture);
    /// The last of its edits of the text and of parameters, or else the text's last step.
    void undo();
    void redo();

    /// Shows other numbers in a literal's place, with no compiling after the first call, and no edit.
    void dragValue(int node, int port, const std::vector<double>& numbers);
    /// With `keeps`, the numbers become an edit.
    void endDrag(bool keeps);
    /// Empty while no value is dragged.
    const std::vector<TextEdit>& dragEdits() const { return m_drag.edits; }
    glm::dvec4 draggedNumbers() const;
    /// The literal's numbers, or those that it is being dragged to.
    const std::vector<double>& valueOf(int node, int port) const;

signals:
    /// Another graph, with other nodes in each place.
    void graphChanged();
    /// Another function or file altogether.
    void functionChanged();
    void selectionChanged();
    void valuesChanged();
    void refused(const QString& reason);

private:
    struct Drag {
        int node = -1;
        int port = 0;
        std::vector<double> numbers;
        std::vector<TextEdit> edits;
    };

    void follow(bool readsAgain);
    void read();
    /// Without anchors, nodes are matched by their names.
    void adopt(const std::shared_ptr<const nodes::NodeFile>& file, int function, const QHash<int, int>* anchors);
    void showErrors(const QString& text);
    void previewDrag();
    void step(std::vector<bool>& from, std::vector<bool>& to, bool undoes);

    Workspace& m_workspace;
    ShaderSubject m_subject;
    bool m_isActive = false;
    QString m_effect;
    QString m_path;
    std::weak_ptr<const Effect> m_seenEffect;
    QString m_seenText; ///< Of the open shader.
    std::shared_ptr<const nodes::NodeFile> m_file;
    int m_function = 0;
    nodes::NodeGraph m_graph;
    std::vector<State> m_states;
    QString m_message;
    bool m_isBroken = false;
    bool m_isEditing = false;
    Drag m_drag;
    std::vector<bool> m_done; ///< For each step, whether it is the project's and not the text's.
    std::vector<bool> m_undone;
    Gesture m_lastGesture = 0;
};

} // namespace limn
