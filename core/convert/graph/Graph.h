#pragma once

#include "core/convert/Draft.h"

#include <QJsonObject>
#include <QPointF>

namespace limn::convert::graph {

/// An output of a node.
struct Socket {
    int node = 0; ///< Its place in the graph.
    int slot = 0; ///< Unity's id.

    auto operator<=>(const Socket&) const = default;
};

struct Slot {
    int id = 0;
    QString name; ///< As in the code that Unity generates.
    QString type; ///< Such as `Vector2`, `UV` or `DynamicVector`.
    bool isOutput = false;
    std::optional<Socket> wire; ///< What feeds it.
    QJsonObject data;
};

struct GraphNode {
    QString type; ///< Such as `Multiply`.
    QString group;
    QPointF place;
    std::vector<Slot> ports;
    QJsonObject data;
    Source source;

    /// By its id or its name, in which spaces and letter case do not count. Null if there is none.
    const Slot* slot(const QString& key, bool isOutput) const;
};

/// A property, a keyword or a dropdown.
struct Property {
    QString type; ///< Such as `Color` or `Keyword`.
    QString label;
    QString reference; ///< Its name in code and in materials.
    QString guid;
    QString category;
    QJsonObject data;
    Source source;
};

struct StickyNote {
    QString text;
    QPointF place;
};

/// A `.shadergraph` or a `.shadersubgraph` of either format.
struct Graph {
    QString file;
    std::vector<GraphNode> nodes;
    std::vector<Property> properties;
    std::vector<StickyNote> notes;
    /// The master node, a sub-graph's output, or all the blocks as one node. It has the settings of its target too.
    GraphNode output;
    bool isOld = false; ///< It is one JSON object.

    /// The one that a Property, Keyword or Dropdown node stands for.
    const Property& propertyOf(const GraphNode& node) const;
};

Graph readGraph(Draft& draft, const QString& path);

/// The GUID in one of Unity's references to an asset, however deep it lies. Empty if there is none.
QString guidIn(const QJsonValue& reference);

} // namespace limn::convert::graph
