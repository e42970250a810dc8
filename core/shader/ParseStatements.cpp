#include "core/base/Diagnostic.h"
#include "core/shader/Parser.h"

namespace limn::shader {

Node Parser::statement() {
    const Level level(*this);
    while (m_grammar.isHlsl && peek().is("[")) // hints such as [unroll], which change no result
        skipBrackets();
    const Token& first = peek();
    if (first.is("{"))
        return block();
    if (first.is("if") || first.is("while") || first.is("switch"))
        return branch();
    if (first.is("for"))
        return forLoop();
    if (first.is("do"))
        return doLoop();
    if (first.is("case") || first.is("default"))
        return label();
    if (first.is("return") || first.is("break") || first.is("continue") || first.is("discard"))
        return jump();
    if (first.is("else"))
        fail(tr("this 'else' follows no 'if'"));
    return simpleStatement();
}

Node Parser::block() {
    Node node = start(Kind::Block);
    readBraces(node, &Parser::statement);
    return finish(std::move(node));
}

Node Parser::simpleStatement() {
    if (peek().is(";") || atDeclaration())
        return declaration();
    Node node = around(Kind::Evaluate, expression());
    expect(";");
    return finish(std::move(node));
}

/// A declaration with one initialized variable, or an expression.
Node Parser::condition() {
    return atDeclaration() ? parameter() : expression();
}

Node Parser::branch() {
    Node node = startWithToken(peek().is("if") ? Kind::If : peek().is("while") ? Kind::While : Kind::Switch);
    expect("(");
    node.children.push_back(node.kind == Kind::While ? condition() : expression());
    expect(")");
    node.children.push_back(node.kind == Kind::Switch ? block() : statement());
    if (node.kind == Kind::If && take("else"))
        node.children.push_back(statement());
    return finish(std::move(node));
}

Node Parser::forLoop() {
    Node node = startWithToken(Kind::For);
    expect("(");
    node.children.push_back(simpleStatement());
    node.children.push_back(peek().is(";") ? start(Kind::Empty) : condition());
    expect(";");
    node.children.push_back(peek().is(")") ? start(Kind::Empty) : expression());
    expect(")");
    node.children.push_back(statement());
    return finish(std::move(node));
}

Node Parser::doLoop() {
    Node node = startWithToken(Kind::Do);
    node.children.push_back(statement());
    expect("while");
    expect("(");
    node.children.push_back(expression());
    expect(")");
    expect(";");
    return finish(std::move(node));
}

Node Parser::label() {
    const bool hasValue = peek().is("case");
    Node node = startWithToken(Kind::Case);
    if (hasValue)
        node.children.push_back(expression());
    expect(":");
    return finish(std::move(node));
}

Node Parser::jump() {
    Node node = startWithToken(peek().is("return") ? Kind::Return : Kind::Jump);
    if (node.kind == Kind::Return && !peek().is(";"))
        node.children.push_back(expression());
    expect(";");
    return finish(std::move(node));
}

} // namespace limn::shader
