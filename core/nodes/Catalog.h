#pragma once

#include "core/effect/FunctionHelp.h"
#include "core/nodes/NodeFile.h"
#include "core/nodes/NodeGraph.h"

namespace limn::nodes {

/// Something that can be added to a graph.
struct NodeType {
    QString title;
    FunctionHelp help;
    shader::FunctionRef function; ///< Its arguments and its result. Null for a variable.
    /// Its text, in which the names of the function's parameters stand for their values. Empty for a plain call.
    QString text;
    shader::Type result;
    QString include; ///< That the file needs for it.
    QString valueName;
};

/// All that the graph's function can use, or could after an `#include` of Limn's.
std::vector<NodeType> nodeTypesFor(const NodeFile& file, const NodeGraph& graph);
/// A node for each member of a struct. Nothing for another type.
std::vector<NodeType> membersOf(const shader::Type& type);

/// What a search is for, besides its words.
struct Wanted {
    std::optional<shader::Type> taking;
    std::optional<shader::Type> giving;
};
/// The places of those that match, the best first.
std::vector<int> search(const std::vector<NodeType>& types, const QString& words, const Wanted& wanted = {});

/// The input that a value of that type should go into, or -1.
int bestInput(const std::vector<shader::Type>& inputs, const shader::Type& type, const QStringList& names = {});

QString titleOf(const GraphNode& node);
/// Of the node's function or operator.
FunctionHelp helpOf(const GraphNode& node);
/// What a person would call a variable that holds the node's value.
QString nameForValueOf(const NodeGraph& graph, int node);

} // namespace limn::nodes
