#include "core/nodes/Preview.h"

#include "core/base/Library.h"
#include "core/dialects/limn/Parser.h"
#include "core/effect/EffectCode.h"
#include "core/effect/Engine.h"
#include "core/nodes/Conversions.h"
#include "core/shader/Uses.h"

namespace limn::nodes {
namespace {

using namespace shader;
using Kind = GraphNode::Kind;

void addTaps(const NodeGraph& graph, std::vector<TextEdit>& edits) {
    std::vector<TextEdit> closings;
    for (int index = graph.output() - 1; index >= 0; --index) { // outer ones first
        const GraphNode& node = graph.nodes[index];
        if (!hasPreview(node) || graph.steps[node.step].isConstant || graph.isOneBlock)
            continue;
        const QString opening = QString(" limnTap(%1, ").arg(index);
        if (node.kind == Kind::Update || node.kind == Kind::Code) {
            closings.push_back({graph.steps[node.step].span.end, 0, opening + node.outputs[0].name + ");"});
        } else {
            edits.push_back({node.span.start, 0, opening});
            closings.push_back({node.span.end, 0, ")"});
        }
    }
    edits.insert(edits.begin(), closings.begin(), closings.end());
}

/// Macros for the functions of the first pass that leads to the graph's.
QString entryOf(const NodeFile& file, const NodeGraph& graph) {
    const std::shared_ptr<const Effect> effect = parseGlslEffect(file.effect(), file.reader()).effect;
    QString first;
    for (const PassCode& pass : effect ? effect->code->passes : std::vector<PassCode>()) {
        const SurfaceCode surface = pass.surface.value_or(SurfaceCode());
        const std::pair<const char*, FunctionRef> functions[] = {
            {"MOVE", pass.move},           {"PASS", pass.surface ? nullptr : pass.shade},
            {"SURFACE", surface.describe}, {"LIGHT", surface.light},
            {"AMBIENT", surface.ambient},  {"CUT", surface.cut}};
        QString macros;
        bool leadsThere = false;
        for (const auto& [macro, function] : functions) {
            if (!function)
                continue;
            macros += QString("\n#define LIMN_%1 %2\n").arg(macro, function->name);
            leadsThere =
                leadsThere ||
                std::ranges::any_of(reachedFrom(*effect->code->fragment, {function}).symbols, [&](const Symbol& each) {
                    const auto* called = std::get_if<FunctionRef>(&each);
                    return called && (*called)->place == graph.function->place;
                });
        }
        if (leadsThere)
            return macros;
        first = first.isEmpty() ? macros : first;
    }
    return first;
}

/// A hole would hide the values that were worked out before it. A loop may need its `discard` to end.
void ignoreDiscards(Statement& statement) {
    if (statement.kind == Statement::Kind::Discard)
        statement.kind = Statement::Kind::Group;
    if (!statement.isLoop())
        std::ranges::for_each(statement.statements, ignoreDiscards);
}

} // namespace

bool hasPreview(const GraphNode& node) {
    const Type type = node.type();
    const bool canBeShown =
        ((type.isScalar() || type.isVector()) && (type.kind == Type::Kind::Float || type.kind == Type::Kind::Int)) ||
        type == types::boolean || type == engine::typeNamed("Surface");
    const bool isSpelled =
        node.kind == Kind::Code ? !node.outputs.empty() && !node.outputs[0].name.isEmpty() : !node.span.empty();
    return canBeShown && isSpelled && node.kind != Kind::Constant && node.kind != Kind::Parameter &&
           (node.isRoot || !node.isLeaf());
}

std::vector<bool> showsOnBall(const NodeGraph& graph) {
    std::vector<bool> isRound;
    for (const GraphNode& node : graph.nodes) {
        const bool faces =
            node.kind == Kind::Input && (node.name.endsWith("ormal") || node.type() == engine::typeNamed("Fragment"));
        isRound.push_back(faces || std::ranges::any_of(node.inputs, [&](const Port& port) {
                              return port.source.isSet() && isRound[port.source.node];
                          }));
    }
    return isRound;
}

std::shared_ptr<const Effect> previewEffect(const NodeFile& file, const NodeGraph& graph, std::vector<TextEdit> edits) {
    addTaps(graph, edits);
    QHash<QString, std::vector<TextEdit>> byFile{{file.path(), edits}};
    for (const Tokens pragma : file.source().pragmas())
        if (pragma.size() > 2 && (pragma[2].is("pass") || pragma[2].is("surface")))
            byFile[file.source().fileOf(pragma[0].line)].push_back(
                {int(pragma[0].offset), int(pragma.back().end() - pragma[0].offset)});
    const QString entry = entryOf(file, graph);
    const auto parsed = parseGlslEffect(file.effect(), [&](const QString& path, Diagnostics& problems) {
        const auto text = file.reader()(path, problems);
        const QString edited = withEdits(text.value_or(QString()), byFile.value(path));
        return path != file.effect() ? (text ? std::optional(edited) : text)
                                     : builtInText(enginePath("nodes/taps.glsl")) + edited + entry +
                                           builtInText(enginePath("nodes/preview.glsl"));
    });
    if (!parsed.effect)
        return nullptr;
    Effect effect = *parsed.effect;
    EffectCode code = *effect.code;
    Program program = *code.fragment;
    std::ranges::for_each(program.items, ignoreDiscards);
    code.fragment = std::make_shared<const Program>(std::move(program));
    effect.code = std::make_shared<const EffectCode>(std::move(code));
    return std::make_shared<const Effect>(std::move(effect));
}

std::vector<TextEdit> editsToDrag(const NodeGraph& graph, const GraphNode& node, const Port& port) {
    const bool isAppended = node.kind == Kind::Output && port.span.empty() && graph.function->returned == types::none;
    if (port.value.empty() || (port.span.empty() && !isAppended) || !parameterTypeNames().contains(port.type.name()))
        return {};
    // On the function's own line, so that errors and the probe keep their line numbers.
    const TextEdit declaration{
        graph.span.start, 0,
        QString("uniform %1 %2 = %3; ").arg(port.type.name(), draggedValue, literalText(port.type, port.value))};
    if (isAppended)
        return {declaration, {graph.body.end - 1, 0, port.path + " = " + draggedValue + "; "}};
    return {declaration, {port.span.start, port.span.length(), ' ' + draggedValue}};
}

} // namespace limn::nodes
