#pragma once

#include "core/nodes/Statements.h"

// Edits that place, frame, group and copy nodes. None changes the image.

namespace limn::nodes {

void moveNodes(Draft& draft, const QHash<Handle, QPointF>& places);
/// Forgets every place, so that all is laid out anew.
void tidy(Draft& draft);
/// An empty title takes them out of their frames.
void setFrame(Draft& draft, const Handles& nodes, const QString& title);
/// Moves the nodes into a new function, and leaves a call of it.
void collapse(Draft& draft, const Handles& nodes, const QString& wantedName);

/// The nodes as statements, after the uniforms that they use. With `keepsWires` they still read the nodes around them,
/// and else those inputs' defaults. It changes the draft.
QString copyNodes(Draft& draft, const Handles& nodes, bool keepsWires);
/// Adds statements, with the uniforms and includes that they need. Their top left corner goes to `place`.
void paste(Draft& draft, const QString& code, const QPointF& place);

} // namespace limn::nodes
