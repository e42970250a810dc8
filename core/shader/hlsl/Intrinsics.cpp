#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/glsl/Glsl.h"
#include "core/shader/hlsl/Rules.h"

#include <cmath>

namespace limn::shader::hlsl {
namespace {

using Kind = Type::Kind;

/// One that works on each component by itself.
struct EachComponent {
    size_t arguments = 1;
    QString function;         ///< GLSL's or the library's.
    Kind least = Kind::Float; ///< Arguments of a lower kind become this one.
    Kind most = Kind::Float;
};

const QHash<QString, EachComponent>& componentwiseIntrinsics() {
    static const QHash<QString, EachComponent> all = [] {
        QHash<QString, EachComponent> made{{"abs", {1, "abs", Kind::Int}},
                                           {"asfloat", {1, "limnAsFloat", Kind::Int}},
                                           {"asint", {1, "limnAsInt", Kind::Int}},
                                           {"asuint", {1, "limnAsUint", Kind::Int}},
                                           {"atan2", {2, "atan"}},
                                           {"clamp", {3, "clamp", Kind::Int}},
                                           {"countbits", {1, "limnCountBits", Kind::Uint, Kind::Uint}},
                                           {"f16tof32", {1, "limnFromHalf", Kind::Uint, Kind::Uint}},
                                           {"f32tof16", {1, "limnToHalf"}},
                                           {"firstbithigh", {1, "limnHighestBit", Kind::Int, Kind::Uint}},
                                           {"firstbitlow", {1, "limnLowestBit", Kind::Uint, Kind::Uint}},
                                           {"fma", {3, "limnMultiplyAdd"}},
                                           {"fmod", {2, "%"}},
                                           {"frac", {1, "fract"}},
                                           {"isfinite", {1, "limnIsFinite"}},
                                           {"ldexp", {2, "limnTimesPower"}},
                                           {"lerp", {3, "mix"}},
                                           {"log10", {1, "limnLog10"}},
                                           {"mad", {3, "limnMultiplyAdd", Kind::Int}},
                                           {"max", {2, "max", Kind::Int}},
                                           {"min", {2, "min", Kind::Int}},
                                           {"pow", {2, "pow"}},
                                           {"rcp", {1, "limnReciprocal"}},
                                           {"reversebits", {1, "limnReverseBits", Kind::Uint, Kind::Uint}},
                                           {"round", {1, "roundEven"}},
                                           {"rsqrt", {1, "inversesqrt"}},
                                           {"saturate", {1, "saturate"}},
                                           {"sign", {1, "sign"}},
                                           {"smoothstep", {3, "smoothstep"}},
                                           {"step", {2, "step"}}};
        for (const char* same :
             {"acos",  "asin",  "atan", "ceil", "cos",     "cosh", "degrees", "exp",  "exp2", "floor", "fwidth",
              "isinf", "isnan", "log",  "log2", "radians", "sin",  "sinh",    "sqrt", "tan",  "tanh",  "trunc"})
            made[same] = {1, same};
        for (const QString precision : {"", "_coarse", "_fine"}) {
            made["ddx" + precision] = {1, "dFdx"};
            made["ddy" + precision] = {1, "dFdy"};
        }
        return made;
    }();
    return all;
}

/// Those that take vectors, with how many.
const QHash<QString, size_t> geometricIntrinsics{{"cross", 2},  {"distance", 2},  {"dot", 2},     {"faceforward", 3},
                                                 {"length", 1}, {"normalize", 1}, {"reflect", 2}, {"refract", 3}};

/// A vector is a row on the left of a product, and a column on its right.
Expression factorAt(const Expression& factor, bool isLeft, int outer, int inner) {
    if (!shapeOf(factor.type).isMatrix())
        return componentAt(factor, inner);
    return isLeft ? cellOf(factor, outer, inner) : cellOf(factor, inner, outer);
}

} // namespace

QStringList Rules::intrinsicNames() {
    static const QStringList names = componentwiseIntrinsics().keys() + geometricIntrinsics.keys() +
                                     QStringList{"all", "any", "clip", "determinant", "mul", "transpose"};
    return names;
}

bool Rules::isIntrinsic(const QString& name) {
    static const QStringList list = intrinsicNames();
    static const QSet<QString> names(list.begin(), list.end());
    return names.contains(name);
}

Expression Rules::named(const QString& name, Expressions arguments) const {
    return build::call(m_library->find(name) ? *m_library : *glsl::builtIns(), name, std::move(arguments));
}

/// Where the inner sizes differ, the larger is cut.
Expression Rules::product(Expression left, Expression right) {
    const Shape first = shapeOf(left.type), second = shapeOf(right.type);
    if (!first || !second || first.isScalar() || second.isScalar())
        return binary("*", std::move(left), std::move(right));
    const Kind kind = std::max({first.kind, second.kind, Kind::Int});
    const int inner = std::min(first.size, second.isMatrix() ? second.rows : second.size);
    left = cast(std::move(left), Shape{kind, inner, first.rows}.type());
    right = cast(std::move(right), (second.isMatrix() ? Shape{kind, second.size, inner} : Shape{kind, inner}).type());
    if (!first.isMatrix() && !second.isMatrix() && kind == Kind::Float)
        return named("dot", build::list(std::move(left), std::move(right)));
    if (left.type.isPlain() && right.type.isPlain() && kind == Kind::Float && inner > 1)
        return build::binary("*", std::move(right), std::move(left)); // each is held transposed
    const int rows = std::max(first.rows, 1), columns = second.isMatrix() ? second.size : 1;
    const bool isMatrix = first.isMatrix() && second.isMatrix();
    const Type type = (isMatrix ? Shape{kind, columns, rows} : Shape{kind, rows * columns}).type();
    return withOperands(build::list(std::move(left), std::move(right)), [&](const Expressions& factors) {
        Expressions sums(size_t(rows) * columns, build::literal(0, kind));
        for (int cell = 0; cell < rows * columns; ++cell)
            for (int at = 0; at < inner; ++at)
                sums[cell] = binary("+", std::move(sums[cell]),
                                    binary("*", factorAt(factors[0], true, cell / columns, at),
                                           factorAt(factors[1], false, cell % columns, at)));
        return assembled(type, std::move(sums));
    });
}

Expression Rules::transposed(Expression matrix) {
    const Shape shape = shapeOf(matrix.type);
    if (matrix.type.isMatrix() || !shape.isMatrix())
        return named("transpose", build::list(std::move(matrix)));
    return withOperands(build::list(std::move(matrix)), [&](const Expressions& given) {
        Expressions cells;
        for (int cell = 0; cell < shape.count(); ++cell)
            cells.push_back(cellOf(given[0], cell % shape.rows, cell / shape.rows));
        return assembled(Shape{shape.kind, shape.rows, shape.size}.type(), std::move(cells));
    });
}

/// HLSL multiplies a whole power out, so its base may be negative.
Expression Rules::power(Expressions arguments) {
    const std::vector<double> powers = evaluate(arguments[1]).value_or(std::vector<double>{0});
    const bool isWhole = std::ranges::all_of(powers, [](double each) { return each >= 1 && each == std::floor(each); });
    if (const Expression plain = isWhole && isConstant(arguments[0]) ? named("pow", arguments) : Expression();
        const auto numbers = evaluate(plain))
        return build::constant(plain.type, *numbers);
    return named(isWhole ? "limnWholePower" : "pow", std::move(arguments));
}

/// `any` or `all`.
Expression Rules::reduced(const QString& name, Expression value) {
    const Shape shape = shapeOf(value.type);
    if (!shape)
        return {};
    value = cast(std::move(value), shape.as(Kind::Bool).type());
    if (!shape.isMatrix())
        return shape.isScalar() ? value : named(name, build::list(std::move(value)));
    return withOperands(build::list(std::move(value)), [&](const Expressions& given) {
        Expression result = build::boolean(name == "all");
        for (int row = 0; row < shape.rows; ++row)
            result = binary(name == "all" ? "&&" : "||", std::move(result),
                            reduced(name, rowOf(given[0], build::integer(row))));
        return result;
    });
}

Expression Rules::geometric(const QString& name, Expressions arguments) {
    Expressions ratio;
    if (name == "refract") {
        ratio.push_back(converted(std::move(arguments[2]), types::real));
        arguments.pop_back();
    }
    const Shape common = commonShape(arguments);
    if (!common || (common.rows > 1 && common.size > 1))
        return {};
    const bool isWhole = name == "dot" && common.kind != Kind::Float;
    const Type type =
        types::vector(name == "cross" ? 3 : common.count(), isWhole ? std::max(common.kind, Kind::Int) : Kind::Float);
    for (Expression& argument : arguments)
        argument = converted(std::move(argument), type);
    if (isWhole)
        return product(std::move(arguments[0]), std::move(arguments[1]));
    std::ranges::move(ratio, std::back_inserter(arguments));
    return named(name, std::move(arguments));
}

Expression Rules::intrinsicOfRow(const QString& name, const QString& function, const Shape& shape, Expressions row) {
    if (name == "saturate")
        return named("clamp", build::list(std::move(row[0]), build::literal(0), build::literal(1)));
    if (name == "sign")
        return build::convert(named(name, std::move(row)), types::vector(shape.size, Kind::Int));
    if (name == "fmod")
        return remainder(std::move(row[0]), std::move(row[1]));
    if (name == "abs" && shape.kind == Kind::Uint)
        return std::move(row[0]);
    return name == "pow" ? power(std::move(row)) : named(function, std::move(row));
}

Expression Rules::intrinsic(const QString& name, Expressions arguments) {
    if (const auto found = componentwiseIntrinsics().find(name);
        found != componentwiseIntrinsics().end() && found->arguments == arguments.size()) {
        const Shape common = commonShape(arguments);
        const Shape shape = common ? common.as(std::clamp(common.kind, found->least, found->most)) : common;
        return componentwise(shape, std::move(arguments), [&](Expressions row) {
            return intrinsicOfRow(name, found->function, shape, std::move(row));
        });
    }
    if (geometricIntrinsics.contains(name) && geometricIntrinsics[name] == arguments.size())
        return geometric(name, std::move(arguments));
    if (name == "mul" && arguments.size() == 2)
        return product(std::move(arguments[0]), std::move(arguments[1]));
    if (arguments.size() != 1)
        return {};
    if (name == "any" || name == "all")
        return reduced(name, std::move(arguments[0]));
    if (name == "clip") {
        Expression made = named("limnDiscardIf",
                                build::list(reduced("any", binary("<", std::move(arguments[0]), build::literal(0)))));
        if (made.function) // its body is read only once it is reached
            m_withEffects << made.function.get();
        return made;
    }
    if (name == "determinant")
        return named(name, build::list(cast(arguments[0], shapeOf(arguments[0].type).as(Kind::Float).type())));
    return name == "transpose" ? transposed(std::move(arguments[0])) : Expression();
}

} // namespace limn::shader::hlsl
