#pragma once

#include "core/nodes/Adding.h"
#include "core/nodes/Arranging.h"
#include "core/nodes/GraphReader.h"
#include "core/nodes/Wiring.h"

namespace limn::test {

/// A file that is edited as nodes, and never saved.
struct NodeCase {
    explicit NodeCase(const QString& text, const QString& path = "/nowhere/main.glsl")
        : file(std::make_shared<const nodes::NodeFile>(path, path, [=](const QString& wanted, Diagnostics& problems) {
              return wanted == path ? text : readShaderText(wanted, problems);
          })) {
        show(file->mainFunction());
    }

    void show(int index) {
        function = index;
        graph = nodes::graphOf(*file, function);
    }
    /// Returns the refusal, if any.
    QString edit(const std::function<void(nodes::Draft&)>& change) {
        last = nodes::Draft::run(file, function, change);
        if (last.refusal.isEmpty()) {
            file = last.file;
            show(last.function);
        }
        return last.refusal;
    }

    std::shared_ptr<const nodes::NodeFile> file;
    int function = 0;
    nodes::NodeGraph graph;
    nodes::GraphEdit last;
};

/// What flows into a port, written out as calls.
inline QString meaningOf(const nodes::NodeGraph& graph, const nodes::Port& port, int depth = 8) {
    QStringList parts;
    for (const double number : port.value)
        parts << QString::number(number);
    if (!port.source.isSet() || depth == 0)
        return parts.join(' ');
    const nodes::GraphNode& node = graph.nodes[port.source.node];
    for (const nodes::Port& input : node.inputs)
        parts << meaningOf(graph, input, depth - 1);
    return parts.isEmpty() ? node.name : node.name + '(' + parts.join(", ") + ')';
}

} // namespace limn::test
