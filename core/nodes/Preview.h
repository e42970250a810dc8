#pragma once

#include "core/base/TextEdit.h"
#include "core/effect/Effect.h"
#include "core/nodes/NodeFile.h"
#include "core/nodes/NodeGraph.h"

namespace limn::nodes {

bool hasPreview(const GraphNode& node);
/// For each node, whether it depends on which way the surface faces, and so shows best on a ball.
std::vector<bool> showsOnBall(const NodeGraph& graph);

/// One effect that draws any of the graph's nodes into the tiles of an atlas: see shaders/engine/nodes/preview.glsl.
/// `edits` change the file besides. Null if the file has errors.
std::shared_ptr<const Effect> previewEffect(const NodeFile& file, const NodeGraph& graph,
                                            std::vector<TextEdit> edits = {});

/// While a literal is dragged, this uniform replaces it, so that no step of the drag compiles anything.
inline const QString draggedValue = "limnDragged";
/// The edits that put it in the port's place. None if it cannot be done.
std::vector<TextEdit> editsToDrag(const NodeGraph& graph, const GraphNode& node, const Port& port);

} // namespace limn::nodes
