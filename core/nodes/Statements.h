#pragma once

#include "core/nodes/Draft.h"

// Changes of a function's text that leave its graph as it is.

namespace limn::nodes {

using Handle = Draft::Handle;
using Handles = std::vector<Handle>;

/// Gives each of these steps a statement and lines of its own. All else here relies on that, and sees to it.
void isolate(Draft& draft, const std::vector<int>& steps);
/// The step's whole lines, with the last one's end.
Span linesOf(const Draft& draft, const Step& step);
/// Where the comment lines straight above that offset's line begin.
int startWithComments(const QString& text, int offset);
/// Before the function, and the pragmas and comments straight above it.
int startOfDefinition(const Draft& draft);
QString indentOf(const Draft& draft);

/// Adds a statement before a step, or at the body's end for one past the last. Returns its step.
int insertStatement(Draft& draft, int before, const QString& statement);
/// Where a statement that reads nothing of the body goes: before the first that hands anything to the caller.
int placeForNewSteps(const NodeGraph& graph);

/// A user's words in camel case, with only the letters that GLSL allows.
QString identifierFrom(const QString& words, const QString& otherwise);
/// A name like the wanted one that means nothing yet. `taken` are those about to be given.
QString freeName(const Draft& draft, const QString& wanted, const QSet<QString>& taken = {});

/// Makes each node the whole value of a statement. With `asLocals`, that is a declaration that nothing assigns to
/// again.
void extract(Draft& draft, const Handles& nodes, bool asLocals);
/// Text that means this output in any statement after the returned step, which is -1 if any place will do.
std::pair<QString, Handle> referenceTo(Draft& draft, const Socket& socket);
/// Moves as few statements as it can, so that one step comes before the other.
void putBefore(Draft& draft, Handle firstStep, Handle secondStep);

/// Writes `@name(arguments)` in the comment that ends each node's line, or takes it out where they are empty.
void setHints(Draft& draft, const QString& name, const QHash<Handle, QString>& arguments);

} // namespace limn::nodes
