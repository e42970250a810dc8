#pragma once

#include "ui/nodes/NodeShapes.h"

class QPainter;

namespace limn {

/// What is drawn over the graph itself.
struct NodeMarks {
    const Wire* litWire = nullptr;
    const Wire* liftedWire = nullptr; ///< It is being dragged away, and is left out.
    std::optional<std::pair<int, int>> litPort;
    int onModel = -1;
    QHash<int, QString> probed; ///< By node.
};

QColor colorOfType(const shader::Type& type);

/// The painter is in the canvas's units, and `seen` is the part that shows.
void paintNodes(QPainter& painter, const QRectF& seen, const NodeShapes& shapes, const NodeSession& session,
                const NodeMarks& marks);

} // namespace limn
