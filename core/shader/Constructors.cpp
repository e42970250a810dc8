#include "core/shader/Accesses.h"
#include "core/shader/Build.h"
#include "core/shader/Rewrite.h"

namespace limn::shader {
namespace {

/// A scalar or a vector, from one of its components on.
Expression partOf(const Expression& value, int first, int count, Type::Kind kind) {
    return build::convert(count == value.type.rows ? value : build::swizzle(value, QString("xyzw").mid(first, count)),
                          types::vector(count, kind));
}

/// Deals the operands' components out to vectors of one size.
std::vector<Expression> vectorsFrom(const std::vector<Expression>& operands, const Type& vector, int count) {
    std::vector<Expression> sources;
    for (const Expression& operand : operands)
        for (int column = 0; column < operand.type.columns; ++column)
            sources.push_back(operand.type.isMatrix() ? build::index(operand, build::integer(column)) : operand);
    std::vector<Expression> vectors;
    auto source = sources.begin();
    for (int used = 0; int(vectors.size()) < count;) {
        std::vector<Expression> parts;
        for (int missing = vector.rows; missing > 0;) {
            const int taken = std::min(missing, source->type.rows - used);
            parts.push_back(partOf(*source, used, taken, vector.kind));
            missing -= taken;
            used = (used + taken) % source->type.rows;
            source += int(used == 0);
        }
        vectors.push_back(parts.size() == 1 ? std::move(parts[0]) : build::construct(vector, std::move(parts)));
    }
    return vectors;
}

/// From a scalar for its diagonal, or from another matrix.
std::vector<Expression> columnsFrom(const Expression& source, const Type& matrix) {
    const Type column = matrix.element();
    std::vector<Expression> columns;
    for (int at = 0; at < matrix.columns; ++at) {
        std::vector<Expression> parts;
        const int known =
            source.type.isMatrix() && at < source.type.columns ? std::min(source.type.rows, matrix.rows) : 0;
        if (known > 0)
            parts.push_back(partOf(build::index(source, build::integer(at)), 0, known, column.kind));
        for (int row = known; row < matrix.rows; ++row)
            parts.push_back(row == at && source.type.isScalar() ? build::convert(source, types::real)
                                                                : build::literal(double(row == at)));
        columns.push_back(parts.size() == 1 ? std::move(parts[0]) : build::construct(column, std::move(parts)));
    }
    return columns;
}

int sideEffectsIn(const Expression& expression, const Accesses& accesses) {
    int count = 0;
    if (!accesses.isPure(expression))
        forEachExpression(expression, [&](const Expression& each) {
            count += int(each.kind != Expression::Kind::Construct && !each.isPart() && !accesses.isPure(each));
        });
    return count;
}

} // namespace

void useExactConstructors(Program& program) {
    const Accesses accesses(program);
    forEachExpression(program, [&](Expression& each) {
        if (each.kind != Expression::Kind::Construct || !each.type.isPlain())
            return;
        const Place place = each.place;
        const int sideEffects = sideEffectsIn(each, accesses);
        const Expression& first = each.operands[0];
        const bool isAlone = each.operands.size() == 1;
        if (each.type.isMatrix()) {
            each.operands = isAlone && !first.type.isVector()
                                ? columnsFrom(first, each.type)
                                : vectorsFrom(each.operands, each.type.element(), each.type.columns);
        } else if (isAlone && first.type.isScalar() && each.type.isVector()) {
            each.operands[0] = build::convert(first, {each.type.kind});
        } else {
            Expression made = std::move(vectorsFrom(each.operands, each.type, 1)[0]);
            each = std::move(made);
        }
        if (sideEffects > 0 && sideEffectsIn(each, accesses) > sideEffects) // an operand was copied
            throw Inexpressible{place.line, each.type.name() + "(a side effect)"};
    });
}

} // namespace limn::shader
