#pragma once

#include "core/nodes/Catalog.h"
#include "core/nodes/Statements.h"

// Edits that bring new nodes, parameters or functions.

namespace limn::nodes {

/// With its `#include`, and a new parameter for each texture that it takes. `fed`, or that part of it, goes into its
/// first fitting input.
Handle addNode(Draft& draft, const NodeType& type, const QPointF& place, const Socket& fed = {},
               const QString& part = {});
/// A new texture parameter, named after an image, and a node that reads it. Returns the parameter's name.
QString addTextureNode(Draft& draft, const QString& imageName, const QPointF& place);
/// Turns a port's literal into a uniform. Returns that one's name.
QString promote(Draft& draft, Handle node, const QString& port, const QString& wantedName = {});
/// Declares `uniform <declaration>; // <comment>` where the function can use it.
void addUniform(Draft& draft, const QString& declaration, const QString& comment);
/// Unless the file has it.
void addInclude(Draft& draft, const QString& include);

void setCode(Draft& draft, Handle node, const QString& code);
/// Adds the key `vertex` or `light` to the pragmas that name this function, and a new function for it. Returns its
/// name.
QString addFunction(Draft& draft, const QString& key);

} // namespace limn::nodes
