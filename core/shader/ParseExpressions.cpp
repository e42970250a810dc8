#include "core/base/Diagnostic.h"
#include "core/shader/Parser.h"

namespace limn::shader {

int precedenceOf(const QString& text) {
    static const QHash<QString, int> levels{{"||", 1}, {"^^", 2}, {"&&", 3}, {"|", 4},  {"^", 5},  {"&", 6},  {"==", 7},
                                            {"!=", 7}, {"<", 8},  {">", 8},  {"<=", 8}, {">=", 8}, {"<<", 9}, {">>", 9},
                                            {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};
    return levels.value(text);
}

Node Parser::expression() {
    Node left = assignment();
    while (peek().is(",")) {
        left = around(Kind::Binary, std::move(left));
        left.token = m_at++;
        left.children.push_back(assignment());
        left = finish(std::move(left));
    }
    return left;
}

Node Parser::assignment() {
    Node left = binary(1);
    const Token& next = peek();
    const bool assigns = next.kind == Token::Kind::Symbol && next.text.endsWith('=');
    if (!assigns && !next.is("?"))
        return left;
    const Level level(*this);
    Node node = around(assigns ? Kind::Assignment : Kind::Conditional, std::move(left));
    node.token = startWithToken(Kind::Empty).token;
    if (!assigns) {
        node.children.push_back(expression());
        expect(":");
    }
    node.children.push_back(assignment());
    return finish(std::move(node));
}

Node Parser::binary(int loosest) {
    const Level level(*this);
    Node left = unary();
    while (peek().kind == Token::Kind::Symbol) {
        const int precedence = precedenceOf(peek().text);
        if (precedence < loosest)
            break;
        left = around(Kind::Binary, std::move(left));
        left.token = m_at++;
        left.children.push_back(binary(precedence + 1));
        left = finish(std::move(left));
    }
    return left;
}

bool Parser::atCast() const {
    if (!m_grammar.isHlsl || !peek().is("("))
        return false;
    int ahead = 1;
    while (atQualifier(ahead) || peek(ahead).is("struct"))
        ++ahead;
    const QString& name = peek(ahead).text;
    return peek(ahead + 1).isAnyOf(")[<") && (m_ownTypes.contains(name.section("::", -1)) || m_grammar.isType(name));
}

Node Parser::unary() {
    const bool isCast = atCast();
    if (!isCast && !peek().isAnyOf("+-!~") && !peek().is("++") && !peek().is("--"))
        return postfix(primary());
    const Level level(*this);
    Node node = startWithToken(isCast ? Kind::Cast : Kind::Prefix);
    if (isCast) {
        node.children.push_back(type());
        expect(")");
    }
    node.children.push_back(unary());
    return finish(std::move(node));
}

Node Parser::postfix(Node operand) {
    while (operand.kind != Kind::Error) {
        if (peek().is(".")) {
            operand = member(std::move(operand));
        } else if (peek().is("(")) {
            operand = around(Kind::Call, std::move(operand));
            readArguments(operand);
        } else if (peek().is("[")) {
            operand = around(Kind::Index, std::move(operand));
            operand.token = m_at++;
            operand.children.push_back(peek().is("]") ? start(Kind::Empty) : expression());
            expect("]");
        } else if (peek().is("++") || peek().is("--")) {
            operand = around(Kind::Postfix, std::move(operand));
            operand.token = m_at++;
        } else {
            break;
        }
        operand = finish(std::move(operand));
    }
    return operand;
}

Node Parser::member(Node operand) {
    Node node = around(Kind::Member, std::move(operand));
    node.token = m_at++;
    // A dot that is still being typed does not take the next line's declaration for its member.
    if (isName() && !(peek().startsLine && peek(1).isName()))
        node.token = m_at++;
    else
        failExpecting(tr("a member's name"));
    return node;
}

Node Parser::primary() {
    if (isName())
        return finish(startWithToken(Kind::Name));
    if (peek().kind == Token::Kind::Number)
        return finish(startWithToken(Kind::Number));
    if (!peek().is("(")) {
        failExpecting(tr("a value"));
        return start(Kind::Error);
    }
    Node group = startWithToken(Kind::Group);
    group.children.push_back(expression());
    expect(")");
    return finish(std::move(group));
}

void Parser::readArguments(Node& parent) {
    ++m_at;
    if (peek().is("void") && peek(1).is(")"))
        ++m_at;
    if (!peek().is(")")) {
        do
            parent.children.push_back(assignment());
        while (take(","));
    }
    if (!take(")"))
        failExpecting(tr("',' or ')'"));
}

} // namespace limn::shader
