#include "core/nodes/Wiring.h"

#include "core/effect/Engine.h"
#include "core/effect/SurfaceMembers.h"
#include "core/nodes/Catalog.h"
#include "core/nodes/Conversions.h"
#include "core/shader/glsl/Glsl.h"
#include "core/shader/glsl/Printer.h"

namespace limn::nodes {
namespace {

using shader::Type;
using Kind = GraphNode::Kind;

QString parameterOfType(const NodeGraph& graph, const Type& type) {
    const auto found = std::ranges::find(graph.function->parameters, type, &shader::Variable::type);
    return found == graph.function->parameters.end() ? QString() : (*found)->name;
}

/// The node that would be lost with the port's text, past any conversion. -1 if none that matters would.
int inlineNodeOf(const NodeGraph& graph, const Port& port) {
    if (!graph.isInline(port))
        return -1;
    const GraphNode& node = graph.nodes[port.source.node];
    if (isConversion(node) && !node.place)
        return inlineNodeOf(graph, node.inputs[0]);
    return node.isLeaf() || node.inputs.empty() || node.inputs[0].isFixed ? -1 : port.source.node;
}

/// Whether the output's port has a statement that is its alone.
bool ownsItsStep(const NodeGraph& graph, const Port& port) {
    if (port.step < 0)
        return false;
    const Step& step = graph.steps[port.step];
    return step.kind == Step::Kind::Return || (step.kind == Step::Kind::Assignment && !step.isRead);
}

int endOfBody(const NodeGraph& graph) {
    const bool returns = !graph.steps.empty() && graph.steps.back().kind == Step::Kind::Return;
    return int(graph.steps.size()) - int(returns);
}

/// The whole of a struct must be assigned before its members are.
int placeToAssign(const NodeGraph& graph, const QString& path) {
    for (int step = 0; step < int(graph.steps.size()) && !path.contains('.'); ++step)
        if (std::ranges::any_of(graph.steps[step].writes,
                                [&](const QString& each) { return each.startsWith(path + '.'); }))
            return step;
    return endOfBody(graph);
}

/// Where the code spells the path.
std::vector<Span> spellingsOf(const Draft& draft, const Span& code, const QString& path) {
    const std::vector<Token> wanted = tokenize(path);
    const std::vector<Token>& tokens = draft.syntax().code.tokens;
    std::vector<Span> found;
    for (size_t at = 1; at + wanted.size() <= tokens.size(); ++at) {
        const Span span{int(tokens[at].offset), int(tokens[at + wanted.size() - 1].end())};
        if (code.holds(span) && !tokens[at - 1].is(".") &&
            std::ranges::equal(wanted, Tokens(tokens).subspan(at, wanted.size()), {}, &Token::text, &Token::text))
            found.push_back(span);
    }
    return found;
}

/// Gives the port a statement of its own, which leaves the variable as it is. Returns that step.
Handle addAssignment(Draft& draft, int before, const QString& path) {
    const int step = insertStatement(draft, before, path + " = " + defaultText(draft, shader::types::real) + ';');
    return draft.handleOfStep(step);
}

/// Code that only reads a variable reads a new local in its place. Returns the step that declares that.
Handle redirectCode(Draft& draft, Handle code, const Port& port) {
    if (!port.type.isPlain() && !port.type.isStruct())
        throw Refusal{tr("This input can be changed only in the code.")};
    const QString name = freeName(draft, port.path.section('.', -1));
    const int step =
        insertStatement(draft, draft.node(code).step, port.type.name() + ' ' + name + " = " + port.path + ';');
    std::vector<Draft::Splice> splices;
    for (const Span& span : spellingsOf(draft, draft.node(code).span, port.path))
        splices.push_back({span, {name}});
    if (splices.empty())
        throw Refusal{tr("This input can be changed only in the code.")};
    draft.apply(std::move(splices));
    return draft.handleOfStep(step);
}

void replaceText(Draft& draft, const Span& span, const QString& text) {
    const QChar before = draft.text()[span.start - 1];
    const bool isNegated = std::ranges::any_of(draft.graph().nodes, [&](const GraphNode& node) {
        return node.kind == Kind::Operator && node.inputs.size() == 1 && node.inputs[0].span == span;
    });
    const bool needsBrackets =
        (isNegated && text[0].isDigit()) || (text.startsWith('-') && (before == '-' || draft.text()[span.end] == '.'));
    draft.apply({{span, {(before.isLetter() ? " " : "") + (needsBrackets ? '(' + text + ')' : text)}}});
}

void removeSteps(Draft& draft, const std::vector<int>& steps) {
    isolate(draft, steps);
    std::vector<Draft::Splice> splices;
    splices.reserve(steps.size());
    for (const int step : steps)
        splices.push_back({linesOf(draft, draft.graph().steps[step])});
    draft.apply(std::move(splices));
}

QString defaultOf(const Draft& draft, const GraphNode& node, const Port& port) {
    const bool isOfSurface = node.kind == Kind::Output && node.name == "Surface" && port.path.endsWith('.' + port.name);
    if (isOfSurface)
        return defaultText(draft, port.type, shader::glsl::print(defaultOfMember(port.name)));
    const QString documented = helpOf(node).arguments.value(port.name).initial;
    return defaultText(draft, port.type, documented);
}

/// The local of a parameter or an input that was waiting for a wire is not needed once it has one.
std::optional<Handle> waitingLeaf(const Draft& draft, const Socket& socket) {
    const GraphNode& node = draft.graph().nodes[socket.node];
    if (node.kind != Kind::Parameter || !node.isRoot)
        return std::nullopt;
    const Step& step = draft.graph().steps[node.step];
    const bool isAssignedAgain = std::ranges::count_if(draft.graph().steps, [&](const Step& each) {
                                     return overlap(each.writes, {step.target});
                                 }) > 1;
    return step.kind == Step::Kind::Declaration && !step.isRead && !isAssignedAgain
               ? std::optional(draft.handleOfStep(node.step))
               : std::nullopt;
}

/// What a port is known by while the text changes.
struct PortName {
    Handle node;
    QString port;
};

/// Past any conversion that is written into them.
std::vector<PortName> readersOf(const Draft& draft, int node) {
    const NodeGraph& graph = draft.graph();
    std::vector<PortName> found;
    for (const auto& [reader, port] : graph.readersOf(node)) {
        const GraphNode& each = graph.nodes[reader];
        const auto further = graph.readersOf(reader);
        if (isConversion(each) && !each.place && further.size() == 1 &&
            graph.isInline(graph.nodes[further[0].first].inputs[further[0].second]))
            found.push_back(readersOf(draft, reader).front());
        else
            found.push_back({draft.handleOf(reader), each.inputs[port].name});
    }
    return found;
}

/// Takes out a node that nothing reads, and keeps those inside it.
void removeUnread(Draft& draft, Handle handle) {
    Handles inside;
    for (const Port& port : draft.node(handle).inputs)
        if (const int node = inlineNodeOf(draft.graph(), port); node >= 0)
            inside.push_back(draft.handleOf(node));
    extract(draft, inside, true);
    const GraphNode& node = draft.node(handle);
    const std::vector<Step>& steps = draft.graph().steps;
    // The steps that only gave its value another name go too.
    std::vector<int> removed{node.step};
    for (int step = node.step + 1; step < int(steps.size()); ++step)
        if (steps[step].value.source.node == draft.find(handle) && !node.outputs.empty())
            removed.push_back(step);
    std::vector<Draft::Splice> bare;
    std::erase_if(removed, [&](int step) {
        const auto assignsAgain = [&](const Step& later) { return overlap(later.writes, steps[step].writes); };
        if (steps[step].kind != Step::Kind::Declaration ||
            std::none_of(steps.begin() + step + 1, steps.end(), assignsAgain))
            return false;
        bare.push_back({{steps[step].anchor, steps[step].value.span.end}, {steps[step].target}});
        return true;
    });
    draft.apply(std::move(bare));
    removeSteps(draft, removed);
}

} // namespace

Type typeOfPart(const NodeGraph& graph, const Socket& socket, const QString& part) {
    Type type = graph.nodes[socket.node].outputs[socket.output].type;
    for (const QString& name : part.split('.', Qt::SkipEmptyParts))
        type = type.isStruct() ? type.structure->field(name)->type : shader::types::vector(int(name.size()), type.kind);
    return type;
}

bool isConversion(const GraphNode& node) {
    const bool widens =
        node.kind == Kind::Construct && node.type().isPlain() && !node.inputs.empty() &&
        node.inputs[0].source.isSet() && (node.inputs.size() == 1 || node.inputs[0].type.isVector()) &&
        std::all_of(node.inputs.begin() + 1, node.inputs.end(), [](const Port& port) { return !port.value.empty(); });
    return widens || (node.kind == Kind::Member && node.inputs[0].type.isVector());
}

QString defaultText(const Draft& draft, const Type& type, const QString& documented) {
    const NodeGraph& graph = draft.graph();
    QString point = parameterOfType(graph, engine::typeNamed("Fragment"));
    point = point.isEmpty() ? parameterOfType(graph, engine::typeNamed("Vertex")) : point;
    const QString wanted =
        documented.isEmpty() && type == engine::typeNamed("Surface") ? QString("defaultSurface(f)") : documented;
    std::vector<Token> tokens = tokenize(wanted);
    for (size_t at = 0; at < tokens.size(); ++at)
        if ((tokens[at].is("f") || tokens[at].is("v")) && (at == 0 || !tokens[at - 1].is(".")))
            tokens[at].text = point;
    auto scope = std::make_shared<shader::Scope>(draft.file().program().scope);
    for (const shader::VariableRef& parameter : graph.function->parameters)
        scope->add(parameter);
    if (shader::Faults faults; !tokens.empty() && !shader::glsl::readExpression(tokens, {scope}, faults).isError())
        return spelling(tokens);
    if (type.isPlain())
        return literalText(type, {type.isMatrix() ? 1.0 : 0.0});
    if (const QString own = parameterOfType(graph, type); !own.isEmpty())
        return own;
    throw Refusal{tr("This input needs a %1, and has no default in this function.").arg(type.name())};
}

void setPortText(Draft& draft, Handle handle, const QString& name, const QString& text, Handle afterStep) {
    const PortTypes types(draft);
    const bool isOutput = draft.node(handle).kind == Kind::Output;
    const bool isInPlace =
        isOutput ? ownsItsStep(draft.graph(), draft.port(handle, name)) : !draft.port(handle, name).span.empty();
    if (const int kept = isInPlace ? inlineNodeOf(draft.graph(), draft.port(handle, name)) : -1; kept >= 0)
        extract(draft, {draft.handleOf(kept)}, true);
    const Port port = draft.port(handle, name);
    const int own = isOutput ? port.step : draft.node(handle).step;
    const Handle step = isInPlace  ? draft.handleOfStep(own)
                        : isOutput ? addAssignment(draft, placeToAssign(draft.graph(), port.path), port.path)
                        : draft.graph().steps[own].writes.contains(port.path) ? addAssignment(draft, own, port.path)
                                                                              : redirectCode(draft, handle, port);
    if (afterStep >= 0)
        putBefore(draft, afterStep, step);
    replaceText(draft, isInPlace ? draft.port(handle, name).span : draft.graph().steps[draft.step(step)].value.span,
                text);
    types.restore(draft);
}

void connect(Draft& draft, const Socket& from, Handle node, const QString& port, const QString& part) {
    const GraphNode& source = draft.graph().nodes[from.node];
    const Type given = typeOfPart(draft.graph(), from, part);
    const QString suffix = part.isEmpty() ? part : '.' + part;
    const Type& taken = draft.port(node, port).type;
    if (draft.port(node, port).source == from && part.isEmpty())
        return;
    if (draft.graph().dependsOn(from.node, draft.find(node)))
        throw Refusal{tr("That would make a cycle: this node's value already flows into the other.")};
    if (!conversionCost(given, taken) && draft.node(node).kind != Kind::Operator)
        throw Refusal{tr("A %1 cannot be made into the %2 that is needed here.").arg(given.name(), taken.name())};
    if (const auto waiting = waitingLeaf(draft, from)) {
        setPortText(draft, node, port, source.name + suffix);
        return removeSteps(draft, {draft.step(*waiting)});
    }
    const auto [text, step] = referenceTo(draft, from);
    setPortText(draft, node, port, text + suffix, step);
}

void setValue(Draft& draft, Handle node, const QString& port, const std::vector<double>& numbers) {
    setPortText(draft, node, port, literalText(draft.port(node, port).type, numbers));
}

void disconnect(Draft& draft, Handle handle, const QString& name) {
    const Port& port = draft.port(handle, name);
    const NodeGraph& graph = draft.graph();
    const auto writesIt = [&](const Step& step) { return step.writes.contains(port.path); };
    if (draft.node(handle).kind == Kind::Output && port.step < 0)
        return;
    if (draft.node(handle).kind != Kind::Output || !ownsItsStep(graph, port) ||
        std::ranges::count_if(graph.steps, writesIt) != 1) {
        QString text = defaultOf(draft, draft.node(handle), port);
        // A default that is itself a wire would look as if nothing had happened.
        if (port.type.isPlain() &&
            std::ranges::any_of(tokenize(text), [](const Token& token) { return token.is("."); }))
            text = literalText(port.type, {});
        return setPortText(draft, handle, name, text);
    }
    if (const int kept = inlineNodeOf(graph, port); kept >= 0)
        extract(draft, {draft.handleOf(kept)}, true);
    removeSteps(draft, {draft.port(handle, name).step});
}

void insertBefore(Draft& draft, Handle inserted, Handle node, const QString& port) {
    Socket source = draft.port(node, port).source;
    // The conversion that was written for the port is written again where it is still needed.
    for (const Port* reader = &draft.port(node, port); draft.graph().isInline(*reader);) {
        const GraphNode& inner = draft.graph().nodes[source.node];
        if (inner.kind != Kind::Construct || !isConversion(inner))
            break;
        reader = inner.inputs.data();
        source = reader->source;
    }
    std::vector<Type> inputs;
    QStringList names;
    for (const Port& each : draft.node(inserted).inputs) {
        inputs.push_back(each.type);
        names << each.name;
    }
    const int input =
        source.isSet() ? bestInput(inputs, draft.graph().nodes[source.node].outputs[source.output].type, names) : -1;
    if (input < 0 || draft.node(inserted).outputs.empty())
        throw Refusal{tr("This node cannot take that wire's value and hand it on.")};
    connect(draft, source, inserted, QString(draft.node(inserted).inputs[input].name));
    connect(draft, {draft.find(inserted)}, node, port);
}

void removeNodes(Draft& draft, const Handles& nodes, bool reconnect) {
    Handles order;
    std::ranges::copy_if(nodes, std::back_inserter(order),
                         [&](Handle each) { return draft.node(each).kind != Kind::Output; });
    std::ranges::sort(order, std::greater(), [&](Handle each) { return draft.find(each); });
    for (const Handle handle : order) {
        for (const PortName& reader :
             draft.find(handle) < 0 ? std::vector<PortName>() : readersOf(draft, draft.find(handle))) {
            if (draft.find(handle) < 0) // it was only a name in that port
                break;
            const std::vector<Port>& inputs = draft.node(handle).inputs;
            const auto bypass = std::ranges::find_if(inputs, [&](const Port& port) {
                return port.source.isSet() && conversionCost(port.type, draft.port(reader.node, reader.port).type);
            });
            if (reconnect && bypass != inputs.end())
                connect(draft, Socket(bypass->source), reader.node, reader.port);
            else
                disconnect(draft, reader.node, reader.port);
        }
        if (draft.find(handle) >= 0)
            removeUnread(draft, handle);
    }
}

} // namespace limn::nodes
