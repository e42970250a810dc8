#include "core/shader/glsl/ExpressionPrinter.h"

#include "core/shader/Parser.h"
#include "core/shader/glsl/Printer.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace limn::shader::glsl {
namespace {

using Kind = Expression::Kind;

QString literalOf(const Expression& literal) {
    if (!literal.text.isEmpty())
        return literal.text;
    if (literal.type.kind == Type::Kind::Bool)
        return literal.number != 0 ? "true" : "false";
    if (literal.type.kind != Type::Kind::Float)
        return QString::number(qint64(literal.number)) + (literal.type.kind == Type::Kind::Uint ? "u" : "");
    constexpr double largest = std::numeric_limits<float>::max();
    const double number = std::isnan(literal.number) ? 0 : std::clamp(literal.number, -largest, largest);
    // The fewest digits that give the same float.
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, float(number));
    const QString text = QString::fromLatin1(digits.data());
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

int levelOf(const Expression& expression) {
    switch (expression.kind) {
    case Kind::Binary:
        return expression.text == "," ? ExpressionPrinter::Comma
                                      : ExpressionPrinter::Conditional + precedenceOf(expression.text);
    case Kind::Assignment:
        return ExpressionPrinter::Assignment;
    case Kind::Conditional:
        return ExpressionPrinter::Conditional;
    case Kind::Prefix:
        return ExpressionPrinter::Prefix;
    default:
        return expression.kind == Kind::Literal && std::signbit(expression.number) ? ExpressionPrinter::Prefix
                                                                                   : ExpressionPrinter::Postfix;
    }
}

} // namespace

QString ExpressionPrinter::baseName(const Type& type) const {
    return type.structure ? m_naming.of(type.structure) : plainTypeName(type, m_isHlsl);
}

QString ExpressionPrinter::dimensions(const Type& type) {
    QString text;
    for (const int length : type.lengths)
        text += '[' + (length > 0 ? QString::number(length) : QString()) + ']';
    return text;
}

void ExpressionPrinter::print(const Expression& expression, int loosest) {
    const int level = levelOf(expression);
    if (level < loosest)
        m_text += '(';
    printBare(expression, level);
    if (level < loosest)
        m_text += ')';
}

void ExpressionPrinter::printArguments(const Expression& expression) {
    const bool isList = m_isHlsl && !expression.function && expression.type.isArray();
    if (!isList)
        m_text += expression.function ? m_naming.of(expression.function)
                                      : baseName(expression.type) + dimensions(expression.type);
    m_text += isList ? '{' : '(';
    for (const Expression& operand : expression.operands) {
        if (&operand != expression.operands.data())
            m_text += ", ";
        print(operand, Assignment);
    }
    m_text += isList ? '}' : ')';
}

void ExpressionPrinter::printBare(const Expression& expression, int level) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
    case Kind::Error:
        return;
    case Kind::Literal:
        m_text += literalOf(expression);
        return;
    case Kind::Variable:
        m_text += m_naming.of(expression.variable);
        return;
    case Kind::Prefix: // two signs in a row would read as one operator
        m_text += expression.text;
        return print(operands[0], Postfix);
    case Kind::Binary:
    case Kind::Assignment:
        print(operands[0], level == Assignment ? Prefix : level);
        m_text += level == Comma ? QString(", ") : ' ' + expression.text + ' ';
        return print(operands[1], level == Assignment ? level : level + 1);
    case Kind::Conditional:
        print(operands[0], Conditional + 1);
        m_text += " ? ";
        print(operands[1], Conditional + 1);
        m_text += " : ";
        return print(operands[2], Conditional);
    case Kind::Call:
    case Kind::Construct:
        return printArguments(expression);
    case Kind::Index:
        print(operands[0], Postfix);
        m_text += '[';
        print(operands[1]);
        m_text += ']';
        return;
    default:
        print(operands[0], Postfix);
        if (expression.isPart())
            m_text += '.';
        m_text += expression.kind == Kind::Field ? m_naming.ofField(expression.text) : expression.text;
    }
}

} // namespace limn::shader::glsl
