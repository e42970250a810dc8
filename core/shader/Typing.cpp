#include "core/shader/Typing.h"

#include "core/base/Diagnostic.h"

#include <QSet>

namespace limn::shader {
namespace {

using Kind = Type::Kind;

/// A scalar goes with anything.
Type componentwise(const Type& left, const Type& right) {
    if (!left.isNumeric() || !right.isNumeric() || left.kind != right.kind)
        return {};
    return left == right || right.isScalar() ? left : left.isScalar() ? right : Type();
}

Type product(const Type& left, const Type& right) {
    if ((!left.isMatrix() && !right.isMatrix()) || left.isScalar() || right.isScalar())
        return componentwise(left, right);
    if (!left.isPlain() || !right.isPlain() || left.kind != right.kind)
        return {};
    if (left.isVector())
        return left.rows == right.rows ? types::vector(right.columns) : Type();
    return left.columns == right.rows ? Type{Kind::Float, left.rows, right.columns} : Type();
}

Type comparison(const QString& text, const Type& left, const Type& right) {
    const bool fits = text == "==" || text == "!=" ? left.kind > Kind::Void && left.kind != Kind::Opaque
                                                   : left.isScalar() && left.isNumeric();
    return fits && left == right ? types::boolean : Type();
}

} // namespace

Type resultOf(const QString& text, const Type& left, const Type& right) {
    if (text == ",")
        return right;
    if (text == "*")
        return product(left, right);
    if (text == "+" || text == "-" || text == "/")
        return componentwise(left, right);
    if (text == "&&" || text == "||" || text == "^^")
        return left == types::boolean && right == left ? left : Type();
    const bool areIntegers = left.isInteger() && right.isInteger();
    if (text == "<<" || text == ">>")
        return areIntegers && (right.isScalar() || right.rows == left.rows) ? left : Type();
    if (text == "%" || text == "&" || text == "|" || text == "^")
        return areIntegers ? componentwise(left, right) : Type();
    return comparison(text, left, right);
}

bool convertsImplicitly(const Type& from, const Type& to) {
    return from == to || (from.isInteger() && from.as(Kind::Float) == to);
}

FunctionRef chooseOverload(const std::vector<FunctionRef>& candidates, const std::vector<Expression>& arguments) {
    FunctionRef best;
    size_t fewest = arguments.size() + 1;
    for (const FunctionRef& candidate : candidates) {
        size_t conversions = candidate->parameters.size() == arguments.size() ? 0 : fewest;
        for (size_t at = 0; at < arguments.size() && conversions < fewest; ++at) {
            const Variable& parameter = *candidate->parameters[at];
            if (arguments[at].type == parameter.type)
                continue;
            conversions +=
                !parameter.isWritten() && convertsImplicitly(arguments[at].type, parameter.type) ? 1 : fewest;
        }
        if (conversions < fewest) {
            best = candidate;
            fewest = conversions;
        }
    }
    return best;
}

QString whyNotAssignable(const Expression& target) {
    if (target.kind == Expression::Kind::Swizzle &&
        QSet<QChar>(target.text.begin(), target.text.end()).size() != target.text.size())
        return tr("'.%1' names a component twice, so it cannot be assigned to").arg(target.text);
    if (target.isPart())
        return whyNotAssignable(target.operands[0]);
    if (target.kind != Expression::Kind::Variable)
        return tr("only a variable, or a part of one, can be assigned to");
    const Variable& variable = *target.variable;
    if (variable.storage == Variable::Storage::Uniform)
        return tr("'%1' is a uniform, which cannot be changed; copy it into a variable first").arg(variable.name);
    if (variable.isReadOnly || variable.type.kind == Kind::Opaque)
        return tr("'%1' can only be read").arg(variable.name);
    return {};
}

} // namespace limn::shader
