#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/hlsl/Rules.h"

#include <cmath>

namespace limn::shader::hlsl {
namespace {

using Kind = Type::Kind;

/// GLSL's function for the comparison of vectors. Empty for another operator.
QString comparisonOf(const QString& text) {
    static const QHash<QString, QString> functions{{"<", "lessThan"},    {"<=", "lessThanEqual"},
                                                   {">", "greaterThan"}, {">=", "greaterThanEqual"},
                                                   {"==", "equal"},      {"!=", "notEqual"}};
    return functions.value(text);
}

bool isLogic(const QString& text) {
    return text == "&&" || text == "||";
}

bool isBitwise(const QString& text) {
    return text == "&" || text == "|" || text == "^";
}

Expression asKind(Expression value, Kind kind) {
    const Type type = value.type.as(kind);
    return build::convert(std::move(value), type);
}

} // namespace

Expression Rules::unary(const QString& text, Expression operand) {
    Shape shape = shapeOf(operand.type);
    if (!shape || (text == "~" && shape.kind == Kind::Float))
        return {};
    if (operand.type.isMatrix() && text != "!")
        return build::prefix(text, std::move(operand));
    shape.kind = text == "!" ? Kind::Bool : std::max(shape.kind, Kind::Int);
    return componentwise(shape, build::list(std::move(operand)), [&](Expressions row) {
        return text == "!" && shape.size > 1 ? named("not", std::move(row)) : build::prefix(text, std::move(row[0]));
    });
}

/// It has the sign of the dividend, which GLSL leaves open for integers and sets otherwise for floats.
Expression Rules::remainder(Expression left, Expression right) {
    if (left.type.kind == Kind::Uint)
        return build::binary("%", std::move(left), std::move(right));
    auto numbers = evaluate(left);
    const auto divisors = evaluate(right);
    if (!numbers || !divisors || std::ranges::count(*divisors, 0) > 0)
        return named("limnRemainder", build::list(std::move(left), std::move(right)));
    std::ranges::transform(*numbers, *divisors, numbers->begin(), [](double a, double b) { return std::fmod(a, b); });
    return build::constant(left.type, *numbers);
}

/// Both have one type, and are no matrices.
Expression Rules::onVectors(const QString& text, Expression left, Expression right) {
    if (text == "%")
        return remainder(std::move(left), std::move(right));
    if (const QString function = comparisonOf(text); !function.isEmpty() && left.type.isVector())
        return named(function, build::list(std::move(left), std::move(right)));
    // HLSL never short-circuits.
    const bool mayShortCircuit = isLogic(text) && left.type.isScalar() && !hasEffect(right);
    if (left.type.kind != Kind::Bool || mayShortCircuit || !(isLogic(text) || isBitwise(text)))
        return build::binary(text, std::move(left), std::move(right));
    return asKind(build::binary(text.left(1), asKind(std::move(left), Kind::Int), asKind(std::move(right), Kind::Int)),
                  Kind::Bool);
}

Expression Rules::binary(const QString& text, Expression left, Expression right) {
    if (text == ",")
        return build::binary(text, std::move(left), std::move(right));
    Expressions operands = build::list(std::move(left), std::move(right));
    Shape shape = commonShape(operands);
    const bool shifts = text == "<<" || text == ">>";
    if (!shape || text == "^^" || (shape.kind == Kind::Float && (shifts || isBitwise(text))))
        return {};
    if (isLogic(text))
        shape.kind = Kind::Bool;
    else if (shifts)
        shape.kind = std::max(shapeOf(operands[0].type).kind, Kind::Int);
    else if (!isBitwise(text))
        shape.kind = std::max(shape.kind, Kind::Int);
    if (text.size() > 1 || !QString("+-*/").contains(text) || !shape.type().isPlain())
        return componentwise(shape, std::move(operands),
                             [&](Expressions row) { return onVectors(text, std::move(row[0]), std::move(row[1])); });
    for (Expression& operand : operands) {
        const Type type = operand.type.isScalar() ? Type{shape.kind} : shape.type();
        operand = cast(std::move(operand), type);
    }
    if (text == "*" && operands[0].type.isMatrix() && operands[1].type.isMatrix())
        return named("matrixCompMult", std::move(operands));
    return build::binary(text, std::move(operands[0]), std::move(operands[1]));
}

Expression Rules::scatter(Expression cells, Expression value) {
    std::vector<VariableRef> parameters{build::parameter("value", cells.type)};
    Expressions arguments = build::list(converted(std::move(value), cells.type));
    std::vector<Statement> body;
    for (Expression& cell : cells.operands) {
        parameters.push_back(build::parameter("cell", cell.type, Variable::Storage::Out));
        body.push_back(build::evaluate(
            build::assign(build::use(parameters.back()), componentAt(build::use(parameters[0]), int(body.size())))));
        arguments.push_back(std::move(cell));
    }
    body.push_back(build::returning(build::use(parameters[0])));
    return build::call(helper(cells.type, parameters, std::move(body)), std::move(arguments));
}

Expression Rules::assign(Expression target, Expression value, const QString& text) {
    const Type type = target.type;
    if (target.isError() || value.isError())
        return {};
    if (text == "=" && target.kind == Expression::Kind::Construct)
        return scatter(std::move(target), std::move(value));
    if (text == "=")
        return build::assign(std::move(target), converted(std::move(value), type));
    if (!hasEffect(target)) {
        Expression result = binary(text.chopped(1), target, std::move(value));
        return assign(std::move(target), std::move(result));
    }
    // As in `sums[next++] += x`, the target must be evaluated only once.
    const VariableRef changed = build::parameter("target", type, Variable::Storage::InOut);
    const VariableRef given = build::parameter("value", value.type);
    Expression result = assign(build::use(changed), build::use(given), text);
    if (result.isError() || target.kind == Expression::Kind::Construct)
        return {};
    return build::call(helper(type, {changed, given}, build::list(build::returning(std::move(result)))),
                       build::list(std::move(target), std::move(value)));
}

Expression Rules::conditional(Expression condition, Expression ifTrue, Expression ifFalse) {
    const bool sidesHaveEffects = hasEffect(ifTrue) || hasEffect(ifFalse);
    const Kind kind = std::max(shapeOf(ifTrue.type).kind, shapeOf(ifFalse.type).kind);
    const bool isSingle = condition.type.isScalar();
    Expressions all = build::list(std::move(condition), std::move(ifTrue), std::move(ifFalse));
    const Shape shape = commonShape(all).as(commonShape(all) ? kind : Kind::Error);
    const auto choose = [&](Expressions given) {
        return build::conditional(cast(std::move(given[0]), types::boolean), std::move(given[1]), std::move(given[2]));
    };
    if (isSingle && all[1].type != types::none) {
        const Type type = shape ? shape.type() : all[1].type;
        all[1] = converted(std::move(all[1]), type);
        all[2] = converted(std::move(all[2]), type);
        return sidesHaveEffects ? withOperands(std::move(all), choose) : choose(std::move(all));
    }
    if (!shape)
        return {};
    const Type conditions = shape.as(Kind::Bool).type();
    all[0] = cast(std::move(all[0]), conditions);
    return componentwise(shape, std::move(all), [&](Expressions row) {
        return withOperands(std::move(row), [&](const Expressions& given) {
            Expressions chosen;
            for (int at = 0; at < shape.size; ++at)
                chosen.push_back(
                    choose({componentAt(given[0], at), componentAt(given[1], at), componentAt(given[2], at)}));
            return build::construct(given[1].type, std::move(chosen));
        });
    });
}

} // namespace limn::shader::hlsl
