#include "core/base/Names.h"
#include "core/effect/Hints.h"
#include "core/nodes/Catalog.h"
#include "core/nodes/Layout.h"
#include "core/nodes/Preview.h"
#include "core/nodes/Wiring.h"
#include "ui/nodes/NodeShapes.h"

#include <QFontMetricsF>

namespace limn {
namespace {

using namespace nodes;
using Kind = GraphNode::Kind;

constexpr double nodeWidth = 156;
constexpr double codeWidth = 280;
constexpr double padding = 9;
constexpr double numberWidth = 54;

/// Side by side, from `left` to `right`.
std::vector<ValueBox> boxesFor(int components, double left, double right, double middle) {
    std::vector<ValueBox> boxes;
    const double width = (right - left + 2) / std::max(components, 1);
    for (int index = 0; index < std::max(components, 1); ++index)
        boxes.push_back({{left + index * width, middle - 8, width - 2, 16}, components == 0 ? -1 : index});
    return boxes;
}

bool hasOwnEditor(const Parameter& parameter) {
    return parameter.meaning == Parameter::Meaning::Color || parameter.type == Parameter::Type::Texture ||
           !parameter.choices.isEmpty();
}

} // namespace

Parameter parameterLike(const Port& port) {
    Parameter parameter{.name = port.name, .label = asLabel(port.name), .tooltip = withoutHints(port.comment)};
    const auto named = parameterTypeNames().indexOf(port.type.name());
    parameter.type = named >= 0 ? Parameter::Type(named) : Parameter::Type(std::clamp(port.type.rows, 1, 4) - 1);
    if (hintIn(port.comment, "color") && port.type.rows > 2)
        parameter.meaning = Parameter::Meaning::Color;
    if (const QStringList ends = hintIn(port.comment, "range").value_or(QString()).split(',');
        ends.size() > 1 && ends[0].toDouble() < ends[1].toDouble())
        parameter.range = {ends[0].toDouble(), ends[1].toDouble()};
    parameter.exceedsWhite = port.name == "emission";
    return parameter;
}

/// Decides which nodes are drawn and as what, and measures them.
class NodeShapes::Builder {
public:
    Builder(NodeShapes& shapes, NodeSession& session, const QFont& font)
        : m_shapes(shapes), m_session(session), m_graph(session.graph()), m_metrics(font),
          m_look(session.subject().look()), m_readers(m_graph.nodes.size()) {
        for (int node = 0; node <= m_graph.output(); ++node)
            for (int port = 0; port < int(m_graph.nodes[node].inputs.size()); ++port)
                if (const Socket& source = m_graph.nodes[node].inputs[port].source; source.isSet())
                    m_readers[source.node].emplace_back(node, port);
    }

    void run(bool showsRarePorts, bool showsPreviews) {
        m_shapes.nodes.resize(m_graph.nodes.size());
        for (int node = 0; node <= m_graph.output(); ++node) {
            m_shapes.m_frames << m_graph.nodes[node].frame;
            if (!isFolded(node))
                describe(node);
        }
        for (int node = 0; node <= m_graph.output(); ++node)
            if (m_shapes.nodes[node].isShown)
                addRows(node, showsRarePorts);
        for (int node = 0; node <= m_graph.output(); ++node)
            if (m_shapes.nodes[node].isShown)
                m_graph.nodes[node].isLeaf() ? measurePill(node) : measure(node, showsPreviews);
        place();
    }

private:
    /// It has no statement or place of its own.
    bool isPartOfItsReader(int node) const {
        const GraphNode& each = m_graph.nodes[node];
        return m_readers[node].size() == 1 && !each.place && each.frame.isEmpty() &&
               !(each.isRoot && m_graph.steps[each.step].kind == Step::Kind::Declaration);
    }

    /// A conversion is drawn as the wire itself, and a member as an outlet of its source.
    bool isFolded(int node) const {
        const GraphNode& each = m_graph.nodes[node];
        return (isConversion(each) || each.kind == Kind::Member) && each.inputs[0].source.isSet() &&
               isPartOfItsReader(node);
    }

