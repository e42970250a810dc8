#include "ui/nodes/NodeShapes.h"

#include <QLineF>

namespace limn {

const NodeShape::Row* NodeShape::rowOf(int port) const {
    const auto found = std::ranges::find(rows, port, &Row::port);
    return found == rows.end() ? nullptr : &*found;
}

void NodeShapes::move(int node, const QPointF& corner) {
    constexpr double chipGap = 14;
    nodes[node].corner = corner;
    for (NodeShape& chip : nodes)
        if (chip.chipOf && chip.chipOf->first == node)
            chip.corner =
                inputAt(node, chip.chipOf->second) - QPointF(chipGap + chip.size.width(), chip.size.height() / 2);
}

QPointF NodeShapes::inputAt(int node, int port) const {
    const NodeShape::Row* row = nodes[node].rowOf(port);
    return nodes[node].corner + QPointF(0, row ? row->y : headerHeight / 2);
}

QPointF NodeShapes::outletAt(int node, int outlet) const {
    return nodes[node].corner + QPointF(nodes[node].size.width(), nodes[node].outlets[outlet].y);
}

QPainterPath NodeShapes::wirePath(const QPointF& from, const QPointF& to) {
    const double across = to.x() - from.x();
    const QPointF pull(std::max(std::min(std::abs(across) / 2, 160.0), std::min(std::abs(to.y() - from.y()) / 3, 40.0)),
                       0);
    QPainterPath path(from);
    path.cubicTo(from + pull, to - pull, to);
    return path;
}

QRectF NodeShapes::bounds(const std::vector<int>& some) const {
    QRectF all;
    for (int node = 0; node < int(nodes.size()); ++node) {
        const int owner = nodes[node].chipOf.value_or(std::pair(node, 0)).first;
        if (nodes[node].isShown &&
            (some.empty() || std::ranges::count(some, owner) + std::ranges::count(some, node) > 0))
            all |= nodes[node].box();
    }
    return all;
}

std::vector<int> NodeShapes::nodesIn(const QRectF& box) const {
    std::vector<int> found;
    for (int node = 0; node < int(nodes.size()); ++node)
        if (nodes[node].isShown && box.intersects(nodes[node].box()))
            found.push_back(node);
    return found;
}

std::vector<int> NodeShapes::nodesInFrame(const QString& title) const {
    std::vector<int> found;
    for (int node = 0; node < int(nodes.size()); ++node)
        if (m_frames[node] == title && nodes[node].isShown)
            found.push_back(node);
    return found;
}

std::map<QString, QRectF> NodeShapes::frames() const {
    std::map<QString, QRectF> found;
    for (const QString& title : m_frames)
        if (!title.isEmpty() && !found.contains(title))
            found[title] = bounds(nodesInFrame(title)).adjusted(-14, -14 - headerHeight, 14, 14);
    return found;
}

NodeHit NodeShapes::hitIn(int node, const QPointF& point) const {
    using Kind = NodeHit::Kind;
    const NodeShape& shape = nodes[node];
    const QPointF local = point - shape.corner;
    for (const ValueBox& value : shape.values)
        if (value.box.contains(local))
            return {Kind::Value, node, -1, value};
    for (const NodeShape::Row& row : shape.rows) {
        for (const ValueBox& value : row.values)
            if (value.box.contains(local))
                return {Kind::Value, node, row.port, value};
        if (std::abs(local.y() - row.y) <= rowHeight / 2)
            return {Kind::Node, node, row.port};
    }
    return {shape.more.contains(local) ? Kind::More : Kind::Node, node};
}

NodeHit NodeShapes::hit(const QPointF& point, double reach) const {
    using Kind = NodeHit::Kind;
    NodeHit nearest;
    double least = reach;
    const auto consider = [&](const QPointF& socket, const NodeHit& candidate) {
        if (const double distance = QLineF(socket, point).length(); distance < least)
            std::tie(least, nearest) = std::tie(distance, candidate);
    };
    for (int node = int(nodes.size()) - 1; node >= 0; --node) {
        const NodeShape& shape = nodes[node];
        if (!shape.isShown || !shape.box().adjusted(-reach, 0, reach, 0).contains(point))
            continue;
        for (const NodeShape::Row& row : shape.rows)
            consider(inputAt(node, row.port), {Kind::Input, node, row.port});
        for (int outlet = 0; outlet < int(shape.outlets.size()); ++outlet)
            consider(outletAt(node, outlet), {Kind::Outlet, node, outlet});
        if (nearest.kind == Kind::Nothing && shape.box().contains(point))
            return hitIn(node, point);
    }
    for (const auto& [title, box] : nearest.kind == Kind::Nothing ? frames() : std::map<QString, QRectF>())
        if (QRectF(box.topLeft(), QSizeF(box.width(), headerHeight)).contains(point))
            return {.kind = Kind::Frame, .frame = title};
    return nearest;
}

const Wire* NodeShapes::wireInto(int node, int port) const {
    const auto found =
        std::ranges::find_if(wires, [&](const Wire& wire) { return wire.to == node && wire.port == port; });
    return found == wires.end() ? nullptr : &*found;
}

const Wire* NodeShapes::wireUnder(int node) const {
    constexpr int steps = 24;
    const QRectF box = nodes[node].box();
    const Wire* nearest = nullptr;
    double least = std::numeric_limits<double>::max();
    for (const Wire& wire : wires) {
        if (wire.from == node || wire.to == node || nodes[wire.from].chipOf)
            continue;
        const QPainterPath path = pathOf(wire);
        for (int step = 1; step < steps && path.controlPointRect().adjusted(0, -1, 0, 1).intersects(box); ++step) {
            const QPointF point = path.pointAtPercent(double(step) / steps);
            if (const double distance = QLineF(point, box.center()).length(); box.contains(point) && distance < least)
                std::tie(least, nearest) = std::pair(distance, &wire);
        }
    }
    return nearest;
}

} // namespace limn
