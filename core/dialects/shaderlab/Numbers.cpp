#include "core/dialects/shaderlab/Numbers.h"

#include "core/dialects/shaderlab/CodeTokens.h"

#include <QSet>

namespace limn::unity {
namespace {

bool isCall(const CodeTokens& code, int at, const char* function) {
    return code[at].is(function) && code[at + 1].is("(") && !code.declaresFunction(at) && !code[at - 1].is(".");
}

/// glslang reads a number from 2^31 up as a negative int.
void markUnsigned(CodeTokens& code, int at) {
    constexpr int anyBase = 0;
    constexpr uint lowestInt = 1U << 31;
    const uint number = code[at].kind == Token::Kind::Number ? code[at].text.toUInt(nullptr, anyBase) : 0;
    if (number > lowestInt || (number == lowestInt && !code[at - 1].is("-")))
        code.insertAfter(at, "u");
}

/// It folds a constant vector as its first component in a comparison, and two constant matrices as `mul` would.
void unfoldConstants(CodeTokens& code, int at, bool isGlobal) {
    static const QRegularExpression vectorType(R"(^(float|half|bool)[2-4](x[2-4])?$)");
    if (!code[at].is("const") || !code[at + 1].text.contains(vectorType) || !code[at + 3].is("="))
        return;
    if (code[at - 1].is("static") || code[at - 1].isAnyOf("{;}"))
        code.replace(at, isGlobal && !code[at - 1].is("static") ? "static" : "");
}

/// It casts any number to a matrix of zeros.
void fillMatrix(CodeTokens& code, int at) {
    static const QRegularExpression matrixType(R"(^(float|half)[2-4]x[2-4]$)");
    if (code[at].is("(") && code[at + 2].is(")") && code[at + 3].text.toDouble() != 0 &&
        code[at + 1].text.contains(matrixType)) {
        code.insertBefore(at, "(");
        code.replace(at + 3, "0 + LimnOne() * " + code[at + 3].text + ')');
    }
}

/// Unity multiplies a whole power out, so its base may be negative.
void multiplyPowerOut(CodeTokens& code, int at) {
    if (!isCall(code, at, "pow"))
        return;
    const int close = code.closing(at + 1);
    const double power = QString(code[close - 1].text).remove('f').toDouble();
    if (code[close - 2].is(",") && power >= 1 && power == std::floor(power))
        code.replace(at, "LimnWholePower");
}

/// In `k *= 0.5` it makes the right side whole first.
void spellOutAssignment(CodeTokens& code, int at, const QSet<QString>& wholes) {
    if (!wholes.contains(code[at].text) || code[at - 1].is(".") || !code[at + 1].isAnyOf("+-*/") ||
        !code[at + 2].is("="))
        return;
    int end = at + 3;
    while (end < code.size() && !code[end].isAnyOf(";,)]}:?"))
        end = (code[end].isAnyOf("([") ? code.closing(end) : end) + 1;
    if (code[end].isAnyOf(":?"))
        return;
    code.replace(at + 1, "= " + code[at].text + ' ' + code[at + 1].text);
    code.replace(at + 2, "(");
    code.insertBefore(end, ")");
}

void keepFromFolding(CodeTokens& code, int at, bool isGlobal) {
    unfoldConstants(code, at, isGlobal);
    fillMatrix(code, at);
    multiplyPowerOut(code, at);
    // It folds these wrongly too. A call keeps it from trying.
    if (isCall(code, at, "fmod") || isCall(code, at, "round"))
        code.insertAfter(at + 1, "LimnOne() * ");
    if (code[at].is("%") && !code[at + 1].is("="))
        code.insertBefore(at, " * LimnOne() ");
}

} // namespace

QString withUnitysArithmetic(const QString& code, Constants constants) {
    static const QRegularExpression wholeType("^u?int[2-4]?$");
    CodeTokens tokens(code);
    QSet<QString> wholes, functions;
    int depth = 0;
    for (int at = 0; at < tokens.size(); ++at) {
        depth += int(tokens[at].is("{")) - int(tokens[at].is("}"));
        if (tokens[at + 1].isName() && tokens[at].text.contains(wholeType))
            wholes << tokens[at + 1].text;
        if (tokens.declaresFunction(at))
            functions << tokens[at].text;
        const bool isTheUsers = functions.contains(tokens[at].text);
        markUnsigned(tokens, at);
        spellOutAssignment(tokens, at, wholes);
        if (isCall(tokens, at, "sincos") && !isTheUsers) // it writes the sine before it reads the angle again
            tokens.replace(at, "LimnSineAndCosine");
        // As the last of a comma's operands, by which `mendOperators` tells it from a `*`.
        if (isCall(tokens, at, "mul")) {
            tokens.insertBefore(at, "(0, ");
            tokens.insertAfter(tokens.closing(at + 1), ")");
        }
        if (constants == Constants::Unfolded && !isTheUsers)
            keepFromFolding(tokens, at, depth == 0);
    }
    return tokens.edited();
}

} // namespace limn::unity
