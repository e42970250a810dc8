#pragma once

#include "core/convert/graph/CustomFunction.h"

#include <set>

namespace limn::convert::graph {

/// What the functions of one conversion have in common while they are written.
struct Callees {
    QHash<QString, Callee> written; ///< By all that went into each.
    QStringList open;               ///< The sub-graphs that are being written.
    int depth = 0;                  ///< Of nodes that wait for another.
    int nodes = 0;
};

/// Writes the statements of one function: one for each output of a node that the function needs.
class FunctionWriter {
public:
    /// What a caller gives a sub-graph's property.
    struct Argument {
        Value value;
        bool isWired = false;
    };
    using Arguments = QHash<QString, Argument>; ///< By the properties' GUIDs.

    /// `context` is `f` or `v`. The main graph has no arguments.
    FunctionWriter(Globals& globals, Callees& callees, const Graph& graph, QString context,
                   std::optional<Arguments> arguments = {});

    /// The text with the node's inputs and fields in place of `$Name` and `{Field}`.
    QString filled(const QString& form, const GraphNode& node, const Type& dynamic = {});
    /// The whole function. `ending` follows the nodes' statements.
    Lines finish(const QString& signature, const QStringList& ending);

private:
    struct Statement {
        QString code;
        QPointF place;
        const GraphNode* node;
        QString note;
    };

    Value valueAt(const Socket& socket);
    Value outputOf(const GraphNode& node, const Slot& output);
    Value inputOf(const GraphNode& node, const Slot& input, const Type& dynamic, bool keepsScalar = false);
    Type dynamicTypeOf(const GraphNode& node);
    Facts factsFor(const GraphNode& node, const Type& dynamic);
    Value declare(const GraphNode& node, const QString& words, const QString& type, const QString& code,
                  const Type& as);
    Value byRules(const GraphNode& node, const QString& key, const Slot* output);
    Value ofProperty(const GraphNode& node);
    Value ofChoice(const GraphNode& node);
    Value ofSwizzle(const GraphNode& node);
    Value ofCall(const GraphNode& node, const Slot& output);
    /// Each adds the operands of the call.
    const Callee& hlslOf(const GraphNode& node, QStringList& operands);
    const Callee& subGraphOf(const GraphNode& node, QStringList& operands);
    Argument argumentFor(const GraphNode& node, const Property& property);
    Callee writeSubGraph(const Graph& inner, Arguments arguments, const std::set<int>& outputs);

    Globals& m_globals;
    Callees& m_callees;
    const Graph& m_graph;
    QString m_context;
    std::optional<Arguments> m_arguments;
    std::vector<Statement> m_statements;
    std::map<std::pair<const GraphNode*, QString>, Value> m_values; ///< By node and output.
    std::map<const GraphNode*, std::pair<Callee, QString>> m_calls; ///< Each with the variable that holds its result.
    std::set<Socket> m_waiting;
};

} // namespace limn::convert::graph