    void describe(int node) {
        const GraphNode& each = m_graph.nodes[node];
        NodeShape& shape = m_shapes.nodes[node];
        shape.isShown = true;
        shape.title = (each.kind == Kind::Member ? "." : "") + titleOf(each);
        shape.group = each.kind == Kind::Call || each.kind == Kind::Operator ? helpOf(each).group : QString();
        if (each.kind == Kind::Parameter && m_look.effect)
            shape.parameter = m_look.effect->parameterIndex(each.name);
        if (each.isRoot && m_graph.steps[each.step].kind == Step::Kind::Declaration)
            shape.wireName = m_graph.steps[each.step].target;
        for (int output = 0; output < int(each.outputs.size()); ++output)
            shape.outlets.push_back({output,
                                     {},
                                     each.kind == Kind::Code ? each.outputs[output].name : QString(),
                                     each.outputs[output].type});
        constexpr size_t mostMembersShown = 8;
        if (const shader::Type type = each.type();
            each.kind == Kind::Call && type.isStruct() && type.structure->fields.size() <= mostMembersShown)
            for (const shader::VariableRef& field : type.structure->fields)
                shape.outlets.push_back({0, field->name, asLabel(field->name), field->type});
    }

    void addWire(int node, int port) {
        Socket source = m_graph.nodes[node].inputs[port].source;
        QStringList parts;
        shader::Type type;
        for (; isFolded(source.node); source = m_graph.nodes[source.node].inputs[0].source) {
            const GraphNode& folded = m_graph.nodes[source.node];
            if (folded.kind != Kind::Member)
                continue;
            type = parts.isEmpty() ? folded.type() : type;
            parts.prepend(folded.name);
        }
        NodeShape& from = m_shapes.nodes[source.node];
        const QString part = parts.join('.');
        if (m_graph.nodes[source.node].isLeaf() && isPartOfItsReader(source.node)) {
            from.chipOf = {node, port};
            from.title += part.isEmpty() ? QString() : '.' + part;
            from.outlets[0] = {0, part, {}, part.isEmpty() ? from.outlets[0].type : type};
        }
        const auto isIt = [&](const NodeShape::Outlet& outlet) {
            return outlet.output == source.output && outlet.part == part;
        };
        const int outlet = int(std::ranges::find_if(from.outlets, isIt) - from.outlets.begin());
        if (outlet == int(from.outlets.size()))
            from.outlets.push_back({source.output, part, part.size() > 4 ? asLabel(part) : part, type});
        m_shapes.wires.push_back({source.node, outlet, node, port});
    }

    void addRows(int node, bool showsRarePorts) {
        const GraphNode& each = m_graph.nodes[node];
        NodeShape& shape = m_shapes.nodes[node];
        for (int port = 0; port < int(each.inputs.size()); ++port) {
            const Port& input = each.inputs[port];
            // Nearly every call takes the fragment as it is, which says nothing.
            const bool isPlainPoint = input.source.isSet() && input.type.isStruct() &&
                                      m_graph.nodes[input.source.node].isLeaf() &&
                                      isPartOfItsReader(input.source.node) && each.kind != Kind::Member;
            if (isPlainPoint)
                m_shapes.nodes[input.source.node].isShown = false;
            if (input.isRare)
                shape.more = {0, 0, 1, 1};
            if (isPlainPoint || (input.isRare && !showsRarePorts && input.step < 0))
                continue;
            const bool isLetter = input.name.size() == 1 || each.kind == Kind::Code;
            shape.rows.push_back(
                {port, isLetter ? input.name : hintIn(input.comment, "label").value_or(asLabel(input.name))});
            if (input.source.isSet())
                addWire(node, port);
        }
    }

    void measurePill(int node) {
        NodeShape& shape = m_shapes.nodes[node];
        const double height = shape.chipOf ? rowHeight - 2 : headerHeight;
        double width = m_metrics.horizontalAdvance(shape.title) + 2 * padding;
        if (shape.parameter >= 0) {
            const Parameter& parameter = m_look.effect->parameters[shape.parameter];
            const int components = hasOwnEditor(parameter) || parameter.components() > 1 ? 0 : 1;
            const double field = parameter.type == Parameter::Type::Bool ? 16 : parameter.isRamp() ? 64 : 40;
            shape.values = boxesFor(components, width - 4, width - 4 + field, height / 2);
            shape.values[0].box.adjust(0, 1, 0, -1);
            width += field + 4;
        }
        shape.size = {width, height + rowHeight * double(shape.outlets.size() - 1)};
        for (size_t outlet = 0; outlet < shape.outlets.size(); ++outlet)
            shape.outlets[outlet].y = height / 2 + rowHeight * double(outlet);
    }

