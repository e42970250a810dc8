#include "core/base/Limits.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/hlsl/Rules.h"

namespace limn::shader::hlsl {
namespace {

using Kind = Type::Kind;

int distanceOfKinds(Kind from, Kind to) {
    if (from == to)
        return 0;
    if (from == Kind::Float || to == Kind::Bool)
        return 3;
    return to == Kind::Float ? 2 : 1;
}

int distanceOfShapes(const Shape& from, const Shape& to) {
    constexpr int repeated = 16, reshaped = 32, cut = 64;
    if (from.size == to.size && from.rows == to.rows)
        return 0;
    if (from.isScalar())
        return repeated + to.count();
    const int lost = from.count() - to.count();
    if (from.isMatrix() && to.isMatrix())
        return from.size >= to.size && from.rows >= to.rows ? cut + 4 * lost : -1;
    const auto isLine = [](const Shape& shape) { return shape.rows <= 1 || shape.size == 1; };
    if (lost == 0)
        return reshaped;
    return lost > 0 && (to.isScalar() || (isLine(from) && isLine(to))) ? cut + 4 * lost : -1;
}

/// What a constructor of this type takes, where it is no scalar or vector.
std::vector<Type> partsOf(const Type& type) {
    std::vector<Type> parts;
    if (type.isStruct())
        for (const VariableRef& field : type.structure->fields)
            parts.push_back(field->type);
    else
        parts.resize(type.elements(), type.element());
    return parts;
}

/// Whether the values from `at` on make up the type without one being split. It moves `at` past them.
bool fillWhole(const Type& type, const Expressions& values, size_t& at) {
    if (at < values.size() && values[at].type == type)
        return ++at > 0;
    if (!type.isScalar() && !type.isVector())
        return std::ranges::all_of(partsOf(type), [&](const Type& part) { return fillWhole(part, values, at); });
    int missing = type.rows;
    for (; missing > 0 && at < values.size() && (values[at].type.isScalar() || values[at].type.isVector()); ++at)
        missing -= values[at].type.rows;
    return missing == 0;
}

/// Of values that fill it whole.
Expression take(const Type& type, Expressions& values, size_t& at) {
    if (values[at].type == type || type.isScalar())
        return build::convert(std::move(values[at++]), type);
    Expressions operands;
    if (type.isVector()) {
        for (int missing = type.rows; missing > 0; ++at) {
            const Type part = values[at].type.as(type.kind);
            missing -= part.rows;
            operands.push_back(build::convert(std::move(values[at]), part));
        }
    } else {
        for (const Type& part : partsOf(type))
            operands.push_back(take(part, values, at));
    }
    return build::construct(type, std::move(operands));
}

bool holdsNumbers(const Type& type) {
    return type.kind >= Kind::Bool && type.numbers() <= limits::shaderNumbers;
}

/// Cg's `sampler` serves as a texture and as a sampler's state. Unity's macros make a texture of one kind or another by
/// the platform, so any converts to any.
bool areCompatibleHandles(const Type& from, const Type& to) {
    if (!isHandle(from) || !isHandle(to))
        return false;
    const QStringList names{from.name(), to.name()};
    return !names.contains("SamplerState") || names.contains("sampler");
}

} // namespace

int Rules::distance(const Type& from, const Type& to) {
    if (from == to)
        return 0;
    const Shape source = shapeOf(from), target = shapeOf(to);
    if (source && target) {
        const int ofShapes = distanceOfShapes(source, target);
        return ofShapes < 0 ? ofShapes : ofShapes + distanceOfKinds(source.kind, target.kind);
    }
    // Arrays convert if each element does without a change of shape.
    const bool areArrays = from.isArray() && to.isArray() && from.elements() == to.elements() &&
                           from.element().isPlain() && to.element().isPlain() && from.numbers() == to.numbers();
    if (areCompatibleHandles(from, to))
        return from.name().section('<', 0, 0) == to.name().section('<', 0, 0) ? 4 : 8;
    return areArrays ? 4 : -1;
}

Expression Rules::converted(Expression value, const Type& type) {
    return distance(value.type, type) < 0 ? Expression() : cast(std::move(value), type);
}

Expression Rules::castPlain(Expression value, const Shape& from, const Shape& to) {
    const Type type = to.type();
    if (!from.isMatrix() && !to.isMatrix()) {
        if (from.size > to.size)
            value = build::swizzle(std::move(value), QString("xyz").left(to.size));
        return build::convert(std::move(value), type);
    }
    if (value.type.isMatrix() && type.isMatrix())
        return build::construct(type, build::list(std::move(value)));
    if (!to.isMatrix() || (!from.isMatrix() && !from.isScalar()))
        return flattened(type, build::list(std::move(value)));
    return withOperands(build::list(std::move(value)), [&](const Expressions& given) {
        Expressions rows;
        for (int row = 0; row < to.rows; ++row)
            rows.push_back(cast(from.isScalar() ? given[0] : rowOf(given[0], build::integer(row)),
                                types::vector(to.size, to.kind)));
        return matrixOf(std::move(rows));
    });
}

Expression Rules::cast(Expression value, const Type& type) {
    if (value.type == type)
        return value;
    if (!holdsNumbers(value.type) || !holdsNumbers(type))
        return {};
    const Shape from = shapeOf(value.type), to = shapeOf(type);
    if (value.type.isScalar() && !type.isScalar() && evaluate(value) == std::vector<double>{0})
        return zero(type);
    if (from && to)
        return distanceOfShapes(from, to) < 0 ? Expression() : castPlain(std::move(value), from, to);
    if (!value.type.isScalar() && value.type.numbers() < type.numbers())
        return {};
    return flattened(type, build::list(std::move(value)));
}

/// Too many scalars are cut off, and a single one is repeated.
Expression Rules::flattened(const Type& type, Expressions parts) {
    m_spent += type.numbers();
    for (const Expression& part : parts)
        m_spent += part.type.numbers();
    if (isSpent())
        return {};
    return withOperands(std::move(parts), [&](const Expressions& given) {
        Expressions scalars;
        for (const Expression& part : given)
            appendScalars(part, scalars);
        if (scalars.empty())
            return Expression();
        scalars.resize(size_t(type.numbers()), Expression(scalars[0]));
        size_t at = 0;
        return take(type, scalars, at);
    });
}

Expression Rules::assembled(const Type& type, Expressions parts) {
    double given = 0;
    for (const Expression& part : parts) {
        if (!holdsNumbers(part.type))
            return {};
        given += part.type.numbers();
    }
    if (!holdsNumbers(type) || given != type.numbers() || parts.empty())
        return {};
    if (size_t end = 0; !fillWhole(type, parts, end))
        return flattened(type, std::move(parts));
    size_t at = 0;
    return take(type, parts, at);
}

Expression Rules::zero(const Type& type) {
    constexpr int fewNumbers = 16;
    if (!holdsNumbers(type))
        return {};
    if (type.isPlain() || (type.numbers() <= fewNumbers && !type.structure) || isHandle(type))
        return build::constant(type);
    for (const auto& [known, function] : m_zeros.value(type.structure.get()))
        if (known == type)
            return build::call(function);
    if (!spend(double(m_zeros.value(type.structure.get()).size())))
        return {};
    const VariableRef all = build::local("zeros", type), at = build::local("at", types::integer);
    std::vector<Statement> body = build::list(build::declare(all));
    if (type.isStruct()) {
        for (const VariableRef& field : type.structure->fields)
            body.push_back(
                build::evaluate(build::assign(build::field(build::use(all), field->name), zero(field->type))));
    } else {
        Expression clear = build::assign(build::index(build::use(all), build::use(at)), zero(type.element()));
        body.push_back(build::countTo(at, type.elements(), build::list(build::evaluate(std::move(clear)))));
    }
    body.push_back(build::returning(build::use(all)));
    const FunctionRef function = helper(type, {}, std::move(body));
    m_zeros[type.structure.get()].emplace_back(type, function);
    return build::call(function);
}

} // namespace limn::shader::hlsl
