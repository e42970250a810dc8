#include "core/shader/Parser.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"

namespace limn::shader {

Parser::Level::Level(Parser& parser) : m_parser(parser) {
    if (++parser.m_depth > limits::shaderNesting)
        parser.refuseNesting();
}

const Token& Parser::peek(int ahead) const {
    static const Token none;
    const int at = m_at + ahead;
    return at >= 0 && at < int(m_tokens.size()) ? m_tokens[at] : none;
}

bool Parser::isName(int ahead) const {
    static const QSet<QString> keywords{"if",      "else",  "for",      "while",   "do",     "switch", "case",
                                        "default", "break", "continue", "discard", "return", "struct"};
    return peek(ahead).isName() && !keywords.contains(peek(ahead).text);
}

bool Parser::take(const char* text) {
    const bool found = peek().is(text);
    m_at += int(found);
    return found;
}

void Parser::expect(const char* text) {
    if (!take(text))
        failExpecting(QString("'%1'").arg(text));
}

int Parser::expectName(const char* what) {
    if (isName())
        return m_at++;
    failExpecting(tr(what));
    return -1;
}

int Parser::pastBrackets(int ahead) const {
    int open = 0;
    do {
        open += int(peek(ahead).isAnyOf("([{")) - int(peek(ahead).isAnyOf(")]}"));
        ++ahead;
    } while (open > 0 && m_at + ahead < int(m_tokens.size()));
    return ahead;
}

void Parser::fail(const QString& text, int line) {
    if (!m_lost && !m_gaveUp)
        m_faults.add(line > 0 ? line : peek(atEnd() ? -1 : 0).place().line, text);
    m_lost = true;
}

void Parser::failExpecting(const QString& what) {
    if (m_lost)
        return;
    const Token& last = peek(-1);
    // What is missing at a line's end is that line's fault.
    if (m_at > 0 && (atEnd() || (peek().place().line != last.place().line && !last.isAnyOf(";{}"))))
        fail(tr("expected %1 after '%2'").arg(what, last.text), last.place().line);
    else if (atEnd())
        fail(tr("expected %1").arg(what));
    else
        fail(tr("expected %1, not '%2'").arg(what, peek().text));
}

void Parser::refuseNesting() {
    m_lost = false;
    fail(tr("this nests deeper than the limit of %1").arg(limits::shaderNesting));
    m_gaveUp = true;
    m_at = int(m_tokens.size());
}

Node Parser::startWithToken(Kind kind) {
    Node node = start(kind);
    if (!atEnd())
        node.token = m_at++;
    return node;
}

Node Parser::around(Kind kind, Node first) {
    Node node{kind, first.begin};
    node.children.push_back(std::move(first));
    return node;
}

Node Parser::finish(Node node) {
    for (const Node& child : node.children)
        node.height = std::max(node.height, child.height + 1);
    if (node.height > limits::shaderNesting) {
        refuseNesting();
        node = {Kind::Error, node.begin};
    }
    node.end = m_at;
    return node;
}

void Parser::readItems(Node& parent, Node (Parser::*item)()) {
    while (!atEnd() && !peek().is("}")) {
        const int begin = m_at;
        m_lost = false;
        parent.children.push_back((this->*item)());
        if (!m_lost && m_at > begin)
            continue;
        Node rest = start(Kind::Error);
        while (!atEnd() && !peek().is("}") && (m_at == begin || !(peek().startsLine || peek(-1).isAnyOf(";}"))))
            m_at += peek().is("{") ? pastBrackets(0) : 1;
        if (m_at > rest.begin)
            parent.children.push_back(finish(std::move(rest)));
    }
    m_lost = false;
}

void Parser::readBraces(Node& parent, Node (Parser::*item)()) {
    const int line = peek().place().line;
    if (!take("{"))
        return failExpecting("'{'");
    readItems(parent, item);
    if (!take("}"))
        fail(tr("this '{' is never closed"), line);
}

Node Parser::file() {
    Node root = start(Kind::File);
    for (readItems(root, &Parser::globalItem); !atEnd(); readItems(root, &Parser::globalItem)) {
        fail(tr("this '}' closes nothing"));
        root.children.push_back(finish(startWithToken(Kind::Error)));
    }
    root.end = m_at;
    return root;
}

Node Parser::wholeExpression() {
    Node root = expression();
    if (!atEnd())
        failExpecting(tr("an operator"));
    return root;
}

} // namespace limn::shader
