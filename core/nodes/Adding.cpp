#include "core/nodes/Adding.h"

#include "core/base/Color.h"
#include "core/base/Library.h"
#include "core/dialects/limn/FunctionLibrary.h"
#include "core/dialects/limn/ParameterHints.h"
#include "core/effect/Hints.h"
#include "core/nodes/Arranging.h"
#include "core/nodes/Conversions.h"
#include "core/nodes/Wiring.h"

namespace limn::nodes {
namespace {

using shader::Node;
using shader::Type;

/// The comment with only the hints that a uniform takes.
QString forUniform(const QString& comment) {
    QStringList parts;
    for (const Hint& hint : hintsIn(comment))
        if (hintNames().contains(hint.name) && hint.name != "group" && hint.name != "label")
            parts << comment.mid(hint.start, hint.length);
    return (parts << withoutHints(comment)).join(' ').trimmed();
}

std::vector<Tokens> pragmasOf(const NodeFile& file, const NodeGraph& graph, const QString& key) {
    std::vector<Tokens> found;
    for (const std::vector<Token>& pragma : file.syntax().directives) {
        if (pragma.size() < 4 || !pragma[1].is("pragma") || pragma[3].text != graph.function->name)
            continue;
        const auto has = [&](const QString& word) {
            return std::ranges::count(Tokens(pragma).subspan(4), word, &Token::text) > 0;
        };
        const bool drawsObjects = pragma[2].is("pass") && !has("screen") && !has("silhouette");
        if (!has(key) && (pragma[2].is("surface") || (key == "vertex" && drawsObjects)))
            found.emplace_back(pragma);
    }
    return found;
}

QString textOf(const NodeType& type, const QMap<QString, QString>& arguments) {
    if (type.text.isEmpty()) {
        QStringList list;
        for (const shader::VariableRef& parameter : type.function->parameters)
            list << arguments[parameter->name];
        return type.function->name + '(' + list.join(", ") + ')';
    }
    std::vector<TextEdit> edits;
    const std::vector<Token> tokens = tokenize(type.text);
    for (size_t at = 0; at < tokens.size(); ++at)
        if (arguments.contains(tokens[at].text) && (at == 0 || !tokens[at - 1].is(".")))
            edits.push_back({int(tokens[at].offset), int(tokens[at].text.size()), arguments[tokens[at].text]});
    return withEdits(type.text, edits);
}

QString textureNameFor(const QString& parameter) {
    return parameter.size() > 1 && parameter != "sampler" ? parameter : QString("image");
}

} // namespace

void addInclude(Draft& draft, const QString& include) {
    if (include.isEmpty() || draft.file().source().files().contains(":/shaders/include/" + include))
        return;
    const TextEdit edit = editToInclude(draft.syntax(), include);
    draft.apply({{{edit.start, edit.start}, {edit.text}}});
}

void addUniform(Draft& draft, const QString& declaration, const QString& comment) {
    const QString line = "uniform " + declaration + ';' + (comment.isEmpty() ? QString() : " // " + comment) + '\n';
    const shader::Syntax& code = draft.syntax().code;
    int after = -1;
    for (const Node& item : code.root.all(Node::Kind::Declaration))
        if (code.tokens[item.begin].is("uniform") && code.tokens[item.begin].offset < draft.graph().span.start)
            after = int(draft.text().indexOf('\n', code.tokens[item.end - 1].end())) + 1;
    if (after > 0 && after <= draft.graph().span.start)
        return draft.apply({{{after, after}, {line}}});
    const int before = startOfDefinition(draft);
    draft.apply({{{before, before}, {line + '\n'}}});
}

Handle addNode(Draft& draft, const NodeType& type, const QPointF& place, const Socket& fed, const QString& part) {
    const std::vector<shader::VariableRef> parameters =
        type.function ? type.function->parameters : std::vector<shader::VariableRef>();
    std::vector<Type> inputs;
    inputs.reserve(parameters.size());
    QStringList names;
    for (const shader::VariableRef& parameter : parameters) {
        inputs.push_back(parameter->type);
        names << parameter->name;
    }
    const Type given = fed.isSet() ? typeOfPart(draft.graph(), fed, part) : Type();
    const int input = fed.isSet() ? bestInput(inputs, given, names) : -1;
    // A struct may have no default, so its wire is there from the start.
    const auto [whole, afterStep] = input >= 0 ? referenceTo(draft, fed) : std::pair<QString, Handle>({}, -1);
    const QString reference = part.isEmpty() ? whole : whole + '.' + part;
    addInclude(draft, type.include);
    QMap<QString, QString> arguments;
    for (int index = 0; index < int(parameters.size()); ++index) {
        const shader::Variable& parameter = *parameters[index];
        const FunctionHelp::Argument argument = type.help.arguments.value(parameter.name);
        QString& text = arguments[parameter.name];
        if (index == input && !parameter.type.isPlain()) {
            text = reference;
        } else if (parameter.type == Type::opaque("sampler2D")) {
            text = freeName(draft, textureNameFor(parameter.name));
            addUniform(draft, "sampler2D " + text, forUniform(argument.comment));
        } else {
            // The wire replaces its input's default, whose nodes would be left lying.
            text = defaultText(draft, parameter.type, index == input ? QString() : argument.initial);
        }
    }
    const QString text = textOf(type, arguments);
    const int before = std::max(placeForNewSteps(draft.graph()), afterStep < 0 ? 0 : draft.step(afterStep) + 1);
    const PortTypes types(draft);
    const int step =
        insertStatement(draft, before,
                        type.result == shader::types::none
                            ? text
                            : type.result.name() + ' ' + freeName(draft, type.valueName) + " = " + text + ';');
    types.restore(draft);
    const int root = draft.graph().steps[step].root;
    if (root < 0)
        throw Refusal{tr("That value is in the graph already.")};
    const Handle made = draft.handleOf(root);
    const Handle own = draft.handleOfStep(step);
    if (input >= 0 && given.isPlain() && input < int(draft.node(made).inputs.size()))
        setPortText(draft, made, QString(draft.node(made).inputs[type.text.startsWith("texture(") ? 1 : input].name),
                    reference, afterStep);
    const int placed = draft.graph().steps[draft.step(own)].root;
    if (placed < 0)
        throw Refusal{tr("That value is in the graph already.")};
    const Handle handle = draft.handleOf(placed);
    moveNodes(draft, {{handle, place}});
    draft.announce(handle);
    return handle;
}

QString addTextureNode(Draft& draft, const QString& imageName, const QPointF& place) {
    QString name = freeName(draft, identifierFrom(imageName, "image"));
    addUniform(draft, "sampler2D " + name, {});
    const std::vector<NodeType> types = nodeTypesFor(draft.file(), draft.graph());
    addNode(draft,
            *std::ranges::find_if(types,
                                  [&](const NodeType& type) { return type.function && type.function->name == name; }),
            place);
    return name;
}

QString promote(Draft& draft, Handle node, const QString& name, const QString& wantedName) {
    const Port port = draft.port(node, name);
    if (port.value.empty() || !parameterTypeNames().contains(port.type.name()))
        throw Refusal{tr("Only a number, a vector or a color that is typed into a port can become a parameter.")};
    const GraphNode& owner = draft.node(node);
    const QString ofWire = owner.outputs.empty() ? QString() : owner.outputs[0].name.section('.', -1);
    const QString stem = port.name.size() > 2 && port.name != "value" ? port.name.section('.', -1) : QString("amount");
    const QString fallback =
        freeName(draft, stem) == stem || ofWire.isEmpty() ? stem : ofWire + stem.left(1).toUpper() + stem.mid(1);
    const QString uniform = freeName(draft, identifierFrom(wantedName, fallback));
    std::vector<double> numbers = port.value;
    QString comment = forUniform(port.comment);
    if (hintIn(comment, "color") && numbers.size() > 2) // its default is sRGB
        std::transform(numbers.begin(), numbers.begin() + 3, numbers.begin(), [](double linear) {
            return std::round(Color::fromLinear(glm::dvec4(linear)).srgb.x * 1e4) / 1e4;
        });
    else if (port.type == shader::types::real && !hintIn(comment, "range"))
        comment = QString("@range(%1, %2) %3")
                      .arg(std::min(2 * numbers[0], 0.0))
                      .arg(std::max(2 * numbers[0], 1.0))
                      .arg(comment)
                      .trimmed();
    addUniform(draft, port.type.name() + ' ' + uniform + " = " + literalText(port.type, numbers), comment);
    setPortText(draft, node, name, uniform);
    return uniform;
}

void setCode(Draft& draft, Handle node, const QString& code) {
    if (draft.graph().isOneBlock)
        return draft.apply({{draft.node(node).span, {code}}});
    isolate(draft, {draft.node(node).step});
    const Span span = draft.node(node).span;
    const std::vector<Token> tokens = tokenize(code);
    // The comment that holds its place must not become a part of another.
    const bool endsInComment = !tokens.empty() && tokens.back().isComment();
    QString text = code.trimmed().replace('\n', '\n' + indentOf(draft));
    draft.apply({{span, {endsInComment ? text + '\n' + indentOf(draft) : text}}});
}

QString addFunction(Draft& draft, const QString& key) {
    const std::vector<Tokens> pragmas = pragmasOf(draft.file(), draft.graph(), key);
    if (pragmas.empty())
        throw Refusal{tr("Only the function of a surface or a pass can get one, and only once.")};
    const QString text = builtInText(enginePath("nodes/" + key + ".glsl"));
    const QString sample = tokenize(text)[1].text;
    QString name = freeName(draft, sample);
    std::vector<Draft::Splice> splices;
    splices.reserve(pragmas.size() + 1);
    for (const Tokens pragma : pragmas)
        splices.push_back({{int(pragma.back().end()), int(pragma.back().end())}, {' ' + key + '(' + name + ')'}});
    const int end = int(draft.text().size());
    splices.push_back(
        {{end, end}, {(draft.text().endsWith('\n') ? "\n" : "\n\n") + QString(text).replace(sample, name)}});
    draft.apply(std::move(splices));
    return name;
}

} // namespace limn::nodes
