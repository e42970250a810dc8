#pragma once

#include "core/nodes/Statements.h"

// Edits of what flows where. Each refuses what cannot be done, with the reason.

namespace limn::nodes {

/// Converts the value if it must, and lets operators and overloads follow its type. `part` is a member or a swizzle of
/// it.
void connect(Draft& draft, const Socket& from, Handle node, const QString& port, const QString& part = {});
/// The port goes back to its default. What fed it stays in the graph.
void disconnect(Draft& draft, Handle node, const QString& port);
void setValue(Draft& draft, Handle node, const QString& port, const std::vector<double>& numbers);
/// Gives the port this text, which has a meaning in any statement after `afterStep`.
void setPortText(Draft& draft, Handle node, const QString& port, const QString& text, Handle afterStep = -1);

/// Puts a node that is wired to nothing between a port and what feeds it.
void insertBefore(Draft& draft, Handle inserted, Handle node, const QString& port);
/// With `reconnect`, what each one fed gets its first input instead.
void removeNodes(Draft& draft, const Handles& nodes, bool reconnect);

/// Text for a value of that type in this function: the documented one if that can stand here.
QString defaultText(const Draft& draft, const shader::Type& type, const QString& documented = {});

/// Of an output, or of a member or a swizzle of it.
shader::Type typeOfPart(const NodeGraph& graph, const Socket& socket, const QString& part);
/// Whether it only adapts its one input: a swizzle, or a constructor that widens.
bool isConversion(const GraphNode& node);

} // namespace limn::nodes
