#include "core/nodes/Statements.h"

#include <ranges>

#include "core/dialects/limn/CodeReading.h"
#include "core/effect/Hints.h"
#include "core/nodes/Catalog.h"
#include "core/shader/glsl/Glsl.h"

namespace limn::nodes {
namespace {

using Splice = Draft::Splice;
using Piece = Draft::Piece;

int lineStart(const QString& text, int offset) {
    return offset > 0 ? int(text.lastIndexOf('\n', offset - 1)) + 1 : 0;
}

bool isBlank(QChar letter) {
    return letter == ' ' || letter == '\t';
}

/// The spaces around the offset.
Span gapAt(const QString& text, int offset) {
    Span gap{offset, offset};
    while (gap.start > 0 && isBlank(text[gap.start - 1]))
        --gap.start;
    while (gap.end < text.size() && isBlank(text[gap.end]))
        ++gap.end;
    return gap;
}

/// Ends the line at each offset, unless it ends or starts there already.
void breakLines(const Draft& draft, const QSet<int>& offsets, std::vector<Splice>& splices) {
    const QString& text = draft.text();
    QSet<int> done;
    for (const int offset : offsets) {
        const Span gap = gapAt(text, offset);
        const QStringView rest = QStringView(text).mid(gap.end);
        if (text[gap.start - 1] == '\n' || rest.startsWith(u'\n') || rest.startsWith(u"//") || done.contains(gap.start))
            continue;
        done << gap.start;
        splices.push_back({gap, {'\n' + (gap.end == draft.graph().body.end - 1 ? QString() : indentOf(draft))}});
    }
}

bool isLocal(const NodeGraph& graph, const QString& path) {
    const auto variable = graph.scope->find<shader::VariableRef>(path.section('.', 0, 0));
    return variable && !variable->isGlobal && std::ranges::count(graph.function->parameters, variable) == 0;
}

bool isWrittenAfter(const NodeGraph& graph, int step, const QString& path) {
    return std::any_of(graph.steps.begin() + step + 1, graph.steps.end(),
                       [&](const Step& later) { return overlap(later.writes, {path}); });
}

/// Whether a local holds the node's value from its step on.
bool isHeld(const NodeGraph& graph, const GraphNode& node, int output) {
    const QString& path = node.outputs[output].name;
    return node.isRoot && !path.isEmpty() && isLocal(graph, path) && !isWrittenAfter(graph, node.step, path) &&
           graph.scope->find<shader::VariableRef>(path)->type == node.outputs[output].type;
}

bool isStatement(const GraphNode& node) {
    return node.kind == GraphNode::Kind::Update || node.kind >= GraphNode::Kind::Code;
}

/// The span's text, with the outermost of these spans inside it replaced.
std::vector<Piece> piecesOf(const Span& span, const std::map<std::pair<int, int>, QString>& names,
                            const QString& text) {
    std::vector<Piece> pieces;
    int done = span.start;
    for (const auto& [key, name] : names) {
        const Span inner{key.first, -key.second};
        if (inner.start < done || !span.holds(inner))
            continue;
        pieces.insert(pieces.end(), {Span{done, inner.start}, (text[inner.start - 1].isLetter() ? " " : "") + name});
        done = inner.end;
    }
    pieces.emplace_back(Span{done, span.end});
    return pieces;
}

bool mayPass(const Step& first, const Step& second) {
    return !overlap(first.writes, second.reads) && !overlap(first.reads, second.writes) &&
           !overlap(first.writes, second.writes);
}

/// From `from` toward `to`, the steps that must go with the first as it passes the last. Nothing if that one must too.
std::optional<std::vector<int>> stepsThatMove(const NodeGraph& graph, int from, int to) {
    std::vector<int> moving{from};
    const int way = to > from ? 1 : -1;
    for (int step = from + way; step != to + way; step += way)
        if (std::ranges::any_of(moving, [&](int other) { return !mayPass(graph.steps[step], graph.steps[other]); }))
            moving.push_back(step);
    if (moving.back() == to || graph.steps[from].kind == Step::Kind::Return)
        return std::nullopt;
    std::ranges::sort(moving);
    return moving;
}

std::vector<int> nodesToExtract(const Draft& draft, const Handles& nodes, bool asLocals) {
    std::vector<int> found;
    for (const Handle handle : nodes) {
        const GraphNode& node = draft.node(handle);
        const bool isDeclared = node.isRoot && draft.graph().steps[node.step].kind == Step::Kind::Declaration;
        if (!isStatement(node) && (!node.isRoot || (asLocals && !(isDeclared && isHeld(draft.graph(), node, 0)))))
            found.push_back(draft.find(handle));
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

/// The comment starts with `//`. Without arguments, the hint is taken out.
QString withHint(QString comment, const QString& name, const QString& arguments) {
    if (comment.startsWith("//@" + name + '(')) // a hint is found only after a space
        comment.insert(2, ' ');
    const std::vector<Hint> hints = hintsIn(comment);
    const auto old = std::ranges::find(hints, name, &Hint::name);
    const QString hint = arguments.isEmpty() ? QString() : " @" + name + '(' + arguments + ')';
    if (old != hints.end())
        return comment.replace(old->start - 1, old->length + 1, hint);
    return hint.isEmpty() ? comment : comment.trimmed() + hint;
}

} // namespace

QString indentOf(const Draft& draft) {
    for (const Step& step : draft.graph().steps)
        if (const Span gap = gapAt(draft.text(), step.span.start); draft.text()[gap.start - 1] == '\n' && !gap.empty())
            return draft.textOf(gap);
    return "    ";
}

void isolate(Draft& draft, const std::vector<int>& steps) {
    const NodeGraph& graph = draft.graph();
    if (graph.isOneBlock)
        throw Refusal{tr("Directives run through this function, so it can be changed only as code.")};
    QSet<int> ends;
    for (const int step : steps) {
        if (step >= 0 && step < int(graph.steps.size()))
            ends += {graph.steps[step].span.start, graph.steps[step].span.end};
        else
            ends << (step < 0 ? graph.body.start + 1 : graph.body.end - 1);
    }
    std::vector<Splice> splices;
    for (const Step& step : graph.steps)
        if (step.comma >= 0 && ends.contains(step.span.start) && ends.contains(step.span.end))
            splices.push_back({{step.comma, gapAt(draft.text(), step.comma + 1).end},
                               {";\n" + indentOf(draft) + draft.textOf(step.typeSpan) + ' '}});
    breakLines(draft, ends, splices);
    draft.apply(std::move(splices));
}

Span linesOf(const Draft& draft, const Step& step) {
    return {lineStart(draft.text(), step.span.start), int(draft.text().indexOf('\n', step.span.end)) + 1};
}

int startWithComments(const QString& text, int offset) {
    int start = lineStart(text, offset);
    while (start > 0 && QStringView(text)
                            .mid(lineStart(text, start - 1), start - lineStart(text, start - 1))
                            .trimmed()
                            .startsWith(u"//"))
        start = lineStart(text, start - 1);
    return start;
}

int startOfDefinition(const Draft& draft) {
    const QString& text = draft.text();
    int start = startWithComments(text, draft.graph().span.start);
    for (const auto& directive : std::views::reverse(draft.syntax().directives)) {
        const bool isOfPass = directive.size() > 2 && (directive[2].is("pass") || directive[2].is("surface"));
        if (isOfPass && text.indexOf('\n', directive.back().end()) + 1 == start)
            start = startWithComments(text, int(directive.front().offset));
    }
    // The lines straight below `#pragma effect` are the file's description.
    const bool isDescription = text.left(start).section('\n', -2).simplified().startsWith("#pragma effect");
    while (isDescription && QStringView(text).mid(start).startsWith(u"//"))
        start = int(text.indexOf('\n', start)) + 1;
    return start;
}

int insertStatement(Draft& draft, int before, const QString& statement) {
    isolate(draft, {before});
    const NodeGraph& graph = draft.graph();
    const int at = before < int(graph.steps.size()) ? startWithComments(draft.text(), graph.steps[before].span.start)
                                                    : lineStart(draft.text(), graph.body.end - 1);
    draft.apply({{{at, at}, {indentOf(draft) + statement + '\n'}}});
    return before;
}

int placeForNewSteps(const NodeGraph& graph) {
    const auto handsOn = [&](const Step& step) {
        return step.kind == Step::Kind::Return ||
               std::ranges::any_of(step.writes, [&](const QString& path) { return !isLocal(graph, path); });
    };
    return int(std::ranges::find_if(graph.steps, handsOn) - graph.steps.begin());
}

QString identifierFrom(const QString& words, const QString& otherwise) {
    static const QRegularExpression word("[A-Za-z0-9]+");
    QString name;
    for (const QRegularExpressionMatch& match : word.globalMatch(words)) {
        const QString first = match.captured().left(1);
        name += (name.isEmpty() ? first.toLower() : first.toUpper()) + match.captured().mid(1);
    }
    return name.isEmpty() || name[0].isDigit() || name.startsWith("limn") ? otherwise : name;
}

QString freeName(const Draft& draft, const QString& wanted, const QSet<QString>& taken) {
    const auto isTaken = [&](const QString& name) {
        const auto isThis = [&](const Token& token) {
            return token.text == name && (&token == draft.syntax().code.tokens.data() || !(&token)[-1].is("."));
        };
        return taken.contains(name) || draft.graph().scope->find(name) || draft.file().macros().contains(name) ||
               shader::glsl::isReserved(name) || !builtInIncludeWith(name).isEmpty() ||
               std::ranges::any_of(draft.syntax().code.tokens, isThis);
    };
    QString name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = wanted + (wanted.back().isDigit() ? "_" : "") + QString::number(number);
    return name;
}

void extract(Draft& draft, const Handles& nodes, bool asLocals) {
    std::vector<int> steps;
    for (const int node : nodesToExtract(draft, nodes, asLocals))
        steps.push_back(draft.graph().nodes[node].step);
    isolate(draft, steps);

    const NodeGraph& graph = draft.graph();
    std::vector<Splice> splices;
    std::map<int, std::map<std::pair<int, int>, QString>> names; // by step, and then by start with the widest first
    QSet<QString> taken;
    for (const int index : nodesToExtract(draft, nodes, asLocals)) {
        const GraphNode& node = graph.nodes[index];
        const Step& step = graph.steps[node.step];
        if (!node.type().isPlain() && !node.type().isStruct())
            throw Refusal{tr("A %1 cannot stand by itself.").arg(node.type().name())};
        const QString name = freeName(draft, nameForValueOf(graph, index), taken);
        std::vector<Piece> pieces = piecesOf(node.span, names[node.step], draft.text());
        pieces.insert(pieces.begin(),
                      indentOf(draft) + (step.isConstant ? "const " : "") + node.type().name() + ' ' + name + " = ");
        pieces.emplace_back(";");
        if (node.isRoot && !step.remark.empty()) {
            pieces.insert(pieces.end(), {" ", step.remark});
            splices.push_back({{step.span.end, step.remark.end}});
        }
        pieces.emplace_back("\n");
        const int at = startWithComments(draft.text(), step.span.start);
        splices.push_back({{at, at}, pieces});
        taken << (names[node.step][{node.outerSpan.start, -node.outerSpan.end}] = name);
    }
    for (const auto& [step, inStep] : names) {
        int done = 0;
        for (const auto& [key, name] : inStep)
            if (key.first >= done)
                splices.push_back(
                    {{key.first, done = -key.second}, {(draft.text()[key.first - 1].isLetter() ? " " : "") + name}});
    }
    draft.apply(std::move(splices));
}

std::pair<QString, Handle> referenceTo(Draft& draft, const Socket& socket) {
    const GraphNode node = draft.graph().nodes[socket.node];
    const Output& output = node.outputs[socket.output];
    const Handle handle = draft.handleOf(socket.node);
    if (isHeld(draft.graph(), node, socket.output))
        return {output.name, draft.handleOfStep(node.step)};
    if (node.isLeaf() && !isWrittenAfter(draft.graph(), -1, node.name) &&
        !isWrittenAfter(draft.graph(), -1, allGlobals + '.' + node.name))
        return {node.name, -1};
    if (handle >= 0 && !isStatement(node) && node.kind != GraphNode::Kind::Constant) {
        extract(draft, {handle}, true);
        return referenceTo(draft, {draft.find(handle)});
    }
    // A copy keeps what a variable holds at one moment.
    const QString path = node.isLeaf() ? node.name : output.name;
    if (path.isEmpty() || output.type.isArray())
        throw Refusal{tr("This value can be used only in the code.")};
    const QString name = freeName(draft, path.section('.', -1));
    const int step =
        insertStatement(draft, node.step + int(!node.isLeaf()), output.type.name() + ' ' + name + " = " + path + ';');
    return {name, draft.handleOfStep(step)};
}

void putBefore(Draft& draft, Handle firstStep, Handle secondStep) {
    const int first = draft.step(firstStep);
    const int second = draft.step(secondStep);
    if (first < second)
        return;
    const auto rising = first > second ? stepsThatMove(draft.graph(), first, second) : std::nullopt;
    const auto sinking = first > second ? stepsThatMove(draft.graph(), second, first) : std::nullopt;
    const bool rises = rising && (!sinking || rising->size() <= sinking->size());
    const std::vector<int> moving = (rises ? rising : sinking).value_or(std::vector<int>());
    if (moving.empty())
        throw Refusal{
            tr("The code changes a variable between these two, so that value comes too late for this input.")};
    std::vector<int> touched = moving;
    touched.push_back(rises ? second : first);
    isolate(draft, touched);
    const std::vector<Step>& steps = draft.graph().steps;
    const int at = rises ? startWithComments(draft.text(), steps[second].span.start) : linesOf(draft, steps[first]).end;
    std::vector<Splice> splices{{{at, at}}};
    for (const int step : moving) {
        const Span lines{startWithComments(draft.text(), steps[step].span.start), linesOf(draft, steps[step]).end};
        splices[0].pieces.emplace_back(lines);
        splices.push_back({lines});
    }
    draft.apply(std::move(splices));
}

void setHints(Draft& draft, const QString& name, const QHash<Handle, QString>& arguments) {
    Handles written;
    for (auto each = arguments.begin(); each != arguments.end(); ++each)
        if (!each->isEmpty())
            written.push_back(each.key());
    extract(draft, written, false);
    std::vector<int> steps;
    for (const Handle handle : written)
        steps.push_back(draft.node(handle).step);
    isolate(draft, steps);
    std::vector<Splice> splices;
    for (auto each = arguments.begin(); each != arguments.end(); ++each) {
        const GraphNode& node = draft.node(each.key());
        if (!node.isRoot && node.step >= 0)
            continue;
        const Span remark = node.step < 0 ? draft.graph().remark : draft.graph().steps[node.step].remark;
        const int end = node.step < 0 ? draft.graph().body.start + 1 : draft.graph().steps[node.step].span.end;
        const QString before = remark.empty() ? QString("//") : draft.textOf(remark);
        const QString comment = withHint(before, name, *each);
        if (comment == before)
            continue;
        if (remark.empty())
            splices.push_back({{end, end}, {' ' + comment}});
        else if (comment.trimmed() == "//")
            splices.push_back({{end, remark.end}});
        else
            splices.push_back({remark, {comment}});
    }
    draft.apply(std::move(splices));
}

} // namespace limn::nodes
