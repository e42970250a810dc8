#include "core/nodes/GraphReader.h"

#include "core/effect/Hints.h"
#include "core/shader/glsl/Glsl.h"

namespace limn::nodes {
namespace {

using namespace shader;
using Kind = Node::Kind;

std::optional<QPointF> placeIn(const QString& remark) {
    const QStringList numbers = hintIn(remark, "node").value_or(QString()).split(',');
    bool isX = false;
    bool isY = false;
    const QPointF place(numbers[0].toDouble(&isX), numbers.value(1).toDouble(&isY));
    constexpr double farthest = 1e6;
    return isX && isY && place.manhattanLength() < farthest ? std::optional(place) : std::nullopt;
}

} // namespace

NodeGraph graphOf(const NodeFile& file, int function) {
    return GraphReader(file, file.syntax(), function).run();
}

GraphReader::GraphReader(const NodeFile& file, const FileSyntax& syntax, int function)
    : m_file(file), m_syntax(syntax), m_scope(std::make_shared<Scope>(file.program().scope)) {
    const NodeFile::Definition& definition = file.functions()[function];
    m_graph.function = definition.function;
    for (const Node& item : syntax.code.root.all(Kind::Function))
        if (syntax.code.tokenOf(item).offset == definition.offset)
            m_definition = &item;
    for (const VariableRef& parameter : definition.function->parameters)
        m_scope->add(parameter);
}

NodeGraph GraphReader::run() {
    const Node* block = m_definition ? m_definition->find(Kind::Block) : nullptr;
    const Node& body = block ? *block : m_syntax.code.root;
    m_graph.span = spanOf(m_definition ? *m_definition : body);
    m_graph.body = spanOf(body);
    const auto isInside = [&](const std::vector<Token>& directive) {
        return m_graph.body.holds({int(directive[0].offset), int(directive[0].offset)});
    };
    const Tokens tokens = m_syntax.code.tokensOf(body);
    m_graph.isOneBlock = !block || std::ranges::any_of(m_syntax.directives, isInside) ||
                         std::ranges::any_of(m_syntax.faults.items(), [&](const Fault& fault) {
                             return tokens.front().line <= fault.line && fault.line <= tokens.back().line;
                         });
    if (m_graph.isOneBlock)
        addCode({m_graph.body.start + 1, m_graph.body.end - 1},
                m_file.program().definitionOf(m_graph.function)->statements[0]);
    else
        for (const Node& statement : body.children)
            readStatement(statement, &statement == &body.children.back());
    addOutput();
    readRemarks();
    m_graph.scope = m_scope;
    return std::move(m_graph);
}

/// A Block of what the tokens say, against the names so far.
Statement GraphReader::typedStatement(Tokens tokens) const {
    std::vector<Token> wrapped = tokenize(m_graph.function->returned.name() + " limnStatement() {");
    Faults faults;
    Expansion{m_file.macros(), false}.expand(tokens, wrapped, faults);
    wrapped.push_back({Token::Kind::Symbol, "}"});
    Program program = glsl::readProgram(std::move(wrapped), {m_scope}, faults);
    return program.items.empty() || program.items[0].statements.empty() ? Statement()
                                                                        : std::move(program.items[0].statements[0]);
}

/// Nodes may be worked out in any order, and whether or not they are needed.
bool GraphReader::hasFormAsNodes(const Expression& expression, bool isConditional) const {
    const NodeFile::SideEffects effects = m_file.effectsOf(expression.function);
    if (effects.writesGlobals || (effects.discards && isConditional) || expression.text == ",")
        return false;
    const bool chooses =
        expression.kind == Expression::Kind::Conditional || expression.text == "&&" || expression.text == "||";
    for (size_t at = 0; at < expression.operands.size(); ++at)
        if (expression.writes(at) || !hasFormAsNodes(expression.operands[at], isConditional || (chooses && at > 0)))
            return false;
    return expression.kind != Expression::Kind::Construct || !expression.type.isArray();
}

void GraphReader::noteGlobals(const Statement& typed) {
    Step& step = m_graph.steps.back();
    forEachExpression(typed, [&](const Expression& each) {
        const NodeFile::SideEffects effects = m_file.effectsOf(each.function);
        if (effects.readsGlobals)
            step.reads << allGlobals;
        if (effects.writesGlobals)
            step.writes << allGlobals;
    });
    for (QSet<QString>* paths : {&step.reads, &step.writes})
        for (const QString& path : QSet(*paths))
            if (const auto variable = m_scope->find<VariableRef>(path.section('.', 0, 0));
                variable && isMutableGlobal(*variable))
                *paths << allGlobals + '.' + path;
}

Step& GraphReader::startStep(Step::Kind kind, const Span& span, int anchor) {
    return m_graph.steps.emplace_back(Step{.kind = kind, .span = span, .anchor = anchor});
}

void GraphReader::readStatement(const Node& statement, bool isLast) {
    if (statement.kind == Kind::Empty)
        return;
    const Statement asTyped = typedStatement(m_syntax.code.tokensOf(statement));
    const size_t before = m_graph.steps.size();
    const bool returns = statement.kind == Kind::Return && isLast && !statement.children.empty() &&
                         hasFormAsNodes(typed(statement.children[0]));
    if (returns) {
        Step& step = startStep(Step::Kind::Return, spanOf(statement), spanOf(statement).start);
        step.type = m_graph.function->returned;
        setValue(statement.children[0], false);
    } else if (!readDeclaration(statement, asTyped) && !readAssignment(statement) && !readDiscard(statement)) {
        addCode(spanOf(statement), asTyped);
    }
    noteGlobals(asTyped);
    for (size_t step = before; step < m_graph.steps.size(); ++step)
        m_graph.steps[step].line = m_syntax.code.tokens[statement.begin].line % linesPerFile;
}

bool GraphReader::readDeclaration(const Node& statement, const Statement& typed) {
    if (statement.kind != Kind::Declaration || statement.children[0].find(Kind::Struct))
        return false;
    std::vector<VariableRef> variables;
    bool hasForm = true;
    forEachStatement(typed, [&](const Statement& each) {
        if (!each.variable)
            return;
        variables.push_back(each.variable);
        hasForm = hasForm && !each.variable->type.isArray() &&
                  (each.expressions.empty() || hasFormAsNodes(each.expressions[0]));
    });
    if (!hasForm || variables.size() + 1 != statement.children.size())
        return false;
    const Node& type = statement.children[0];
    for (size_t index = 0; index < variables.size(); ++index) {
        const Node& declarator = statement.children[index + 1];
        Step& step = startStep(Step::Kind::Declaration, spanOf(statement), spanOf(declarator).start);
        step.target = variables[index]->name;
        step.type = step.value.type = variables[index]->type;
        step.typeSpan = spanOf(type);
        step.comma = index > 0 ? int(m_syntax.code.tokens[declarator.begin - 1].offset) : -1;
        step.isConstant = variables[index]->isReadOnly;
        if (const Node* initializer = declarator.find(Kind::Initializer))
            setValue(initializer->children[0], true);
        m_scope->add(variables[index]);
        bind(step.target, step.value);
    }
    return true;
}

bool GraphReader::readAssignment(const Node& statement) {
    if (statement.kind != Kind::Evaluate || statement.children[0].kind != Kind::Assignment)
        return false;
    const Node& assignment = statement.children[0];
    QStringList parts;
    const Node* whole = assignment.children.data();
    for (; whole->kind == Kind::Member; whole = whole->children.data())
        parts.prepend(textOf(*whole));
    const bool isVariable = whole->kind == Kind::Name && !m_file.macros().contains(textOf(*whole));
    const VariableRef variable = isVariable ? m_scope->find<VariableRef>(textOf(*whole)) : nullptr;
    if (!variable || variable->type.isArray() || !hasFormAsNodes(typed(assignment.children[1])))
        return false;
    const VariableRef member =
        !parts.empty() && followsMembers(*variable, true) ? variable->type.structure->field(parts[0]) : nullptr;
    const QString path = member ? variable->name + '.' + parts.takeFirst() : variable->name;
    const bool replaces = parts.empty() && textOf(assignment) == "=";
    Step& step =
        startStep(replaces ? Step::Kind::Assignment : Step::Kind::Update, spanOf(statement), spanOf(statement).start);
    step.target = path;
    step.type = (member ? member : variable)->type;
    if (replaces)
        setValue(assignment.children[1], !variable->isWritten() && !variable->isGlobal);
    else
        addUpdate(assignment, parts.join('.'));
    bind(path, step.value);
    return true;
}

/// `if (condition) discard;` is code, but its condition has a form as nodes.
bool GraphReader::readDiscard(const Node& statement) {
    if (statement.kind != Kind::If || statement.children.size() != 2 || statement.children[1].kind != Kind::Jump ||
        textOf(statement.children[1]) != "discard" || !hasFormAsNodes(typed(statement.children[0])))
        return false;
    const Span span = spanOf(statement);
    Step& step = startStep(Step::Kind::Code, span, span.start);
    GraphNode node{.kind = GraphNode::Kind::Code, .name = "discard", .inputs = {portOf(statement.children[0])}};
    node.inputs[0].name = "when";
    node.span = node.outerSpan = span;
    node.anchor = span.start;
    node.isRoot = true;
    step.root = add(std::move(node)).node;
    return true;
}

void GraphReader::setValue(const Node& value, bool showsLiterals) {
    Step& step = m_graph.steps.back();
    step.value = portOf(value);
    if (showsLiterals && isLiteral(value) && !step.value.value.empty()) {
        const bool isColor = step.target.contains("color", Qt::CaseInsensitive) && step.value.value.size() > 2;
        // A vector with each of its numbers written out takes a wire into each.
        const bool hasParts = value.kind == Kind::Call && value.children.size() > 2 && !isColor;
        GraphNode constant = hasParts ? nodeOf(value, typed(value)) : GraphNode{.inputs = {step.value}};
        constant.kind = GraphNode::Kind::Constant;
        constant.name = step.value.type.name();
        constant.outputs = {{{}, step.value.type}};
        constant.span = constant.outerSpan = step.value.span;
        constant.anchor = hasParts ? constant.anchor : step.anchor;
        if (!hasParts)
            std::tie(constant.inputs[0].name, constant.inputs[0].comment) = std::pair("value", isColor ? "@color" : "");
        step.value.value.clear();
        step.value.source = add(std::move(constant));
    }
    if (!m_graph.isInline(step.value))
        return;
    step.root = step.value.source.node;
    m_graph.nodes[step.root].isRoot = true;
    m_graph.nodes[step.root].outputs[0].name = step.target;
}

void GraphReader::addUpdate(const Node& assignment, const QString& part) {
    Step& step = m_graph.steps.back();
    GraphNode node{.kind = GraphNode::Kind::Update,
                   .name = (part + ' ' + textOf(assignment)).trimmed(),
                   .inputs = {portOfPath(step.target), portOf(assignment.children[1])},
                   .outputs = {{step.target, step.type}},
                   .span = spanOf(assignment),
                   .outerSpan = step.span,
                   .anchor = int(m_syntax.code.tokenOf(assignment).offset),
                   .isRoot = true};
    node.inputs[0].name = part.isEmpty() ? "a" : "whole";
    node.inputs[0].path = step.target;
    node.inputs[1].name = part.isEmpty() ? QString("b") : part;
    if (typed(assignment).isError())
        node.outputs[0].type = {};
    step.value = {.type = step.type, .source = add(std::move(node))};
    step.root = step.value.source.node;
}

void GraphReader::bind(const QString& path, const Port& value) {
    std::erase_if(m_values, [&](const auto& entry) { return entry.first.startsWith(path + '.'); });
    m_values[path] = {value, int(m_graph.steps.size()) - 1};
    m_graph.steps.back().writes << path;
}

void GraphReader::readRemarks() {
    const QString& text = m_syntax.text;
    const auto remarkAfter = [&](int offset) {
        while (offset < text.size() && (text[offset] == ' ' || text[offset] == '\t'))
            ++offset;
        const qsizetype end = text.indexOf('\n', offset);
        return QStringView(text).mid(offset).startsWith(u"//") ? Span{offset, int(end < 0 ? text.size() : end)}
                                                               : Span();
    };
    const auto read = [&](const Span& remark, GraphNode& node) {
        const QString comment = text.mid(remark.start, remark.length()).mid(2);
        node.place = placeIn(comment);
        node.frame = hintIn(comment, "frame").value_or(QString()).trimmed();
        node.note = withoutHints(comment);
    };
    m_graph.remark = remarkAfter(m_graph.body.start + 1);
    read(m_graph.remark, m_graph.nodes.back());
    for (size_t index = 0; index < m_graph.steps.size() && !m_graph.isOneBlock; ++index) {
        Step& step = m_graph.steps[index];
        if (index + 1 == m_graph.steps.size() || m_graph.steps[index + 1].comma < 0)
            step.remark = remarkAfter(step.span.end);
        if (step.root >= 0)
            read(step.remark, m_graph.nodes[step.root]);
    }
}

} // namespace limn::nodes
