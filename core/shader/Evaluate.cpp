#include "core/shader/Evaluate.h"

#include "core/base/Limits.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace limn::shader {
namespace {

using Kind = Expression::Kind;
using Numbers = std::vector<double>;
using Result = std::optional<Numbers>;

/// A scalar stands for every component.
double at(const Numbers& numbers, size_t index) {
    return numbers[numbers.size() == 1 ? 0 : index];
}

bool isHexadecimal(const QString& text) {
    return text.startsWith("0x", Qt::CaseInsensitive);
}

std::optional<double> onBits(const QString& text, qint64 left, qint64 right) {
    constexpr qint64 shiftMask = 31;
    if (text == "&" || text == "|" || text == "^")
        return double(text == "&" ? left & right : text == "|" ? left | right : left ^ right);
    if (text == "<<")
        return double(quint32(left) << (right & shiftMask));
    if (text == ">>")
        return double(left >> (right & shiftMask));
    if (text == "*")
        return double(quint32(left) * quint32(right));
    if ((text == "/" || text == "%") && right != 0) {
        const qint64 whole = text == "/" ? left / right : left % right;
        return double(whole);
    }
    return std::nullopt;
}

std::optional<bool> test(const QString& text, double left, double right) {
    using Test = bool (*)(double, double);
    static const QHash<QString, Test> tests{{"==", [](double a, double b) { return a == b; }},
                                            {"!=", [](double a, double b) { return a != b; }},
                                            {"<", [](double a, double b) { return a < b; }},
                                            {">", [](double a, double b) { return a > b; }},
                                            {"<=", [](double a, double b) { return a <= b; }},
                                            {">=", [](double a, double b) { return a >= b; }},
                                            {"&&", [](double a, double b) { return a != 0 && b != 0; }},
                                            {"||", [](double a, double b) { return a != 0 || b != 0; }},
                                            {"^^", [](double a, double b) { return (a != 0) != (b != 0); }}};
    const Test found = tests.value(text);
    return found ? std::optional(found(left, right)) : std::nullopt;
}

Result builtIn(const Expression& call, const std::vector<Numbers>& operands) {
    using Rule = double (*)(double, double, double);
    constexpr double degree = std::numbers::pi / 180;
    static const QHash<QString, Rule> rules{
        {"radians", [](double x, double, double) { return x * degree; }},
        {"degrees", [](double x, double, double) { return x / degree; }},
        {"sin", [](double x, double, double) { return std::sin(x); }},
        {"cos", [](double x, double, double) { return std::cos(x); }},
        {"tan", [](double x, double, double) { return std::tan(x); }},
        {"exp", [](double x, double, double) { return std::exp(x); }},
        {"log", [](double x, double, double) { return std::log(x); }},
        {"exp2", [](double x, double, double) { return std::exp2(x); }},
        {"log2", [](double x, double, double) { return std::log2(x); }},
        {"sqrt", [](double x, double, double) { return std::sqrt(x); }},
        {"abs", [](double x, double, double) { return std::abs(x); }},
        {"sign", [](double x, double, double) { return double(int(x > 0) - int(x < 0)); }},
        {"floor", [](double x, double, double) { return std::floor(x); }},
        {"ceil", [](double x, double, double) { return std::ceil(x); }},
        {"trunc", [](double x, double, double) { return std::trunc(x); }},
        {"round", [](double x, double, double) { return std::round(x); }},
        {"fract", [](double x, double, double) { return x - std::floor(x); }},
        {"pow", [](double x, double y, double) { return std::pow(x, y); }},
        {"mod", [](double x, double y, double) { return x - y * std::floor(x / y); }},
        {"min", [](double x, double y, double) { return std::min(x, y); }},
        {"max", [](double x, double y, double) { return std::max(x, y); }},
        {"step", [](double edge, double x, double) { return double(x >= edge); }},
        {"clamp", [](double x, double low, double high) { return std::min(std::max(x, low), high); }},
        {"mix", [](double x, double y, double t) { return x * (1 - t) + y * t; }}};
    const Rule rule = rules.value(builtInCalledBy(call));
    if (!rule)
        return std::nullopt;
    Numbers result(call.type.rows);
    for (size_t index = 0; index < result.size(); ++index) {
        const auto operand = [&](size_t which) { return which < operands.size() ? at(operands[which], index) : 0; };
        result[index] = rule(operand(0), operand(1), operand(2));
    }
    return result;
}

Numbers constructed(const Expression& expression, const std::vector<Numbers>& operands) {
    const Type& type = expression.type;
    Numbers all;
    for (const Numbers& operand : operands)
        all.insert(all.end(), operand.begin(), operand.end());
    if (!type.isPlain())
        return all;
    const Type& first = expression.operands[0].type;
    Numbers result;
    for (int column = 0; column < type.columns; ++column) {
        for (int row = 0; row < type.rows; ++row) {
            double number = 0;
            if (type.isMatrix() && first.isMatrix())
                number = column < first.columns && row < first.rows ? all[column * first.rows + row] : row == column;
            else if (!type.isMatrix() || all.size() > 1 || row == column)
                number = at(all, result.size());
            result.push_back(asKind(number, type.kind));
        }
    }
    return result;
}

Result operated(const Expression& expression, const std::vector<Numbers>& operands) {
    const QString& text = expression.text;
    const Type& left = expression.operands[0].type;
    const Type& right = expression.operands.back().type;
    if (text == "==" || text == "!=") {
        const auto same = [&](double a, double b) { return applyOperator("==", a, b, left.kind) == 1.0; };
        return Numbers{double(std::ranges::equal(operands[0], operands[1], same) == (text == "=="))};
    }
    if (text == "," || (text == "*" && (left.isMatrix() || right.isMatrix()) && !left.isScalar() && !right.isScalar()))
        return std::nullopt;
    Numbers result(size_t(expression.type.numbers()));
    for (size_t index = 0; index < result.size(); ++index) {
        const auto number = operands.size() == 1
                                ? applyOperator(text, at(operands[0], index), left.kind)
                                : applyOperator(text, at(operands[0], index), at(operands[1], index), left.kind);
        if (!number)
            return std::nullopt;
        result[index] = *number;
    }
    return result;
}

Result part(const Expression& expression, const std::vector<Numbers>& operands) {
    const Numbers& whole = operands[0];
    Numbers result;
    if (expression.kind == Kind::Swizzle) {
        for (const QChar letter : expression.text)
            result.push_back(whole[componentOf(letter)]);
        return result;
    }
    const double size = expression.type.numbers();
    double first = expression.kind == Kind::Index ? operands[1][0] * size : 0;
    if (expression.kind == Kind::Field)
        for (const VariableRef& field : expression.operands[0].type.structure->fields) {
            if (field->name == expression.text)
                break;
            first += field->type.numbers();
        }
    if (first < 0 || first + size > double(whole.size()))
        return std::nullopt;
    return Numbers(whole.begin() + qsizetype(first), whole.begin() + qsizetype(first + size));
}

} // namespace