    void addValues(NodeShape::Row& row, const Port& port, double width, double& top) const {
        if (port.value.empty() || port.isFixed || port.type.isMatrix())
            return;
        const int count = int(port.value.size());
        if (parameterLike(port).meaning == Parameter::Meaning::Color) {
            row.values = boxesFor(0, width - padding - numberWidth, width - padding, row.y);
        } else if (count <= 2) {
            const double span = port.type == shader::types::boolean ? 16 : count == 1 ? numberWidth : 76;
            row.values = boxesFor(count, width - padding - span, width - padding, row.y);
        } else { // the numbers get a line of their own, and a swatch in case they are a color
            row.values = boxesFor(count, padding, width - padding, row.y + rowHeight - 2);
            if (std::ranges::all_of(port.value, [](double number) { return number >= 0; }))
                row.values.push_back(boxesFor(0, width - padding - numberWidth, width - padding, row.y)[0]);
            top += rowHeight - 2;
        }
    }

    QStringList linesOf(const GraphNode& node) const {
        constexpr qsizetype mostLines = 12;
        if (node.kind != Kind::Code || node.name != "code")
            return node.note.isEmpty() ? QStringList() : QStringList{node.note};
        QStringList lines = m_session.file()
                                ->text()
                                .mid(node.span.start, node.span.length())
                                .trimmed()
                                .replace("\n    ", "\n")
                                .split('\n');
        return lines.size() > mostLines ? lines.first(mostLines - 1) << "..." : lines;
    }

    void measure(int node, bool showsPreviews) {
        const GraphNode& each = m_graph.nodes[node];
        NodeShape& shape = m_shapes.nodes[node];
        const double width = each.kind == Kind::Code && each.name == "code" ? codeWidth
                             : each.kind == Kind::Output                    ? nodeWidth + 24
                                                                            : nodeWidth;
        double top = headerHeight + 3;
        for (NodeShape::Outlet& outlet : shape.outlets) {
            const bool isInHeader = &outlet == shape.outlets.data() && outlet.label.isEmpty();
            outlet.y = isInHeader ? headerHeight / 2 : std::exchange(top, top + rowHeight) + rowHeight / 2;
        }
        for (NodeShape::Row& row : shape.rows) {
            row.y = std::exchange(top, top + rowHeight) + rowHeight / 2;
            addValues(row, each.inputs[row.port], width, top);
        }
        if (!shape.more.isEmpty())
            shape.more = {0, std::exchange(top, top + rowHeight), width, rowHeight};
        shape.lines = linesOf(each);
        if (const double height = 15.0 * double(shape.lines.size()); height > 0)
            shape.text = {padding, std::exchange(top, top + height + 4) + 2, width - 2 * padding, height};
        if (showsPreviews && hasPreview(each))
            shape.preview = {(width - previewSide) / 2, std::exchange(top, top + previewSide + 7) + 4, previewSide,
                             previewSide};
        shape.size = {width, top + 4};
    }

    /// The layout sees only what is drawn.
    void place() {
        NodeGraph drawn;
        drawn.nodes.resize(m_graph.nodes.size());
        std::vector<NodeBox> boxes(m_graph.nodes.size());
        for (const Wire& wire : m_shapes.wires) {
            const NodeShape& from = m_shapes.nodes[wire.from];
            drawn.nodes[wire.to].inputs.push_back({.source = {wire.from}});
            boxes[wire.to].inputYs.push_back(m_shapes.inputAt(wire.to, wire.port).y());
            boxes[wire.to].margin = std::max(boxes[wire.to].margin, from.chipOf ? from.size.width() + 14 : 0);
        }
        std::vector<NodeSession::State>& states = m_session.states();
        for (size_t node = 0; node < boxes.size(); ++node) {
            if (const NodeShape& shape = m_shapes.nodes[node]; shape.isShown && !shape.chipOf) {
                boxes[node].size = shape.size;
                boxes[node].outputY = shape.outlets.empty() ? 0 : shape.outlets[0].y;
                boxes[node].place = m_graph.nodes[node].place ? m_graph.nodes[node].place : states[node].place;
            }
        }
        layOut(drawn, boxes);
        for (size_t node = 0; node < boxes.size(); ++node)
            if (const auto corner = states[node].place = boxes[node].place)
                m_shapes.move(int(node), *corner);
    }

    NodeShapes& m_shapes;
    NodeSession& m_session;
    const NodeGraph& m_graph;
    QFontMetricsF m_metrics;
    Look m_look;
    std::vector<std::vector<std::pair<int, int>>> m_readers;
};

NodeShapes::NodeShapes(NodeSession& session, const QFont& font, bool showsRarePorts, bool showsPreviews) {
    if (session.file())
        Builder(*this, session, font).run(showsRarePorts, showsPreviews);
}

} // namespace limn
