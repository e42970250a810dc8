#include "core/nodes/Arranging.h"

#include "core/dialects/limn/CodeReading.h"
#include "core/effect/Hints.h"
#include "core/nodes/Adding.h"
#include "core/nodes/Wiring.h"
#include "core/shader/glsl/Glsl.h"

#include <set>

namespace limn::nodes {
namespace {

using shader::Node;
using Kind = GraphNode::Kind;

/// Makes the nodes a set of whole steps, which hold no other node but for inputs and conversions.
std::set<int> asSteps(Draft& draft, const Handles& nodes) {
    const NodeGraph& graph = draft.graph();
    std::vector<bool> isChosen(graph.nodes.size());
    for (const Handle handle : nodes)
        isChosen[draft.find(handle)] = draft.node(handle).kind != Kind::Output;
    Handles apart;
    std::vector<bool> isInside(graph.nodes.size());
    for (int node = graph.output(); node >= 0; --node) {
        for (const Port& port : graph.nodes[node].inputs) {
            if (!isChosen[node] || !graph.isInline(port) || port.source.node == node)
                continue;
            const GraphNode& inner = graph.nodes[port.source.node];
            isChosen[port.source.node] = isChosen[port.source.node] || inner.isLeaf() || isConversion(inner);
            isInside[port.source.node] = isChosen[port.source.node];
            if (!isChosen[port.source.node])
                apart.push_back(draft.handleOf(port.source.node));
        }
    }
    Handles roots;
    for (int node = 0; node < graph.output(); ++node)
        if (isChosen[node] && !isInside[node] && (graph.nodes[node].isRoot || !graph.nodes[node].isLeaf()))
            roots.push_back(draft.handleOf(node));
    apart.insert(apart.end(), roots.begin(), roots.end());
    extract(draft, apart, true);
    std::set<int> steps;
    for (const Handle root : roots)
        steps.insert(draft.node(root).step);
    isolate(draft, {steps.begin(), steps.end()});
    return steps;
}

QString linesText(const Draft& draft, const std::set<int>& steps) {
    QString text;
    for (const int step : steps)
        text += draft.textOf(linesOf(draft, draft.graph().steps[step]));
    return text;
}

/// The variables outside these steps that they read, other than globals.
std::vector<shader::VariableRef> inputsOf(const NodeGraph& graph, const std::set<int>& steps) {
    QSet<QString> own;
    std::vector<shader::VariableRef> inputs;
    for (const int step : steps) {
        QStringList reads = graph.steps[step].reads.values();
        reads.sort();
        for (const QString& path : reads) {
            const auto variable = graph.scope->find<shader::VariableRef>(path.section('.', 0, 0));
            if (variable && !variable->isGlobal && !own.contains(variable->name) &&
                std::ranges::count(inputs, variable) == 0)
                inputs.push_back(variable);
        }
        own << graph.steps[step].target;
    }
    return inputs;
}

/// The one step among them whose value is used elsewhere, which must be the last.
void checkOneResult(const NodeGraph& graph, const std::set<int>& steps) {
    QSet<int> results{*steps.rbegin()};
    QSet<QString> reads;
    for (int step = 0; step < int(graph.steps.size()); ++step) {
        const bool isChosen = steps.contains(step);
        if (isChosen && graph.steps[step].kind != Step::Kind::Declaration)
            throw Refusal{tr("Code, and nodes that change a variable, cannot move into a function.")};
        if (!isChosen && step < *steps.rbegin() && overlap(graph.steps[step].writes, reads))
            throw Refusal{tr("The code changes a variable between these nodes, so they cannot become one.")};
        reads |= isChosen ? graph.steps[step].reads : QSet<QString>();
        for (const int needed : isChosen ? QSet<int>() : graph.steps[step].needs)
            if (steps.contains(needed))
                results << needed;
    }
    if (results.size() > 1)
        throw Refusal{tr("A function has one result, and these nodes hand on %1.").arg(results.size())};
}

/// Takes the uniforms out of pasted code, and declares those that the file lacks.
QString withoutUniforms(Draft& draft, const QString& code) {
    QStringList rest;
    for (const QString& line : code.split('\n')) {
        const std::vector<Token> tokens = tokenize(line);
        const auto end = std::ranges::find(tokens, ";", &Token::text);
        if (tokens.size() < 4 || !tokens[0].is("uniform") || end == tokens.end()) {
            rest << line;
        } else if (!draft.graph().scope->find(tokens[2].text)) {
            addUniform(draft, line.mid(tokens[1].offset, end->offset - tokens[1].offset),
                       tokens.back().text.startsWith("//") ? tokens.back().text.mid(2).trimmed() : QString());
        }
    }
    return rest.join('\n');
}

/// With a free name for each variable that it declares.
QString withFreeNames(const Draft& draft, const QString& code) {
    const QString opening = "void pasted() {\n";
    const shader::FileSyntax syntax = shader::parseFile(opening + code + "\n}", shader::glsl::grammar());
    const Node* body = syntax.code.root.children[0].find(Node::Kind::Block);
    if (!syntax.faults.empty() || !syntax.directives.empty() || !body || body->children.empty() ||
        syntax.code.root.children.size() > 1)
        throw Refusal{tr("Only statements in GLSL can be pasted as nodes.")};
    QHash<QString, QString> names;
    QSet<QString> taken;
    for (const Node& statement : body->all(Node::Kind::Declaration))
        for (const Node& declarator : statement.all(Node::Kind::Declarator))
            taken << (names[syntax.code.tokenOf(declarator).text] =
                          freeName(draft, syntax.code.tokenOf(declarator).text, taken));
    std::vector<TextEdit> edits;
    const std::vector<Token>& tokens = syntax.code.tokens;
    for (int at = body->begin; at < body->end; ++at)
        if (names.contains(tokens[at].text) && !tokens[at - 1].is("."))
            edits.push_back(
                {int(tokens[at].offset - opening.size()), int(tokens[at].text.size()), names[tokens[at].text]});
    return withEdits(code, edits);
}

} // namespace

void moveNodes(Draft& draft, const QHash<Handle, QPointF>& places) {
    QHash<Handle, QString> hints;
    for (auto place = places.begin(); place != places.end(); ++place)
        hints[place.key()] = QString("%1, %2").arg(qRound(place->x())).arg(qRound(place->y()));
    setHints(draft, "node", hints);
}

void tidy(Draft& draft) {
    QHash<Handle, QString> hints;
    for (int node = 0; node < int(draft.graph().nodes.size()); ++node)
        if (draft.graph().nodes[node].place)
            hints[draft.handleOf(node)] = QString();
    if (!hints.empty())
        setHints(draft, "node", hints);
}

void setFrame(Draft& draft, const Handles& nodes, const QString& title) {
    const QString text = title.simplified().replace('(', '[').replace(')', ']');
    QHash<Handle, QString> hints;
    for (const Handle node : nodes)
        if (draft.node(node).isRoot || !draft.node(node).isLeaf())
            hints[node] = text;
    setHints(draft, "frame", hints);
}

void collapse(Draft& draft, const Handles& nodes, const QString& wantedName) {
    const std::set<int> steps = asSteps(draft, nodes);
    const NodeGraph& graph = draft.graph();
    if (steps.empty())
        throw Refusal{tr("Select the nodes that are to become a function first.")};
    checkOneResult(graph, steps);
    const QString name = freeName(draft, identifierFrom(wantedName, "group"));
    QStringList parameters;
    QStringList arguments;
    for (const shader::VariableRef& input : inputsOf(graph, steps)) {
        parameters << input->type.name() + ' ' + input->name;
        arguments << input->name;
    }
    const Step& last = graph.steps[*steps.rbegin()];
    const Handle result = draft.handleOfStep(*steps.rbegin());
    const int at = startOfDefinition(draft);
    std::vector<Draft::Splice> splices{
        {{at, at}, {last.type.name() + ' ' + name + '(' + parameters.join(", ") + ") {\n"}}};
    for (const int step : steps) {
        if (step == *steps.rbegin())
            break;
        const Span lines{startWithComments(draft.text(), graph.steps[step].span.start),
                         linesOf(draft, graph.steps[step]).end};
        splices[0].pieces.emplace_back(lines);
        splices.push_back({lines});
    }
    const QString remark = last.remark.empty() ? QString() : ' ' + draft.textOf(last.remark);
    splices[0].pieces.insert(splices[0].pieces.end(),
                             {indentOf(draft) + "return ", last.value.span, ';' + remark + "\n}\n\n"});
    splices.push_back({last.value.span, {name + '(' + arguments.join(", ") + ')'}});
    draft.apply(std::move(splices));
    draft.announce(draft.handleOf(draft.graph().steps[draft.step(result)].root));
}

QString copyNodes(Draft& draft, const Handles& nodes, bool keepsWires) {
    const std::set<int> steps = asSteps(draft, nodes);
    const NodeGraph& graph = draft.graph();
    QStringList uniforms;
    std::vector<Draft::Splice> splices;
    for (const GraphNode& node : graph.nodes) {
        if (!steps.contains(node.step) || keepsWires)
            continue;
        if (const auto uniform = graph.scope->find<shader::VariableRef>(node.name);
            uniform && node.kind == Kind::Parameter)
            uniforms << draft.file()
                                .source()
                                .syntaxOf(uniform->place.file)
                                .text
                                .section('\n', uniform->place.line % linesPerFile - 1,
                                         uniform->place.line % linesPerFile - 1)
                                .trimmed() +
                            '\n';
        for (const Port& port : node.inputs)
            if (port.source.isSet() && !port.span.empty() && !steps.contains(graph.nodes[port.source.node].step))
                splices.push_back({port.span, {defaultText(draft, port.type)}});
    }
    uniforms.removeDuplicates();
    draft.apply(std::move(splices));
    const QString indent = '\n' + indentOf(draft);
    return uniforms.join(QString()) + QString('\n' + linesText(draft, steps)).replace(indent, "\n").mid(1);
}

void paste(Draft& draft, const QString& pasted, const QPointF& place) {
    const QString code = withoutUniforms(draft, QString(pasted).remove('\r'));
    const std::vector<Token> tokens = tokenize(code);
    int before = placeForNewSteps(draft.graph());
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (at + 1 < tokens.size() && tokens[at + 1].is("(") && !draft.graph().scope->find(tokens[at].text))
            addInclude(draft, builtInIncludeWith(tokens[at].text));
        for (int step = before; step < int(draft.graph().steps.size()); ++step)
            if (draft.graph().steps[step].kind == Step::Kind::Declaration &&
                draft.graph().steps[step].target == tokens[at].text)
                before = step + 1;
    }
    const size_t count = draft.graph().steps.size();
    insertStatement(draft, before, withFreeNames(draft, code).trimmed().replace('\n', '\n' + indentOf(draft)));
    const NodeGraph& graph = draft.graph();
    QHash<Handle, QPointF> places;
    QPointF corner(1e9, 1e9);
    for (int node = 0; node < graph.output(); ++node) {
        const GraphNode& each = graph.nodes[node];
        if (each.step < before || size_t(each.step - before) >= graph.steps.size() - count || each.anchor < 0)
            continue;
        draft.announce(draft.handleOf(node));
        if (!each.place)
            continue;
        places[draft.handleOf(node)] = *each.place;
        corner = {std::min(corner.x(), each.place->x()), std::min(corner.y(), each.place->y())};
    }
    for (QPointF& each : places)
        each += place - corner;
    if (const int root = graph.steps[before + graph.steps.size() - count - 1].root; places.empty() && root >= 0)
        places[draft.handleOf(root)] = place;
    moveNodes(draft, places);
}

} // namespace limn::nodes
