#pragma once

#include "core/shader/Syntax.h"

namespace limn::shader {

/// Recursive descent over GLSL or HLSL. After a fault it goes on at the next statement. Use it through Syntax.h.
class Parser {
public:
    Parser(Tokens tokens, const Grammar& grammar, Faults& faults)
        : m_tokens(tokens), m_grammar(grammar), m_faults(faults) {}

    Node file();
    Node wholeExpression();

private:
    using Kind = Node::Kind;

    /// Counts one level of recursion while it lives.
    class Level {
    public:
        explicit Level(Parser& parser);
        ~Level() { --m_parser.m_depth; }
        Q_DISABLE_COPY_MOVE(Level)

    private:
        Parser& m_parser;
    };

    // Parser.cpp
    bool atEnd() const { return m_at >= int(m_tokens.size()); }
    const Token& peek(int ahead = 0) const;
    bool isName(int ahead = 0) const;
    bool take(const char* text);
    void expect(const char* text);
    /// The place of the name that it takes, or -1 after a fault.
    int expectName(const char* what);
    /// How far ahead the token after the closing bracket is.
    int pastBrackets(int ahead) const;
    void skipBrackets() { m_at += pastBrackets(0); }
    void fail(const QString& text, int line = 0);
    void failExpecting(const QString& what);
    void refuseNesting();
    Node start(Kind kind) const { return {kind, m_at, m_at}; }
    /// Starts a node at the next token, and takes that as its own.
    Node startWithToken(Kind kind);
    /// Starts a node whose first child is already read.
    static Node around(Kind kind, Node first);
    Node finish(Node node);
    /// Reads items up to a `}` or the end, and skips what is left of each that is at fault.
    void readItems(Node& parent, Node (Parser::*item)());
    void readBraces(Node& parent, Node (Parser::*item)());

    // ParseDeclarations.cpp
    bool atQualifier(int ahead = 0) const;
    bool atDeclaration() const;
    Node globalItem();
    Node declaration();
    Node function(Node returned);
    Node parameter();
    Node declarator();
    Node initialValue();
    Node type();
    Node structure();
    void readAttributes(Node& parent);
    void readDimensions(Node& parent);
    void readSemantics(Node& parent);

    // ParseStatements.cpp
    Node statement();
    Node block();
    Node simpleStatement();
    Node branch();
    Node forLoop();
    Node doLoop();
    Node label();
    Node jump();
    Node condition();

    // ParseExpressions.cpp
    Node expression();
    Node assignment();
    Node binary(int loosest);
    Node unary();
    bool atCast() const;
    Node postfix(Node operand);
    Node member(Node operand);
    Node primary();
    void readArguments(Node& parent);

    Tokens m_tokens;
    const Grammar& m_grammar;
    Faults& m_faults;
    int m_at = 0;
    int m_depth = 0;
    bool m_lost = false; ///< This statement has had a fault.
    bool m_gaveUp = false;
    QSet<QString> m_ownTypes;
};

/// How tightly a binary operator binds, from 1 for `||`. 0 for any other text.
int precedenceOf(const QString& text);

} // namespace limn::shader
