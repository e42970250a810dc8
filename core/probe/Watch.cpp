#include "core/probe/Watch.h"

#include "core/dialects/limn/Parser.h"

namespace limn {
namespace {

bool isOneExpression(const std::vector<Token>& tokens) {
    QString open;
    for (const Token& token : tokens) {
        if (token.kind == Token::Kind::String || token.isComment() ||
            std::ranges::any_of(token.text, [](QChar letter) { return letter < ' ' || letter > '~'; }))
            return false;
        if (token.kind != Token::Kind::Symbol)
            continue;
        if (token.is("(") || token.is("[")) {
            open += token.is("(") ? ')' : ']';
        } else if (open.endsWith(token.text)) {
            open.chop(1);
        } else if (!QLatin1String("+-*/%<>=!&|^~?:.,").contains(token.text[0]) || (token.is(",") && open.isEmpty())) {
            return false;
        }
    }
    return !tokens.empty() && open.isEmpty();
}

/// What can be added to a pass without changing what it draws.
Needs addable(const Pass& pass) {
    const Needs ofSurface = Need::Lighting | Need::SmoothNormals;
    return pass.isCoat() ? ofSurface
                         : ofSurface | Need::SceneColor | Need::SceneDepth | Need::SceneNormals | Need::SceneIds;
}

} // namespace

std::optional<QString> watchCode(const Watch& watch, const Effect& effect, Diagnostics& diagnostics) {
    const std::vector<Token> tokens = tokenize(watch.expression);
    if (!isOneExpression(tokens)) {
        diagnostics.error(watch.file, watch.line, tr("a watch takes one expression, not '%1'").arg(watch.expression));
        return std::nullopt;
    }
    const QSet<QString> used = namesIn(markedTokens(effect.code));
    QString code;
    for (size_t at = 0; at < tokens.size(); ++at) {
        const QString& text = tokens[at].text;
        // The engine's macros differ from program to program, so they are hidden as they are from the file.
        const bool isOwn = used.contains(Effect::nameMark + text) || effect.bufferNames().contains(text) ||
                           text.startsWith("LIMN_") || text.startsWith("GL_");
        if (tokens[at].spaced)
            code += ' ';
        if (isOwn && tokens[at].isName() && (at == 0 || !tokens[at - 1].is(".")))
            code += Effect::nameMark;
        code += text;
    }
    return code;
}

bool meetNeeds(const Watch& watch, const QString& code, const Outline& outline, const Statement& statement,
               Effect& effect, Diagnostics& diagnostics) {
    const QSet<QString> names = outline.reachedFrom(namesIn(markedTokens(code)));
    const QString& function = outline.functions()[statement.function].name;
    for (Pass& pass : effect.passes) {
        if (!outline.reachedFrom({Effect::nameMark + pass.function}).contains(function))
            continue;
        const Needs wanted = needsOfNames(names, pass.drawsScreen()) & ~Needs(Need::Discard);
        pass.needs |= wanted & addable(pass);
        bool isMet = !(wanted & ~pass.needs);
        for (int buffer = 0; buffer < int(effect.buffers.size()); ++buffer)
            isMet = isMet && (!names.contains(Effect::nameMark + effect.buffers[buffer].name) ||
                              std::ranges::count(pass.buffersRead, buffer) > 0);
        if (!isMet)
            diagnostics.error(watch.file, watch.line,
                              tr("'%1' reads something that the pass '%2' is not given; use it in the code first")
                                  .arg(watch.expression, pass.function));
    }
    const Needs ofOwnPixel = Need::Lighting | Need::SmoothNormals | Need::Edges | Need::Discard | Need::SurfaceColor;
    return names.contains("bufferColor") || needsOfNames(names, false).testAnyFlags(~ofOwnPixel);
}

} // namespace limn
