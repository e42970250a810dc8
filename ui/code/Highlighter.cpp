#include "ui/code/Highlighter.h"

#include "core/base/Library.h"
#include "core/dialects/common/SourceText.h"
#include "core/dialects/limn/PassKeys.h"
#include "core/dialects/limn/PragmaParser.h"
#include "core/dialects/limn/UniformParser.h"

#include <QRegularExpression>

namespace limn {
namespace {

const QColor keywordColor(0xc7, 0x92, 0xea);
const QColor typeColor(0x5c, 0xc9, 0xc0);
const QColor functionColor(0x82, 0xb1, 0xff);
const QColor literalColor(0xf7, 0xa2, 0x72);
const QColor commentColor(0x7b, 0x84, 0x96);
const QColor limnColor(0xff, 0xcb, 0x6b);

const QStringList& keywords() {
    static const QStringList words = QString("break case const continue default discard do else false for if in inout "
                                             "out return struct switch true uniform while")
                                         .split(' ');
    return words;
}

const QStringList& types() {
    static const QStringList words =
        QString("void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 "
                "bvec4 mat2 mat3 mat4 sampler2D Fragment Vertex Silhouette")
            .split(' ');
    return words;
}

/// GLSL's, and those that the engine's files offer to effects.
const QStringList& functions() {
    static const QStringList words = [] {
        QStringList found =
            QString(
                "abs acos all any asin atan ceil clamp cos cross dFdx dFdy degrees distance dot exp exp2 floor fract "
                "fwidth inverse inversesqrt length log log2 max min mix mod normalize pow radians reflect refract "
                "round sign sin smoothstep sqrt step tan texelFetch texture textureLod textureSize transpose "
                "hasTexture")
                .split(' ');
        static const QRegularExpression definition(R"(^\w+ (?!limn)(\w+)\()", QRegularExpression::MultilineOption);
        Diagnostics none;
        for (const char* file : {"interface.glsl"})
            for (const auto& match : definition.globalMatch(readShaderText(enginePath(file), none).value_or(QString())))
                found << match.captured(1);
        return found;
    }();
    return words;
}

QColor colorOf(const Token& token) {
    if (token.isComment())
        return commentColor;
    if (token.kind == Token::Kind::Number || token.kind == Token::Kind::String)
        return literalColor;
    return keywords().contains(token.text)                        ? keywordColor
           : types().contains(token.text)                         ? typeColor
           : functions().contains(token.text) || token.is("limn") ? functionColor
                                                                  : QColor();
}

} // namespace

void Highlighter::highlightBlock(const QString& line) {
    static const QRegularExpression hint(R"((?<!\S)@\w+(\([^)]*\))?)");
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
            for (const auto& match : hint.globalMatch(token.text))
                setFormat(start + int(match.capturedStart()), int(match.capturedLength()), limnColor);
    }
    setCurrentBlockState(!tokens.empty() && tokens.back().kind == Token::Kind::OpenComment ? InComment : Code);
}

QStringList languageWords() {
    QStringList words = keywords() + types() + functions() + hintNames() + passKeyNames();
    for (const PassKey& key : passKeys())
        words += key.words;
    Diagnostics none;
    for (const Token& token : tokenize(readShaderText(enginePath("types.glsl"), none).value_or(QString())))
        if (token.isName() && !token.text.startsWith("limn", Qt::CaseInsensitive)) // the members of its structs
            words << token.text;
    return words << "limn"
                 << "pragma"
                 << "include"
                 << "targets"
                 << "surface";
}

} // namespace limn
