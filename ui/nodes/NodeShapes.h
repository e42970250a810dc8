#pragma once

#include "core/editing/NodeSession.h"

#include <QFont>
#include <QPainterPath>

// Where everything of a graph is on the canvas, in its own units: pixels at a zoom of 1.

namespace limn {

/// One number, or one swatch, that can be edited where it is.
struct ValueBox {
    QRectF box;
    int component = 0; ///< -1 for a color, a gradient or a texture, which has an editor of its own.
};

/// Its rectangles are relative to the node's corner.
struct NodeShape {
    struct Row {
        int port = 0;
        QString label;
        double y = 0; ///< Of its socket.
        std::vector<ValueBox> values;
    };
    struct Outlet {
        int output = 0;
        QString part; ///< A member or a swizzle of the output, which needs no node of its own.
        QString label;
        shader::Type type;
        double y = 0;
    };

    bool isShown = false;
    /// A parameter or an input that has one reader is a chip beside that port.
    std::optional<std::pair<int, int>> chipOf;
    QPointF corner;
    QSizeF size;
    QString title;
    QString wireName;
    QString group;
    std::vector<Row> rows;
    std::vector<Outlet> outlets;
    int parameter = -1;           ///< Of the subject's effect.
    std::vector<ValueBox> values; ///< The parameter's.
    QStringList lines;            ///< Of code, or of a comment.
    QRectF text;
    QRectF preview;
    QRectF more; ///< Shows or hides the rare ports.

    QRectF box() const { return {corner, size}; }
    const Row* rowOf(int port) const;
};

struct Wire {
    int from = 0;
    int outlet = 0;
    int to = 0;
    int port = 0;
};

/// What is at a point.
struct NodeHit {
    enum class Kind { Nothing, Node, Input, Outlet, Value, More, Frame };

    Kind kind = Kind::Nothing;
    int node = -1;
    int index = -1; ///< The port, or the outlet. For a node, the port whose row it is, if any.
    ValueBox value;
    QString frame;
};

class NodeShapes {
public:
    static constexpr double headerHeight = 24;
    static constexpr double rowHeight = 20;
    static constexpr double previewSide = 96;

    NodeShapes() = default;
    /// Lays out the nodes that have no place yet, and tells the session where they are.
    NodeShapes(NodeSession& session, const QFont& font, bool showsRarePorts, bool showsPreviews);

    std::vector<NodeShape> nodes;
    std::vector<Wire> wires;

    /// Its chips go along.
    void move(int node, const QPointF& corner);
    QPointF inputAt(int node, int port) const;
    QPointF outletAt(int node, int outlet) const;
    QPainterPath pathOf(const Wire& wire) const {
        return wirePath(outletAt(wire.from, wire.outlet), inputAt(wire.to, wire.port));
    }
    static QPainterPath wirePath(const QPointF& from, const QPointF& to);
    /// Of those nodes with their chips, or of all.
    QRectF bounds(const std::vector<int>& some = {}) const;
    /// By title.
    std::map<QString, QRectF> frames() const;
    /// Those that touch the box.
    std::vector<int> nodesIn(const QRectF& box) const;
    std::vector<int> nodesInFrame(const QString& title) const;

    /// `reach` is how far from a socket still counts.
    NodeHit hit(const QPointF& point, double reach) const;
    /// The one that feeds the port, or null.
    const Wire* wireInto(int node, int port) const;
    /// The one that passes nearest the middle of this node, through it, and is not its own. Null if none does.
    const Wire* wireUnder(int node) const;

private:
    class Builder;

    NodeHit hitIn(int node, const QPointF& point) const;

    QStringList m_frames; ///< For each node.
};

/// Of a port, as a parameter's panel would show it.
Parameter parameterLike(const nodes::Port& port);

} // namespace limn