bool isConstant(const Expression& expression) {
    if (expression.kind == Kind::Variable)
        return expression.variable->storage == Variable::Storage::Constant;
    if (expression.kind == Kind::Call && (expression.function->origin != Origin::Language || isDerivative(expression) ||
                                          expression.function->name.startsWith(u"noise")))
        return false;
    return expression.type.kind > Type::Kind::Void && expression.text != "," &&
           std::ranges::all_of(expression.operands, isConstant);
}

std::optional<std::vector<double>> evaluate(const Expression& expression) {
    if (expression.kind == Kind::Literal)
        return Numbers{expression.number};
    if (expression.kind == Kind::Variable)
        return expression.variable->value.empty() ? Result() : expression.variable->value;
    if (expression.operands.empty() || expression.type.numbers() > limits::shaderNumbers)
        return std::nullopt;
    std::vector<Numbers> operands;
    for (const Expression& operand : expression.operands) {
        Result numbers = evaluate(operand);
        if (!numbers)
            return std::nullopt;
        operands.push_back(std::move(*numbers));
    }
    switch (expression.kind) {
    case Kind::Prefix:
    case Kind::Binary:
        return operated(expression, operands);
    case Kind::Conditional:
        return operands[operands[0][0] != 0 ? 1 : 2];
    case Kind::Call:
        return builtIn(expression, operands);
    case Kind::Construct:
        return constructed(expression, operands);
    default:
        return expression.isPart() ? part(expression, operands) : std::nullopt;
    }
}

std::optional<qint64> evaluateInteger(const Expression& expression) {
    const Result numbers = expression.type.isScalar() && expression.type.isInteger() ? evaluate(expression) : Result();
    return numbers ? std::optional(qint64(numbers->front())) : std::nullopt;
}

double asKind(double number, Type::Kind kind) {
    constexpr double wrap = 4294967296.0;
    if (kind == Type::Kind::Bool)
        return double(number != 0);
    if (kind != Type::Kind::Int && kind != Type::Kind::Uint)
        return number;
    const auto bits = quint32(qint64(std::isfinite(number) ? std::fmod(number, wrap) : 0));
    return kind == Type::Kind::Int ? double(qint32(bits)) : double(bits);
}

std::optional<double> applyOperator(const QString& text, double operand, Type::Kind kind) {
    if (text == "+" || text == "-" || text == "~")
        return asKind(text == "+" ? operand : text == "-" ? -operand : -operand - 1, kind);
    return text == "!" ? std::optional(double(operand == 0)) : std::nullopt;
}

std::optional<double> applyOperator(const QString& text, double left, double right, Type::Kind kind) {
    // A driver compares floats, in which two numbers that differ here may be one.
    const auto asStored = [&](double number) {
        constexpr double largest = std::numeric_limits<float>::max();
        return kind == Type::Kind::Float && std::abs(number) < largest ? double(float(number)) : number;
    };
    if (const auto holds = test(text, asStored(left), asStored(right)))
        return double(*holds);
    if (text == "+" || text == "-")
        return asKind(text == "+" ? left + right : left - right, kind);
    if (kind == Type::Kind::Float)
        return text == "*" ? left * right : text == "/" ? std::optional(left / right) : std::nullopt;
    const auto number = onBits(text, qint64(asKind(left, kind)), qint64(asKind(right, kind)));
    return number ? std::optional(asKind(*number, kind)) : std::nullopt;
}

bool spellsFloat(const QString& text) {
    return !isHexadecimal(text) && (text.contains('.') || text.contains('e', Qt::CaseInsensitive));
}

std::optional<double> numberIn(const QString& text, const char* suffixes) {
    QStringView digits = text;
    const auto isSuffix = [&](QChar letter) {
        return QLatin1String(suffixes).contains(letter) && !(isHexadecimal(text) && letter.toLower() == 'f');
    };
    while (!digits.isEmpty() && isSuffix(digits.back()))
        digits.chop(1);
    bool read = false;
    const double number = spellsFloat(text) ? digits.toDouble(&read) : double(digits.toULongLong(&read, 0));
    // Qt calls it a failure when a number is too large or too small for a double.
    const bool isExtreme = spellsFloat(text) && (std::isinf(number) || digits.contains(u"e-", Qt::CaseInsensitive)) &&
                           digits.back().isDigit();
    return read || isExtreme ? std::optional(number) : std::nullopt;
}

} // namespace limn::shader
