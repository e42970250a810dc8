#include "core/nodes/GraphJson.h"

#include "core/nodes/GraphReader.h"

#include <QJsonArray>

namespace limn::nodes {
namespace {

QString kindName(GraphNode::Kind kind) {
    static const QStringList names{"parameter", "input",    "constant", "operator", "operator",
                                   "operator",  "operator", "call",     "code",     "output"};
    return names[int(kind)];
}

QJsonObject toJson(const GraphNode& node, int id, const QString& text) {
    QJsonObject json{{"id", id},
                     {"kind", kindName(node.kind)},
                     {"name", (node.kind == GraphNode::Kind::Member ? "." : "") + node.name}};
    if (node.kind == GraphNode::Kind::Code)
        json["code"] = text.mid(node.span.start, node.span.length());
    else if (!node.outputs.empty())
        json["type"] = node.type().name();
    if (node.place)
        json["place"] = QJsonArray{node.place->x(), node.place->y()};
    QJsonObject values;
    for (const Port& port : node.inputs)
        if (!port.value.empty() && !port.span.empty())
            values[port.name] = QJsonArray::fromVariantList({port.value.begin(), port.value.end()});
    if (!values.isEmpty())
        json["values"] = values;
    return json;
}

} // namespace

QJsonObject toJson(const NodeFile& file) {
    QJsonArray functions;
    for (int function = 0; function < int(file.functions().size()); ++function) {
        const NodeGraph graph = graphOf(file, function);
        QJsonArray nodes;
        QJsonArray links;
        for (const GraphNode& node : graph.nodes) {
            const int id = int(nodes.size()) + 1;
            nodes << toJson(node, id, file.text());
            for (const Port& port : node.inputs)
                if (port.source.isSet())
                    links << QJsonObject{{"from", port.source.node + 1}, {"to", id}, {"port", port.name}};
        }
        functions << QJsonObject{{"name", graph.function->name}, {"nodes", nodes}, {"links", links}};
    }
    return {{"functions", functions}};
}

} // namespace limn::nodes
