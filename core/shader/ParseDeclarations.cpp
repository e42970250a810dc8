#include "core/base/Diagnostic.h"
#include "core/shader/Parser.h"

namespace limn::shader {

/// Words such as HLSL's `sample` and `point` are names too, unless a type follows.
bool Parser::atQualifier(int ahead) const {
    if (!m_grammar.isHlsl && peek(ahead).is("layout"))
        return peek(ahead + 1).is("(");
    return peek(ahead + 1).isName() && m_grammar.qualifiers.contains(peek(ahead).text);
}

bool Parser::atDeclaration() const {
    if (atQualifier() || peek().is("struct"))
        return true;
    if (!isName())
        return false;
    if (peek(1).is("<"))
        return m_grammar.templates.contains(peek().text);
    const int after = peek(1).is("[") && !m_grammar.isHlsl ? pastBrackets(1) : 1;
    // A name that is still being typed does not take the next line for its variable.
    return isName(after) && !(peek(after).startsLine && (isName(after + 1) || peek(after + 1).isAnyOf(".(")));
}

Node Parser::globalItem() {
    if (peek().is(";"))
        return finish(startWithToken(Kind::Empty));
    if (!m_grammar.isHlsl || !(peek().is("cbuffer") || peek().is("tbuffer") || peek().is("namespace")))
        return declaration();
    const Level level(*this);
    Node buffer = startWithToken(Kind::Buffer);
    m_at += int(isName());
    readSemantics(buffer);
    readBraces(buffer, &Parser::globalItem);
    return finish(std::move(buffer));
}

Node Parser::declaration() {
    const Level level(*this);
    if (peek().is(";"))
        return finish(startWithToken(Kind::Empty));
    Node declared = type();
    if (declared.token >= 0 && isName() && peek(1).is("("))
        return function(std::move(declared));
    const bool isTypedef = std::ranges::any_of(declared.all(Kind::Qualifier),
                                               [&](const Node& word) { return m_tokens[word.token].is("typedef"); });
    Node node = around(Kind::Declaration, std::move(declared));
    if (!m_lost && !peek().is(";")) {
        do {
            if (isTypedef)
                m_ownTypes.insert(peek().text);
            node.children.push_back(declarator());
        } while (take(","));
    }
    expect(";");
    return finish(std::move(node));
}

Node Parser::function(Node returned) {
    Node node = around(Kind::Function, std::move(returned));
    node.token = m_at;
    m_at += 2;
    if (peek().is("void") && peek(1).is(")"))
        ++m_at;
    if (!peek().is(")")) {
        do
            node.children.push_back(parameter());
        while (take(","));
    }
    expect(")");
    readSemantics(node);
    if (peek().is("{"))
        node.children.push_back(block());
    else if (!take(";"))
        failExpecting(tr("the function's body"));
    return finish(std::move(node));
}

Node Parser::parameter() {
    Node node = around(Kind::Declaration, type());
    if (isName())
        node.children.push_back(declarator());
    return finish(std::move(node));
}

Node Parser::declarator() {
    Node node = start(Kind::Declarator);
    node.token = expectName("a name");
    readDimensions(node);
    readSemantics(node);
    if (m_grammar.isHlsl && peek().is("<")) { // annotations, which only tools read
        while (!atEnd() && !take(">"))
            ++m_at;
    }
    if (m_grammar.isHlsl && (peek().is("{") || (peek().is("=") && peek(1).is("sampler_state") && peek(2).is("{")))) {
        m_at += peek().is("=") ? 2 : 0; // a sampler's state, which Unity ignores
        skipBrackets();
    } else if (peek().is("=")) {
        Node initializer = startWithToken(Kind::Initializer);
        initializer.children.push_back(initialValue());
        node.children.push_back(finish(std::move(initializer)));
    }
    return finish(std::move(node));
}

Node Parser::initialValue() {
    if (!peek().is("{"))
        return assignment();
    const Level level(*this);
    Node list = startWithToken(Kind::List);
    while (!atEnd() && !peek().is("}")) {
        list.children.push_back(initialValue());
        if (!take(","))
            break;
    }
    expect("}");
    return finish(std::move(list));
}

Node Parser::type() {
    Node node = start(Kind::Type);
    readAttributes(node);
    while (atQualifier()) {
        Node qualifier = startWithToken(Kind::Qualifier);
        if (peek().is("("))
            skipBrackets();
        node.children.push_back(finish(std::move(qualifier)));
    }
    if (peek().is("struct")) {
        node.children.push_back(structure());
        node.token = node.children.back().token < 0 ? node.children.back().begin : node.children.back().token;
    } else {
        node.token = expectName("a type");
    }
    if (m_grammar.isHlsl && take("<")) {
        while (peek().isName() || peek().kind == Token::Kind::Number) {
            node.children.push_back(finish(startWithToken(Kind::TemplateArgument)));
            take(",");
        }
        expect(">");
    }
    readDimensions(node);
    return finish(std::move(node));
}

/// In HLSL, `struct Name` without braces names a type that exists, and the node has the kind Name.
Node Parser::structure() {
    Node node = start(Kind::Struct);
    ++m_at;
    if (isName()) {
        m_ownTypes.insert(peek().text);
        node.token = m_at++;
    }
    if (m_grammar.isHlsl && node.token >= 0 && !peek().isAnyOf("{:")) {
        node.kind = Kind::Name;
        return finish(std::move(node));
    }
    readSemantics(node); // the struct that it extends
    readBraces(node, &Parser::declaration);
    return finish(std::move(node));
}

void Parser::readAttributes(Node& parent) {
    while (m_grammar.isHlsl && peek().is("[")) {
        Node attribute = start(Kind::Attribute);
        ++m_at;
        attribute.token = expectName("an attribute");
        if (peek().is("(") && peek(1).kind == Token::Kind::String)
            skipBrackets();
        else if (peek().is("("))
            readArguments(attribute);
        expect("]");
        parent.children.push_back(finish(std::move(attribute)));
    }
}

void Parser::readDimensions(Node& parent) {
    while (peek().is("[")) {
        Node dimension = startWithToken(Kind::Dimension);
        dimension.children.push_back(peek().is("]") ? start(Kind::Empty) : assignment());
        expect("]");
        parent.children.push_back(finish(std::move(dimension)));
    }
}

void Parser::readSemantics(Node& parent) {
    while (m_grammar.isHlsl && take(":")) {
        if (isName() && peek(1).is("(")) { // `register` and `packoffset` say nothing that GLSL needs
            ++m_at;
            skipBrackets();
            continue;
        }
        Node semantic = start(Kind::Semantic);
        semantic.token = expectName("a semantic");
        parent.children.push_back(finish(std::move(semantic)));
    }
}

} // namespace limn::shader
