#include "core/dialects/shaderlab/Dialect.h"

#include "core/dialects/shaderlab/CodeTokens.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

/// glslang cannot read several cells of a matrix at once, as in `m._m03_m13_m23`.
void spellOutCells(QString& code) {
    static const QRegularExpression swizzle(
        R"((?<![\w.])([\w.]+)\s*\.\s*((?:_m[0-3]{2}|_[1-4]{2}){2,4})\b(?!\s*[-+*/]?=[^=]))");
    for (auto match = swizzle.match(code); match.hasMatch(); match = swizzle.match(code, match.capturedStart())) {
        QStringList cells;
        for (const QString& cell : match.captured(2).split('_', Qt::SkipEmptyParts))
            cells << match.captured(1) + "._" + cell;
        code.replace(match.capturedStart(), match.capturedLength(),
                     QString("float%1(%2)").arg(cells.size()).arg(cells.join(", ")));
    }
}

/// The members of a `cbuffer` become plain globals.
void openBuffers(CodeTokens& code) {
    for (const auto [first, end] : code.statements()) {
        if (!code[first].is("cbuffer") || !code[end - 1].is("}"))
            continue;
        for (int at = first; at < end && (at == first || !code[at - 1].is("{")); ++at)
            code.replace(at, {});
        code.replace(end - 1, {});
    }
}

/// glslang takes a call in a global's initialiser for one by the function above it.
void separateInitialisers(CodeTokens& code) {
    QSet<QString> functions;
    for (const auto [first, end] : code.statements()) {
        int at = first;
        if (code[end - 1].is("}")) {
            while (at < end && !code[at + 1].is("("))
                ++at;
            functions << code[at].text;
            continue;
        }
        while (at < end && !(code[at + 1].is("(") && functions.contains(code[at].text)))
            ++at;
        if (at < end && code.has({first, at}, "="))
            code.insertBefore(first, QString("void %1%2() {} ").arg(initialiserMark).arg(first));
    }
}

/// A macro that ends in a semicolon, or is empty, is often followed by another.
void dropEmptyMembers(CodeTokens& code) {
    for (const auto [first, end] : code.statements())
        for (int at = first; at < end && code[first].is("struct"); ++at)
            if (code[at].is(";") && (code[at - 1].is(";") || code[at - 1].is("{")))
                code.replace(at, {});
}

void switchOnWholeNumbers(CodeTokens& code) {
    for (int at = 0; at < code.size(); ++at) {
        if (code[at].is("switch") && code[at + 1].is("(")) {
            code.insertAfter(at + 1, "int(");
            code.insertBefore(code.closing(at + 1), ")");
        }
    }
}

} // namespace

QString modernised(QString code, Constants constants) {
    static const QRegularExpression position(R"(:\s*(POSITION0?|SV_POSITION0?)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression bothWays(R"(\binout\s+(\w+)\s+(\w+)\s*:\s*(\w+)([^{;]*\{))");
    spellOutCells(code);
    code = withUnitysArithmetic(code, constants);
    code.replace(position, ": SV_POSITION");
    // As an ordinary varying it may have any size; see Glue.cpp.
    code.replace(QRegularExpression(R"(:\s*(VPOS|WPOS)\b)", QRegularExpression::CaseInsensitiveOption), ": LIMNPIXEL");
    while (code.contains(bothWays))
        code.replace(bothWays, R"(\1 \2LimnGiven : \3, out \1 \2 : \3\4 \2 = \2LimnGiven;)");
    CodeTokens tokens(code);
    openBuffers(tokens);
    separateInitialisers(tokens);
    dropEmptyMembers(tokens);
    switchOnWholeNumbers(tokens);
    return tokens.edited();
}

} // namespace limn::unity
