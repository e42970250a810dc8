#include "core/nodes/NodeGraph.h"

namespace limn::nodes {

int GraphNode::portNamed(const QString& wanted) const {
    const auto found = std::ranges::find(inputs, wanted, &Port::name);
    return found == inputs.end() ? -1 : int(found - inputs.begin());
}

int NodeGraph::nodeAt(int anchor) const {
    const auto found = std::ranges::find(nodes, anchor, &GraphNode::anchor);
    return anchor < 0 || found == nodes.end() ? -1 : int(found - nodes.begin());
}

int NodeGraph::nodeAround(int offset) const {
    for (int node = 0; node < output(); ++node)
        if (!nodes[node].span.empty() && nodes[node].span.holds({offset, offset}))
            return node;
    for (const Step& step : steps)
        if (step.span.holds({offset, offset}))
            return step.root >= 0 ? step.root : step.value.source.isSet() ? step.value.source.node : output();
    return -1;
}

std::vector<std::pair<int, int>> NodeGraph::readersOf(int node) const {
    std::vector<std::pair<int, int>> readers;
    for (int reader = node + 1; reader < int(nodes.size()); ++reader)
        for (int port = 0; port < int(nodes[reader].inputs.size()); ++port)
            if (nodes[reader].inputs[port].source.node == node)
                readers.emplace_back(reader, port);
    return readers;
}

bool NodeGraph::dependsOn(int node, int other) const {
    std::vector<bool> feeds(nodes.size());
    feeds[node] = true;
    for (int each = node; each > other; --each)
        for (const Port& port : nodes[each].inputs)
            if (feeds[each] && port.source.isSet())
                feeds[port.source.node] = true;
    return feeds[other];
}

bool NodeGraph::isInline(const Port& port) const {
    return port.source.isSet() && !port.span.empty() && nodes[port.source.node].outerSpan == port.span;
}

bool overlap(const QString& first, const QString& second) {
    const auto holds = [](const QString& whole, const QString& part) {
        return part.size() > whole.size() && part[whole.size()] == '.' && part.startsWith(whole);
    };
    return first == second || holds(first, second) || holds(second, first);
}

bool overlap(const QSet<QString>& first, const QSet<QString>& second) {
    return std::ranges::any_of(first, [&](const QString& path) {
        return std::ranges::any_of(second, [&](const QString& other) { return overlap(path, other); });
    });
}

} // namespace limn::nodes
