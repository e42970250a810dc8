#include "core/nodes/Catalog.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/dialects/limn/FunctionLibrary.h"
#include "core/effect/Engine.h"
#include "core/effect/Hints.h"
#include "core/nodes/Conversions.h"
#include "core/nodes/GraphReader.h"
#include "core/shader/Build.h"

#include <QRegularExpression>

namespace limn::nodes {
namespace {

using namespace shader;

/// "cloudNoise" gives "noise".
QString lastWordOf(const QString& name) {
    static const QRegularExpression word("[A-Za-z][a-z]+(?=[^a-z]*$)");
    const QString found = word.match(name).captured().toLower();
    return found.isEmpty() ? QString("value") : found;
}

QString valueNameOf(const QString& name, const QString& documentation) {
    const QString word = lastWordOf(name);
    return hintIn(documentation, "result").value_or(word == name ? name + "Value" : word);
}

NodeType typeOf(const FunctionRef& function) {
    return {.title = hintIn(function->documentation, "label").value_or(asLabel(function->name)),
            .help = helpFrom(function->documentation),
            .function = function,
            .result = function->returned,
            .valueName = valueNameOf(function->name, function->documentation)};
}

struct Operator {
    NodeType type;
    GraphNode node; ///< What it gives in a graph.
};

const std::vector<Operator>& operators() {
    static const std::vector<Operator> all = [] {
        const QString path = ":/shaders/language/operators.glsl";
        const NodeFile file(path, path, readShaderText);
        std::vector<Operator> found;
        for (int index = 0; index < int(file.functions().size()); ++index) {
            const NodeGraph graph = graphOf(file, index);
            const Step& step = graph.steps[0];
            const Span span = step.kind == Step::Kind::Return ? step.value.span : step.span;
            found.push_back({typeOf(graph.function), graph.nodes[step.root]});
            found.back().type.text = file.text().mid(span.start, span.length());
        }
        return found;
    }();
    return all;
}

const NodeType* operatorOf(const GraphNode& node) {
    const bool isUpdate = node.kind == GraphNode::Kind::Update;
    for (const auto& [type, sample] : operators()) {
        const bool isSameKind = sample.kind == node.kind || (isUpdate && sample.kind == GraphNode::Kind::Operator) ||
                                (node.kind == GraphNode::Kind::Constant && sample.kind == GraphNode::Kind::Construct);
        if (isSameKind && !sample.isLeaf() && sample.name == (isUpdate ? node.name.chopped(1) : node.name) &&
            sample.inputs.size() == node.inputs.size())
            return &type;
    }
    return nullptr;
}

class Collector {
public:
    Collector(const NodeFile& file, const NodeGraph& graph) : m_file(file), m_graph(graph) {}

    std::vector<NodeType> run() {
        for (const Operator& each : operators())
            m_types.push_back(each.type);
        for (const VariableRef& parameter : m_graph.function->parameters)
            if (parameter->type != engine::typeNamed("Surface") || !parameter->isWritten())
                addVariable(*parameter, tr("Input"));
        for (const Scope* scope = m_file.program().scope.get(); scope; scope = scope->outer().get()) {
            QStringList names = scope->own().keys();
            names.sort();
            for (const QString& name : names)
                for (const Symbol& symbol : scope->own()[name])
                    addSymbol(symbol);
        }
        for (const auto& [include, function] : libraryFunctions())
            if (!m_file.program().scope->find(function->name))
                addFunction(function, include);
        return std::move(m_types);
    }

private:
    bool comesFirst(const Place& place) const {
        return place.file != m_file.number() || place.offset < m_graph.span.start;
    }

    bool isUsers(const Symbol& symbol, const Place& place) const {
        return engine::fileOf(symbol).isEmpty() &&
               (place.file == m_file.number() || !isBuiltIn(m_file.source().files().value(place.file)));
    }

    void addSymbol(const Symbol& symbol) {
        if (const auto* function = std::get_if<FunctionRef>(&symbol)) {
            const bool isOwn = isUsers(symbol, (*function)->place);
            if (isOwn ? comesFirst((*function)->place) : hintIn((*function)->documentation, "group").has_value())
                addFunction(*function, {});
        } else if (const auto* variable = std::get_if<VariableRef>(&symbol)) {
            if ((*variable)->origin == Origin::Host
                    ? (*variable)->type.isStruct()
                    : (*variable)->origin == Origin::Own && comesFirst((*variable)->place))
                addVariable(**variable, (*variable)->origin == Origin::Host ? tr("Scene") : tr("Parameter"));
        }
    }

    void addFunction(const FunctionRef& function, const QString& include) {
        const QString key = function->name + '\n' + function->documentation;
        // Overloads that share a comment are one node, which takes the types that it is given.
        if (m_known.contains(key) || function->returned == types::none ||
            std::ranges::any_of(function->parameters, &Variable::isWritten))
            return;
        m_known << key;
        NodeType& type = m_types.emplace_back(typeOf(function));
        type.include = include;
        type.help.group = type.help.group.isEmpty() ? tr("Own functions") : type.help.group;
    }

    void addValue(const Variable& variable, const QString& text, const QString& group) {
        NodeType& type = m_types.emplace_back(
            NodeType{.title = asLabel(variable.name), .help = helpFrom(variable.documentation), .text = text});
        type.help.group = group;
        type.help.aliases << text;
        type.result = variable.type;
        type.valueName = variable.name;
        if (variable.type != Type::opaque("sampler2D"))
            return;
        // A texture cannot stand by itself.
        const bool isRamp = hintIn(variable.documentation, "gradient") || hintIn(variable.documentation, "curve");
        type.function = build::function(text, types::vector(4), {build::parameter("limnAt", types::vector(2))});
        type.help.arguments["limnAt"] = {isRamp ? "vec2(f.uv.x, 0.5)" : "f.uv"};
        type.text = "texture(" + text + ", limnAt)";
        type.result = types::vector(4);
        type.valueName = "texel";
    }

