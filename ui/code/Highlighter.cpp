#include "ui/code/Highlighter.h"

#include "core/editing/help/Completion.h"
#include "core/effect/Engine.h"
#include "core/effect/Hints.h"

namespace limn {
namespace {

const QColor keywordColor(0xc7, 0x92, 0xea);
const QColor typeColor(0x5c, 0xc9, 0xc0);
const QColor functionColor(0x82, 0xb1, 0xff);
const QColor literalColor(0xf7, 0xa2, 0x72);
const QColor commentColor(0x7b, 0x84, 0x96);
const QColor limnColor(0xff, 0xcb, 0x6b);

QColor colorOf(const Token& token) {
    if (token.isComment())
        return commentColor;
    if (token.kind == Token::Kind::Number || token.kind == Token::Kind::String)
        return literalColor;
    if (glslKeywords().contains(token.text))
        return keywordColor;
    const shader::Symbol* builtIn = token.isName() ? engine::publicNames()->find(token.text) : nullptr;
    if (builtIn ? std::holds_alternative<shader::StructureRef>(*builtIn) : shader::Type::named(token.text).has_value())
        return typeColor;
    return builtIn ? functionColor : QColor();
}

} // namespace

void Highlighter::highlightBlock(const QString& line) {
    enum { Code, InComment };
    const QString opening = previousBlockState() == InComment ? "/*" : "";
    const std::vector<Token> tokens = tokenize(opening + line);
    const bool isDirective = !tokens.empty() && tokens[0].is("#");
    for (size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const int start = int(std::max(token.offset - opening.size(), qsizetype(0)));
        const bool isKey = isDirective && tokens.size() > 1 && tokens[1].is("pragma") && token.isName() &&
                           (at == 2 || (at + 1 < tokens.size() && tokens[at + 1].is("(")));
        if (const QColor color = isDirective && at < 2 ? keywordColor
                                 : isKey               ? limnColor
                                                       : colorOf(token);
            color.isValid())
            setFormat(start, int(token.end() - opening.size()) - start, color);
        if (token.text.startsWith("//"))
            for (const Hint& hint : hintsIn(token.text))
                setFormat(start + int(hint.start), int(hint.length), limnColor);
    }
    setCurrentBlockState(!tokens.empty() && tokens.back().kind == Token::Kind::OpenComment ? InComment : Code);
}

} // namespace limn
