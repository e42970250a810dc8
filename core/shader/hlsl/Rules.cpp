#include "core/shader/hlsl/Rules.h"

#include "core/base/Limits.h"
#include "core/shader/Build.h"
#include "core/shader/Fold.h"
#include "core/shader/Typing.h"

namespace limn::shader::hlsl {
namespace {

using Storage = Variable::Storage;

/// Whether it only names or combines a few values.
bool isCheap(const Expression& expression, int& allowed) {
    if (--allowed < 0 || expression.kind == Expression::Kind::Call || expression.writes(0))
        return false;
    return std::ranges::all_of(expression.operands, [&](const Expression& each) { return isCheap(each, allowed); });
}

bool isCheap(const Expression& expression) {
    int allowed = 12;
    return isCheap(expression, allowed);
}

Expressions usesOf(const std::vector<VariableRef>& variables) {
    Expressions uses;
    std::ranges::transform(variables, std::back_inserter(uses), build::use);
    return uses;
}

} // namespace

void Rules::define(Statement item) {
    foldBranches(item);
    bool hasEffects = false;
    forEachStatement(item, [&](const Statement& each) { hasEffects |= each.kind == Statement::Kind::Discard; });
    forEachExpression(item, [&](const Expression& each) { hasEffects |= m_withEffects.contains(each.function.get()); });
    forEachWrite(item, [&](const Expression& target) {
        const VariableRef& written = target.whole().variable;
        hasEffects |= written && written->isGlobal;
    });
    if (hasEffects && item.function)
        m_withEffects << item.function.get();
    m_items.push_back(std::move(item));
}

bool Rules::hasEffect(const Expression& expression) const {
    bool found = false;
    forEachExpression(expression, [&](const Expression& each) {
        found |= m_withEffects.contains(each.function.get());
        for (size_t at = 0; at < each.operands.size(); ++at)
            found |= each.writes(at);
    });
    return found;
}

bool Rules::isSpent() const {
    return m_spent > limits::shaderOperations * 2;
}

bool Rules::spend(double scalars) {
    m_spent += scalars;
    return !isSpent();
}

Expression Rules::repeatable(Expression value) {
    const Type type = value.type;
    if (type.isError() || isCheap(value))
        return value;
    return build::call(helper(type, {}, build::list(build::returning(std::move(value)))));
}

FunctionRef Rules::helper(const Type& returned, std::vector<VariableRef> parameters, std::vector<Statement> body) {
    FunctionRef function = build::function(QString("step%1").arg(m_items.size()), returned, std::move(parameters));
    define(build::define(function, std::move(body)));
    return function;
}

Expression Rules::withOperands(Expressions operands, const std::function<Expression(Expressions)>& body) {
    if (std::ranges::any_of(operands, &Expression::isError))
        return {};
    if (std::ranges::all_of(operands, [](const Expression& operand) { return isCheap(operand); }))
        return body(std::move(operands));
    std::vector<VariableRef> parameters;
    for (const Expression& operand : operands)
        parameters.push_back(build::parameter(QString("given%1").arg(parameters.size()), operand.type));
    Expression result = body(usesOf(parameters));
    const Type type = result.type;
    if (type.isError())
        return {};
    return build::call(helper(type, parameters, build::list(build::returning(std::move(result)))), std::move(operands));
}

Expression Rules::componentwise(const Shape& shape, Expressions operands,
                                const std::function<Expression(Expressions)>& each) {
    if (!shape)
        return {};
    for (Expression& operand : operands)
        operand = cast(std::move(operand), shape.type());
    if (std::ranges::any_of(operands, &Expression::isError))
        return {};
    if (!shape.isMatrix())
        return each(std::move(operands));
    return withOperands(std::move(operands), [&](const Expressions& matrices) {
        Expressions rows;
        for (int row = 0; row < shape.rows; ++row) {
            Expressions parts;
            for (const Expression& matrix : matrices)
                parts.push_back(rowOf(matrix, build::integer(row)));
            rows.push_back(each(std::move(parts)));
        }
        return rows[0].type.isPlain() ? matrixOf(std::move(rows)) : Expression();
    });
}

QString Rules::whyNotWritable(const Expression& target) {
    const VariableRef& variable = target.whole().variable;
    if (!variable || variable->storage != Storage::Uniform || isHandle(variable->type))
        return whyNotAssignable(target);
    Expression ofCopy = target;
    forEachExpression(ofCopy, [&](Expression& each) {
        if (each.variable == variable)
            each.variable = build::local(variable->name, variable->type);
    });
    return whyNotAssignable(ofCopy);
}

Expression Rules::callOnBase(const FunctionRef& method, Expressions arguments) {
    const Type& base = method->parameters[0]->type;
    if (!arguments[0].type.isStruct())
        return {};
    if (method->parameters[0]->isWritten())
        return callThroughCopies(method, std::move(arguments));
    arguments[0] = cast(std::move(arguments[0]), base);
    return call(method, std::move(arguments));
}

Expression Rules::call(const FunctionRef& function, Expressions arguments) {
    if (!function || arguments.size() != function->parameters.size())
        return {};
    bool needsCopies = false;
    for (size_t at = 0; at < arguments.size(); ++at) {
        const Variable& parameter = *function->parameters[at];
        if (parameter.isWritten())
            needsCopies |= arguments[at].type != parameter.type || !whyNotWritable(arguments[at]).isEmpty();
        else
            arguments[at] = converted(std::move(arguments[at]), parameter.type);
    }
    if (std::ranges::any_of(arguments, &Expression::isError))
        return {};
    return needsCopies ? callThroughCopies(function, std::move(arguments))
                       : build::call(function, std::move(arguments));
}

/// A longer vector keeps its last components, and a struct the fields that its base lacks.
std::vector<Statement> Rules::copyBack(const Expression& target, const Expression& copy) {
    std::vector<Statement> copies;
    if (target.type.isStruct() && copy.type.isStruct() && !shapeOf(copy.type)) {
        for (const VariableRef& field : copy.type.structure->fields)
            copies.push_back(
                build::evaluate(assign(build::field(target, field->name), build::field(copy, field->name))));
        return copies;
    }
    const bool isLonger = target.type.isVector() && copy.type.isVector() && target.type.rows > copy.type.rows;
    return build::list(
        build::evaluate(assign(isLonger ? build::swizzle(target, QString("xyz").left(copy.type.rows)) : target, copy)));
}

/// What cannot be assigned to, such as the result of a call, loses what the function writes.
Expression Rules::callThroughCopies(const FunctionRef& function, Expressions arguments) {
    std::vector<VariableRef> parameters;
    std::vector<Statement> body, after;
    Expressions passed;
    for (size_t at = 0; at < arguments.size(); ++at) {
        const Variable& wanted = *function->parameters[at];
        const bool comesBack = wanted.isWritten() && whyNotWritable(arguments[at]).isEmpty();
        parameters.push_back(
            build::parameter(QString("given%1").arg(at), arguments[at].type, comesBack ? Storage::InOut : Storage::In));
        const Expression given = build::use(parameters.back());
        const VariableRef copy = build::local("copy", wanted.type);
        body.push_back(
            build::declare(copy, wanted.storage == Storage::Out ? zero(wanted.type) : cast(given, wanted.type)));
        if (comesBack)
            std::ranges::move(copyBack(given, build::use(copy)), std::back_inserter(after));
        passed.push_back(build::use(copy));
    }
    const auto fails = [](const Statement& each) { return each.expressions[0].isError(); };
    if (std::ranges::any_of(body, fails) || std::ranges::any_of(after, fails))
        return {};
    const VariableRef result = build::local("result", function->returned);
    const bool returns = function->returned != types::none;
    Expression called = build::call(function, std::move(passed));
    body.push_back(returns ? build::declare(result, std::move(called)) : build::evaluate(std::move(called)));
    body.push_back(build::group(std::move(after)));
    if (returns)
        body.push_back(build::returning(build::use(result)));
    return build::call(helper(function->returned, parameters, std::move(body)), std::move(arguments));
}

Type Rules::storable(const Type& type) {
    if (type.lengths.size() < 2)
        return type;
    const Type inner = storable(type.element());
    if (inner.isError() || inner.elements() == 0)
        return {};
    const auto holdsIt = [&](const Type& known) { return known.structure->fields[0]->type == inner; };
    if (const auto known = std::ranges::find_if(m_innerArrays, holdsIt); known != m_innerArrays.end())
        return known->arrayOf(type.lengths[0]);
    Structure structure{"Items"};
    structure.add(build::local(innerArray, inner));
    if (!spend(double(m_innerArrays.size())))
        return {};
    return m_innerArrays.emplace_back(Type::of(std::make_shared<const Structure>(structure))).arrayOf(type.lengths[0]);
}

} // namespace limn::shader::hlsl