    void addVariable(const Variable& variable, const QString& group) {
        if (variable.type.isStruct()) {
            for (const VariableRef& field : variable.type.structure->fields)
                addValue(*field, variable.name + '.' + field->name, group);
        } else if (!variable.type.isArray() && !variable.name.isEmpty()) {
            addValue(variable, variable.name, group);
        }
    }

    const NodeFile& m_file;
    const NodeGraph& m_graph;
    QSet<QString> m_known;
    std::vector<NodeType> m_types;
};

/// Lower is better. Nothing if a word is found nowhere.
std::optional<int> rankOf(const NodeType& type, const QString& words) {
    const QString plain = QString(words).remove(' ');
    const auto rank = [&](QString name) {
        name.remove(' ');
        return name.compare(plain, Qt::CaseInsensitive) == 0 ? 0
               : name.startsWith(plain, Qt::CaseInsensitive) ? 2
               : name.contains(plain, Qt::CaseInsensitive)   ? 4
                                                             : 8;
    };
    int best = plain.isEmpty() ? 0 : rank(type.title);
    for (const QString& alias : type.help.aliases)
        best = std::min(best, rank(alias) + 1);
    const QString all = (QStringList{type.title, type.help.group, type.help.description} + type.help.aliases).join(' ');
    const auto isFound = [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); };
    return best < 8 || std::ranges::all_of(words.split(' '), isFound) ? std::optional(best) : std::nullopt;
}

bool fits(const NodeType& type, const Wanted& wanted) {
    if (wanted.giving && !conversionCost(type.result, *wanted.giving))
        return false;
    std::vector<Type> inputs;
    for (const VariableRef& parameter : type.function ? type.function->parameters : std::vector<VariableRef>())
        inputs.push_back(parameter->type);
    const bool isLiteral = inputs.size() == 1 && type.text == type.function->parameters[0]->name;
    return !wanted.taking || (!isLiteral && bestInput(inputs, *wanted.taking) >= 0);
}

} // namespace

std::vector<NodeType> nodeTypesFor(const NodeFile& file, const NodeGraph& graph) {
    return Collector(file, graph).run();
}

std::vector<NodeType> membersOf(const Type& type) {
    std::vector<NodeType> members;
    for (const VariableRef& field : type.isStruct() ? type.structure->fields : std::vector<VariableRef>()) {
        members.push_back({.title = asLabel(field->name),
                           .help = {withoutHints(field->documentation), type.name()},
                           .function = build::function(field->name, field->type, {build::parameter("limnWhole", type)}),
                           .text = "limnWhole." + field->name,
                           .result = field->type,
                           .valueName = field->name});
    }
    return members;
}

std::vector<int> search(const std::vector<NodeType>& types, const QString& words, const Wanted& wanted) {
    std::vector<std::pair<int, int>> ranked;
    for (int index = 0; index < int(types.size()); ++index)
        if (const auto rank = fits(types[index], wanted) ? rankOf(types[index], words.simplified()) : std::nullopt)
            ranked.emplace_back(*rank, index);
    std::ranges::sort(ranked);
    std::vector<int> found;
    found.reserve(ranked.size());
    for (const auto& each : ranked)
        found.push_back(each.second);
    return found;
}

int bestInput(const std::vector<Type>& inputs, const Type& type, const QStringList& names) {
    // In step and smoothstep, the value comes after the edges.
    if (const int value = int(names.indexOf("x")); value >= 0 && conversionCost(type, inputs[value]))
        return value;
    const auto exact = std::ranges::find(inputs, type);
    const auto found = exact != inputs.end() ? exact : std::ranges::find_if(inputs, [&](const Type& input) {
        return conversionCost(type, input).has_value();
    });
    return found == inputs.end() ? -1 : int(found - inputs.begin());
}

QString titleOf(const GraphNode& node) {
    using Kind = GraphNode::Kind;
    if (node.kind == Kind::Member || node.isLeaf())
        return node.name;
    if (const NodeType* type = operatorOf(node))
        return type->title;
    if (node.kind == Kind::Constant)
        return node.inputs[0].comment.contains("@color") ? tr("Color")
               : node.type().isScalar()                  ? tr("Number")
                                                         : node.name;
    if (node.kind == Kind::Update && node.name.endsWith(" ="))
        return tr("Set %1").arg(node.name.chopped(2));
    if (node.kind == Kind::Call || node.kind == Kind::Code)
        return hintIn(node.documentation, "label").value_or(asLabel(node.name));
    return node.name == "[" ? tr("Element") : node.name;
}

FunctionHelp helpOf(const GraphNode& node) {
    const NodeType* type = operatorOf(node);
    return type ? type->help : helpFrom(node.documentation);
}

QString nameForValueOf(const NodeGraph& graph, int index) {
    const GraphNode& node = graph.nodes[index];
    if (const NodeType* type = operatorOf(node))
        return type->valueName;
    if (node.kind == GraphNode::Kind::Call)
        return valueNameOf(node.name, node.documentation);
    return node.isLeaf() || node.kind == GraphNode::Kind::Member ? node.name.section('.', -1) : QString("value");
}

} // namespace limn::nodes
