#pragma once

#include "core/base/TextEdit.h"
#include "core/nodes/NodeFile.h"
#include "core/nodes/NodeGraph.h"

namespace limn::nodes {

/// What a graph edit comes to.
struct GraphEdit {
    QString refusal; ///< Why it cannot be done, or empty.
    std::vector<TextEdit> edits;
    std::shared_ptr<const NodeFile> file; ///< With the edits.
    int function = 0;
    QHash<int, int> anchors; ///< Of the nodes that remain: from the old text's to the new one's.
    std::vector<int> made;   ///< The anchors of the nodes that the user asked for.
};

/// Ends an edit from any depth. Only `Draft::run` catches it.
struct Refusal {
    QString reason;
};

/// A file's text while one graph edit is made, in several small steps. The graph is read again after each, so what
/// must outlast a step is held by a handle, which follows its character wherever that is moved.
class Draft {
public:
    using Handle = int;
    /// New text, or with a span a part of the present text.
    struct Piece {
        Piece(const QString& text) : text(text) {}
        Piece(const char* text) : text(text) {}
        Piece(const Span& moved) : moved(moved) {}

        QString text;
        Span moved;
    };
    struct Splice {
        Span span;
        std::vector<Piece> pieces;
    };

    /// Refused unless the result has no errors.
    static GraphEdit run(const std::shared_ptr<const NodeFile>& file, int function,
                         const std::function<void(Draft&)>& edit);

    const NodeFile& file() const { return *m_file; }
    const shader::FileSyntax& syntax() const { return m_syntax; }
    const QString& text() const { return m_syntax.text; }
    QString textOf(const Span& span) const { return text().mid(span.start, span.length()); }
    const NodeGraph& graph() const { return m_graph; }

    /// -1 for a node that is spelled nowhere.
    Handle handleOf(int node) const;
    Handle handleOfStep(int step) const { return m_tags[m_graph.steps[step].anchor]; }
    /// -1 if it is gone.
    int find(Handle handle) const { return m_nodes.value(handle, -1); }
    /// These refuse the edit if it is gone.
    const GraphNode& node(Handle handle) const;
    const Port& port(Handle handle, const QString& name) const;
    int step(Handle handle) const;

    /// The spans are of the present text, and none overlaps another.
    void apply(std::vector<Splice> splices);
    /// The user will find this node selected.
    void announce(Handle handle) { m_made.push_back(handle); }

private:
    Draft(const std::shared_ptr<const NodeFile>& file, int function);

    void readGraph();
    int offsetOf(Handle handle) const;
    void readFile();
    GraphEdit finish();

    std::shared_ptr<const NodeFile> m_file;
    int m_function;
    shader::FileSyntax m_syntax;
    NodeGraph m_graph;
    std::vector<Handle> m_tags;    ///< For each character: its first offset, or for a new one a number past those.
    std::vector<bool> m_isInPlace; ///< For each character: neither new nor moved.
    int m_firstLength;
    Handle m_nextTag;
    QHash<Handle, int> m_nodes;
    std::vector<Handle> m_made;
};

} // namespace limn::nodes
