#include "core/nodes/Conversions.h"

#include "core/nodes/Statements.h"
#include "core/shader/Typing.h"

namespace limn::nodes {
namespace {

using shader::Type;
using Splices = std::vector<Draft::Splice>;
using Signature = std::vector<Type>;

bool isNumbers(const Type& type) {
    return type.isScalar() || type.isVector();
}

QString numberText(double number, Type::Kind kind) {
    if (kind == Type::Kind::Bool)
        return number != 0 ? "true" : "false";
    if (kind == Type::Kind::Uint)
        return QString::number(quint32(std::clamp(number, 0.0, 4e9))) + 'u';
    if (kind == Type::Kind::Int)
        return QString::number(qRound(std::clamp(number, -2e9, 2e9)));
    const QString text = QString::number(std::clamp(number, -1e38, 1e38) + 0.0, 'g', 7);
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

/// Adds what turns the port's value into that type.
void convert(const Port& port, const Type& to, bool isColor, Splices& splices) {
    const Type& from = port.type;
    if (from == to || (port.value.empty() && shader::convertsImplicitly(from, to) && from.isScalar()))
        return;
    if (!conversionCost(from, to) || port.span.empty())
        throw Refusal{tr("A %1 cannot be made into the %2 that is needed here.").arg(from.name(), to.name())};
    if (!port.value.empty())
        return splices.push_back({port.span, {literalText(to, port.value)}});
    QString before = to.name() + '(';
    QString after = ")";
    if (from.rows > to.rows && from.kind == to.kind) {
        before = port.isPrimary ? "" : "(";
        after = (port.isPrimary ? "." : ").") + QString(isColor || from.rows == 4 ? "rgba" : "xyzw").left(to.rows);
    }
    for (int component = to.rows - 1; from.isVector() && component >= from.rows; --component)
        after.prepend(", " + numberText(component == 3 ? 1 : 0, to.kind));
    splices.push_back({{port.span.start, port.span.start}, {before}});
    splices.push_back({{port.span.end, port.span.end}, {after}});
}

std::vector<Signature> overloadsOf(const NodeGraph& graph, const GraphNode& node) {
    std::vector<Signature> all;
    if (node.kind == GraphNode::Kind::Call) {
        for (const shader::FunctionRef& function : graph.scope->functions(node.name)) {
            Signature& types = all.emplace_back();
            for (const shader::VariableRef& parameter : function->parameters)
                types.push_back(parameter->type);
        }
        return all;
    }
    const Type real = shader::types::real;
    const Type boolean = shader::types::boolean;
    for (int size = 1; size <= 4; ++size) {
        const Type type = shader::types::vector(size);
        for (const Signature& each : {Signature{type, type}, {type, real}, {real, type}, {boolean, boolean}})
            if (!shader::resultOf(node.name, each[0], each[1]).isError())
                all.push_back(each);
        all.push_back({boolean, type, type});
        all.push_back({node.name == "!" ? boolean : type});
    }
    return all;
}

/// Empty if none will do.
Signature cheapest(const std::vector<Signature>& overloads, const std::vector<Port>& inputs) {
    Signature best;
    int least = std::numeric_limits<int>::max();
    for (const Signature& each : overloads) {
        std::optional<int> sum = each.size() == inputs.size() ? std::optional(0) : std::nullopt;
        for (size_t port = 0; sum && port < inputs.size(); ++port) {
            const auto cost = conversionCost(inputs[port].type, each[port]);
            sum = cost ? std::optional(*sum + (inputs[port].value.empty() ? 16 * *cost : *cost)) : std::nullopt;
        }
        if (sum && *sum < least)
            std::tie(least, best) = std::tie(*sum, each);
    }
    return best;
}

/// A local takes the type of its value, unless other statements count on the one that it has.
Splices mendStep(const Draft& draft, int index) {
    const std::vector<Step>& steps = draft.graph().steps;
    const Step& step = steps[index];
    Splices splices;
    if (step.kind == Step::Kind::Update || step.value.span.empty() || step.value.type.isError() ||
        shader::convertsImplicitly(step.value.type, step.type))
        return splices;
    const auto countsOnIt = [&](const Step& other) {
        return &other != &step && (other.span == step.span || overlap(other.writes, {step.target}) ||
                                   (other.kind == Step::Kind::Code && other.needs.contains(index) &&
                                    draft.graph().nodes[other.root].name == "code"));
    };
    if (step.kind == Step::Kind::Declaration && isNumbers(step.value.type) && std::ranges::none_of(steps, countsOnIt))
        splices.push_back({step.typeSpan, {step.value.type.name()}});
    else
        convert(step.value, step.type, step.target.contains("color", Qt::CaseInsensitive), splices);
    return splices;
}

} // namespace

QString literalText(const Type& type, std::vector<double> numbers) {
    const size_t given = numbers.size();
    numbers.resize(type.rows, given == 1 ? numbers[0] : 0);
    if (given > 1 && given < 4 && type.rows == 4)
        numbers[3] = 1;
    QStringList parts;
    for (const double number : numbers)
        parts << numberText(number, type.kind);
    if (type.isScalar())
        return parts[0];
    return type.name() + '(' +
           (parts.count(parts[0]) == parts.size() || type.isMatrix() ? parts[0] : parts.join(", ")) + ')';
}

std::optional<int> conversionCost(const Type& from, const Type& to) {
    if (from == to)
        return 0;
    if (!isNumbers(from) || !isNumbers(to))
        return std::nullopt;
    const int ofKind = from.kind == to.kind ? 0 : to.kind == Type::Kind::Float ? 2 : 12;
    return ofKind + (from.rows == to.rows             ? 0
                     : from.isScalar()                ? 1
                     : from.rows == 4 && to.rows == 3 ? 3
                     : from.rows < to.rows            ? 4
                                                      : 8);
}

PortTypes::PortTypes(const Draft& draft) {
    for (int node = 0; node < draft.graph().output(); ++node)
        for (const Port& port : draft.graph().nodes[node].inputs)
            m_types[draft.handleOf(node)].push_back(port.type);
}

Splices PortTypes::mend(const Draft& draft, int index) const {
    using Kind = GraphNode::Kind;
    const GraphNode& node = draft.graph().nodes[index];
    const bool isBroken = !node.outputs.empty() && node.type().isError();
    const bool isRigid = node.name == "discard" || (node.kind == Kind::Construct && node.inputs.size() > 1);
    if ((!isBroken && !isRigid) || node.anchor < 0 || std::ranges::any_of(node.inputs, &Type::isError, &Port::type))
        return {};
    if (node.kind == Kind::Member && node.inputs[0].type.isScalar() && node.name.size() == 1 &&
        node.inputs[0].isPrimary)
        return {{{node.inputs[0].span.end, node.span.end}}};
    Signature wanted;
    if ((node.kind == Kind::Operator && node.name != "[") || (node.kind == Kind::Call && node.function))
        wanted = cheapest(overloadsOf(draft.graph(), node), node.inputs);
    if (wanted.empty())
        wanted = m_types.value(draft.handleOf(index));
    Splices splices;
    for (size_t port = 0; port < std::min(wanted.size(), node.inputs.size()); ++port)
        convert(node.inputs[port], wanted[port], node.inputs[port].comment.contains("@color"), splices);
    return splices;
}

void PortTypes::restore(Draft& draft) const {
    // Each round mends the first fault, and what follows from it is the next round's.
    for (size_t round = 0, most = 4 * draft.graph().nodes.size() + 8; round < most; ++round) {
        const NodeGraph& graph = draft.graph();
        Splices splices;
        int node = 0;
        for (int step = 0; step < int(graph.steps.size()) && splices.empty(); ++step) {
            for (; node < graph.output() && graph.nodes[node].step == step && splices.empty(); ++node)
                splices = mend(draft, node);
            if (splices.empty())
                splices = mendStep(draft, step);
        }
        if (splices.empty())
            return;
        draft.apply(std::move(splices));
    }
}

} // namespace limn::nodes
