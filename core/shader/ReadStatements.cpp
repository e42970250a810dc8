#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Reader.h"

namespace limn::shader {

using Kind = Node::Kind;
using Made = Statement::Kind;

Statement Reader::statement(const Node& node) {
    Statement (Reader::*read)(const Node&) = &Reader::simple;
    switch (node.kind) {
    case Kind::Block:
        read = &Reader::blockOf;
        break;
    case Kind::If:
        read = &Reader::branch;
        break;
    case Kind::For:
    case Kind::While:
    case Kind::Do:
        read = &Reader::loop;
        break;
    case Kind::Switch:
        read = &Reader::switchStatement;
        break;
    case Kind::Case:
        read = &Reader::label;
        break;
    case Kind::Jump:
        read = &Reader::jump;
        break;
    case Kind::Return:
        read = &Reader::returning;
        break;
    default:
        break;
    }
    Statement made = (this->*read)(node);
    if (node.begin == node.end)
        return made;
    const Token& first = m_syntax.tokens[node.begin];
    made.place = first.place();
    if (first.startsLine && node.kind != Kind::Block)
        made.comment = commentAbove(made.place.line);
    if (node.end == int(m_syntax.tokens.size()) || m_syntax.tokens[node.end].startsLine)
        made.remark = made.statements.empty() ? remarkOn(m_syntax.tokens[node.end - 1].place().line) : QString();
    return made;
}

Statement Reader::simple(const Node& node) {
    if (node.kind == Kind::Evaluate)
        return build::evaluate(expression(node.children[0]));
    Statement group;
    readItem(node, Context::Local, group.statements);
    if (group.statements.size() != 1)
        return group;
    return std::move(group.statements[0]);
}

Statement Reader::blockOf(const Node& node) {
    Statement block{Made::Block};
    openScope();
    for (const Node& child : node.children)
        if (child.kind != Kind::Empty && child.kind != Kind::Error)
            block.statements.push_back(statement(child));
    closeScope(node);
    block.lastLine = m_syntax.tokens[std::max(node.end - 1, 0)].place().line;
    return block;
}

Statement Reader::body(const Node& node) {
    if (node.kind == Kind::Block)
        return statement(node);
    Statement block{Made::Block, placeOf(node)};
    openScope();
    if (node.kind != Kind::Empty)
        block.statements.push_back(statement(node));
    closeScope(node);
    return block;
}

Expression Reader::condition(const Node& node) {
    return converted(expression(node), types::boolean);
}

Statement Reader::branch(const Node& node) {
    Statement made{Made::If};
    made.expressions.push_back(condition(node.children[0]));
    for (const Node& child : node.children | std::views::drop(1))
        made.statements.push_back(body(child));
    return made;
}

Statement Reader::loop(const Node& node) {
    const bool isFor = node.kind == Kind::For;
    const Node& test = node.children[node.kind == Kind::While ? 0 : 1];
    Statement made{isFor ? Made::For : node.kind == Kind::Do ? Made::Do : Made::While};
    openScope();
    if (isFor)
        made.statements.push_back(build::group(build::list(statement(node.children[0]))));
    // A condition that declares a variable does so anew at the start of each iteration.
    std::vector<Statement> opening;
    if (test.kind == Kind::Declaration)
        readItem(test, Context::Local, opening);
    if (!opening.empty()) {
        Expression holds = converted(build::use(opening.back().variable), types::boolean);
        opening.push_back(build::when(build::prefix("!", std::move(holds)), {{Made::Break}}));
    }
    made.expressions.push_back(!opening.empty()           ? build::boolean(true)
                               : test.kind == Kind::Empty ? Expression()
                                                          : condition(test));
    if (isFor)
        made.expressions.push_back(node.children[2].kind == Kind::Empty ? Expression() : expression(node.children[2]));
    ++m_loops;
    made.statements.push_back(body(node.kind == Kind::Do ? node.children[0] : node.children.back()));
    --m_loops;
    std::vector<Statement>& iteration = made.statements.back().statements;
    iteration.insert(iteration.begin(), opening.begin(), opening.end());
    closeScope(node);
    return made;
}

Statement Reader::switchStatement(const Node& node) {
    Statement made{Made::Switch};
    Expression value = expression(node.children[0]);
    if (value.type != types::unsignedInteger)
        value = converted(std::move(value), types::integer);
    m_switches.push_back(value.type);
    made.expressions.push_back(std::move(value));
    made.statements.push_back(statement(node.children[1]));
    m_switches.pop_back();
    return made;
}

Statement Reader::label(const Node& node) {
    Statement made{Made::Case};
    if (m_switches.empty())
        fail(node, tr("'%1' belongs in a switch").arg(textOf(node)));
    if (m_switches.empty() || node.children.empty())
        return made;
    Expression value = expression(node.children[0]);
    if (!value.isError() && (!isConstant(value) || !value.type.isScalar() || !value.type.isInteger()))
        fail(node, tr("a case needs a constant int"));
    made.expressions.push_back(build::convert(std::move(value), m_switches.back()));
    return made;
}

Statement Reader::jump(const Node& node) {
    const QString& word = textOf(node);
    if (word == "discard")
        return {Made::Discard};
    if (m_loops == 0 && (word == "continue" || m_switches.empty()))
        fail(node, tr("'%1' belongs in a loop").arg(word));
    return {word == "break" ? Made::Break : Made::Continue};
}

Statement Reader::returning(const Node& node) {
    const Type& wanted = m_function->returned;
    if (node.children.empty()) {
        if (wanted != types::none && !wanted.isError())
            fail(node, tr("'%1' must return a %2").arg(m_function->name, wanted.name()));
        return {Made::Return};
    }
    Expression value = expression(node.children[0]);
    if (wanted != types::none)
        return build::returning(converted(std::move(value), wanted));
    if (value.type != types::none && !value.isError())
        fail(node, tr("'%1' is void, so it returns no value").arg(m_function->name));
    return build::group(build::list(build::evaluate(std::move(value)), Statement{Made::Return}));
}

} // namespace limn::shader
