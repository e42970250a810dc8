#pragma once

#include "core/nodes/NodeGraph.h"

#include <QRectF>

namespace limn::nodes {

/// What the layout must know of how a node is drawn.
struct NodeBox {
    QSizeF size;        ///< Empty for one that is drawn as a part of the node that it feeds.
    double margin = 0;  ///< Taken up to its left by such nodes.
    double outputY = 0; ///< From its top.
    std::vector<double> inputYs;
    std::optional<QPointF> place; ///< Of its top left corner, if that is settled.
};

/// Gives every box a place. Values flow from left to right, and no new box covers another.
void layOut(const NodeGraph& graph, std::vector<NodeBox>& boxes);

} // namespace limn::nodes
