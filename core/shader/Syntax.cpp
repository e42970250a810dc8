#include "core/shader/Syntax.h"

#include "core/shader/Parser.h"

namespace limn::shader {

const Node* Node::find(Kind wanted) const {
    const auto found = std::ranges::find(children, wanted, &Node::kind);
    return found == children.end() ? nullptr : &*found;
}

const Token& Syntax::tokenOf(const Node& node) const {
    static const Token none;
    return node.token < 0 ? none : tokens[node.token];
}

Place Syntax::placeOf(const Node& node) const {
    if (tokens.empty())
        return {};
    return tokens[node.token >= 0 ? node.token : std::min(node.begin, int(tokens.size()) - 1)].place();
}

Syntax parseProgram(std::vector<Token> tokens, const Grammar& grammar, Faults& faults) {
    Node root = Parser(tokens, grammar, faults).file();
    return {std::move(tokens), std::move(root)};
}

Syntax parseExpression(std::vector<Token> tokens, const Grammar& grammar, Faults& faults) {
    Node root = Parser(tokens, grammar, faults).wholeExpression();
    return {std::move(tokens), std::move(root)};
}

std::vector<Token> FileSyntax::tokens() const {
    std::vector<Token> all;
    auto next = code.tokens.begin();
    for (const std::vector<Token>& directive : directives) {
        const auto after = std::ranges::lower_bound(next, code.tokens.end(), directive[0].offset, {}, &Token::offset);
        all.insert(all.end(), std::exchange(next, after), after);
        all.insert(all.end(), directive.begin(), directive.end());
    }
    all.insert(all.end(), next, code.tokens.end());
    return all;
}

QString FileSyntax::print(const Node& node) const {
    if (node.kind == Node::Kind::File)
        return text;
    const Tokens own = code.tokensOf(node);
    return own.empty() ? QString() : text.mid(own.front().offset, own.back().end() - own.front().offset);
}

FileSyntax parseFile(const QString& text, const Grammar& grammar, int file) {
    FileSyntax syntax{text};
    std::vector<Token> code;
    bool inDirective = false;
    for (Token& token : tokenize(text)) {
        token.line += file * linesPerFile;
        if (token.isComment()) {
            syntax.comments.push_back(std::move(token));
            continue;
        }
        inDirective = token.startsLine ? token.is("#") : inDirective;
        if (inDirective && token.startsLine)
            syntax.directives.emplace_back();
        (inDirective ? syntax.directives.back() : code).push_back(std::move(token));
    }
    syntax.code = parseProgram(std::move(code), grammar, syntax.faults);
    return syntax;
}

} // namespace limn::shader
