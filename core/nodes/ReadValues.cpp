#include "core/effect/FunctionHelp.h"
#include "core/nodes/GraphReader.h"
#include "core/shader/Evaluate.h"
#include "core/shader/glsl/Glsl.h"

namespace limn::nodes {
namespace {

using namespace shader;
using Kind = Node::Kind;

const Node& withoutBrackets(const Node& node) {
    const Node* inner = &node;
    while (inner->kind == Kind::Group)
        inner = inner->children.data();
    return *inner;
}

void nameOperands(GraphNode& node, const QStringList& names) {
    for (int port = 0; port < int(node.inputs.size()); ++port)
        node.inputs[port].name = names.value(port, QString::number(port + 1));
}

/// By the components that each fills: `xy`, `z`.
void nameComponents(GraphNode& node) {
    int filled = 0;
    QStringList names;
    for (const Port& port : node.inputs) {
        names << QString("xyzw").mid(filled, port.type.rows);
        filled += port.type.rows;
    }
    const Type made = Type::named(node.name).value_or(Type());
    nameOperands(node, node.inputs.size() == 1                  ? QStringList{"value"}
                       : made.isVector() && filled == made.rows ? names
                                                                : QStringList());
}

} // namespace

Span GraphReader::spanOf(const Node& node) const {
    const std::vector<Token>& tokens = m_syntax.code.tokens;
    return node.end > node.begin ? Span{int(tokens[node.begin].offset), int(tokens[node.end - 1].end())} : Span();
}

Expression GraphReader::typed(const Node& node) const {
    std::vector<Token> tokens;
    Faults faults;
    Expansion{m_file.macros(), false}.expand(m_syntax.code.tokensOf(node), tokens, faults);
    return glsl::readExpression(std::move(tokens), {m_scope}, faults);
}

bool GraphReader::isLiteral(const Node& node) const {
    const QString& text = textOf(node.kind == Kind::Call ? node.children[0] : node);
    // `-(1.0)` is a node that negates, and `-1.0` a number.
    if (node.kind == Kind::Prefix && (text == "-" || text == "+"))
        return node.children[0].kind == Kind::Number;
    if (node.kind == Kind::Group)
        return isLiteral(node.children[0]);
    if (node.kind != Kind::Call)
        return node.kind == Kind::Number || (node.kind == Kind::Name && (text == "true" || text == "false"));
    const Type made = Type::named(text).value_or(Type());
    return (made.isScalar() || made.isVector()) && std::all_of(node.children.begin() + 1, node.children.end(),
                                                               [this](const Node& each) { return isLiteral(each); });
}

bool GraphReader::followsMembers(const Variable& variable, bool isWritten) const {
    return variable.type.isStruct() && (variable.isWritten() || (!isWritten && !m_values.contains(variable.name)));
}

QString GraphReader::pathOf(const Node& node) const {
    if (node.kind == Kind::Name)
        return textOf(node);
    if (node.kind != Kind::Member || node.children[0].kind != Kind::Name)
        return {};
    const auto variable = m_scope->find<VariableRef>(textOf(node.children[0]));
    return variable && followsMembers(*variable, false) && variable->type.structure->field(textOf(node))
               ? variable->name + '.' + textOf(node)
               : QString();
}

Socket GraphReader::add(GraphNode node) {
    node.step = int(m_graph.steps.size()) - 1;
    m_graph.nodes.push_back(std::move(node));
    return {int(m_graph.nodes.size()) - 1};
}

Socket GraphReader::addLeaf(const QString& path, const Type& type) {
    const auto variable = m_scope->find<VariableRef>(path.section('.', 0, 0));
    const VariableRef named =
        variable && path.contains('.') ? variable->type.structure->field(path.section('.', 1)) : variable;
    const bool isParameter =
        variable && variable->storage == Variable::Storage::Uniform && variable->origin == Origin::Own;
    return add({.kind = isParameter ? GraphNode::Kind::Parameter : GraphNode::Kind::Input,
                .name = path,
                .documentation = named ? named->documentation : QString(),
                .outputs = {{{}, type}}});
}

/// A struct that is being filled in, read as a whole.
Socket GraphReader::wholeSoFar(const QString& name, const Port& base) {
    GraphNode whole{
        .kind = GraphNode::Kind::Construct, .name = base.type.name(), .inputs = {base}, .outputs = {{{}, base.type}}};
    whole.inputs[0].name = "rest";
    for (const VariableRef& field : base.type.structure->fields) {
        if (!m_values.contains(name + '.' + field->name))
            continue;
        whole.inputs.push_back(portOfPath(name + '.' + field->name));
        whole.inputs.back().name = field->name;
    }
    for (Port& port : whole.inputs)
        port.isFixed = true;
    return whole.inputs.size() > 1 ? add(std::move(whole)) : base.source;
}

Port GraphReader::portOfPath(const QString& path) {
    const QString name = path.section('.', 0, 0);
    const auto variable = m_scope->find<VariableRef>(name);
    const bool isMember = name != path;
    Port port{.type = !variable  ? Type()
                      : isMember ? variable->type.structure->field(path.section('.', 1))->type
                                 : variable->type};
    Step& step = m_graph.steps.back();
    step.reads << path;
    const auto take = [&](const Binding& binding, Port& into) {
        into.source = binding.value.source;
        into.value = binding.value.value;
        step.needs << binding.step;
        m_graph.steps[binding.step].isRead = true;
    };
    if (const auto found = m_values.find(path); found != m_values.end()) {
        take(found->second, port);
    } else if (const auto whole = m_values.find(name); whole != m_values.end()) {
        Port of{.name = "value", .type = variable->type, .isFixed = true};
        take(whole->second, of);
        port.source = add({.kind = GraphNode::Kind::Member,
                           .name = path.section('.', 1),
                           .inputs = {of},
                           .outputs = {{{}, port.type}}});
    } else {
        port.source = addLeaf(path, port.type);
    }
    if (!isMember && variable && followsMembers(*variable, true))
        port.source = wholeSoFar(name, port);
    return port;
}

Port GraphReader::portOf(const Node& bracketed) {
    const Node& node = withoutBrackets(bracketed);
    const Expression asTyped = typed(node);
    const size_t before = m_graph.nodes.size();
    const QString path = pathOf(node);
    Port port;
    if (isLiteral(node))
        port.value = evaluate(asTyped).value_or(std::vector<double>());
    else if (m_file.macros().contains(path))
        port.source = addLeaf(path, asTyped.type);
    else if (!path.isEmpty())
        port = portOfPath(path);
    else
        port.source = add(nodeOf(node, asTyped));
    port.type = asTyped.type;
    port.span = spanOf(bracketed);
    port.isPrimary = bracketed.kind != Kind::Binary && bracketed.kind != Kind::Prefix &&
                     bracketed.kind != Kind::Conditional && bracketed.kind != Kind::Number;
    if (m_graph.nodes.size() == before)
        return port;
    GraphNode& made = m_graph.nodes.back();
    made.span = spanOf(node);
    made.outerSpan = port.span;
    if (made.anchor < 0)
        made.anchor = int(m_syntax.code.tokenOf(node).offset);
    if (!path.isEmpty() && made.kind == GraphNode::Kind::Member) { // the text has the whole, too
        made.inputs[0].span = spanOf(node.children[0]);
        made.inputs[0].isFixed = false;
    }
    return port;
}

void GraphReader::nameArguments(GraphNode& call) const {
    if (const auto macro = m_file.macros().value(call.name))
        return nameOperands(call, macro->parameters);
    // While its arguments fit no overload, any that takes as many names them.
    for (const FunctionRef& overload : m_scope->functions(call.name))
        if (!call.function && overload->parameters.size() == call.inputs.size())
            call.function = overload;
    nameOperands(call, {});
    if (!call.function)
        return;
    call.documentation = call.function->documentation;
    const FunctionHelp help = helpFrom(call.documentation);
    for (size_t port = 0; port < call.inputs.size(); ++port) {
        if (const QString& name = call.function->parameters[port]->name; !name.isEmpty())
            call.inputs[port].name = name;
        call.inputs[port].comment = help.arguments.value(call.inputs[port].name).comment;
    }
}

GraphNode GraphReader::nodeOf(const Node& node, const Expression& typed) {
    const bool isCall = node.kind == Kind::Call;
    const Node& named = isCall ? node.children[0] : node;
    GraphNode made{.kind = GraphNode::Kind::Operator,
                   .name = textOf(named),
                   .outputs = {{{}, typed.type}},
                   .anchor = int(m_syntax.code.tokenOf(named).offset)};
    for (size_t child = isCall ? 1 : 0; child < node.children.size(); ++child)
        made.inputs.push_back(portOf(node.children[child]));
    const auto structure = m_scope->find<StructureRef>(made.name);
    if (node.kind == Kind::Member) {
        made.kind = GraphNode::Kind::Member;
        nameOperands(made, {"value"});
    } else if (!isCall) {
        nameOperands(made, node.kind == Kind::Conditional ? QStringList{"condition", "ifTrue", "ifFalse"}
                           : node.kind == Kind::Index     ? QStringList{"list", "index"}
                                                          : QStringList{"a", "b"});
    } else if (structure || Type::named(made.name)) {
        made.kind = GraphNode::Kind::Construct;
        nameComponents(made);
        for (size_t port = 0; structure && port < std::min(made.inputs.size(), structure->fields.size()); ++port)
            made.inputs[port].name = structure->fields[port]->name;
    } else {
        made.kind = GraphNode::Kind::Call;
        made.function = m_file.macros().contains(made.name) ? nullptr : typed.function;
        nameArguments(made);
    }
    return made;
}

} // namespace limn::nodes
