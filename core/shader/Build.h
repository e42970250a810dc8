#pragma once

#include "core/shader/Tree.h"

#include <span>

/// Makes pieces of a tree. The caller sees to it that the types fit; where they do not, the result is an Error.
namespace limn::shader::build {

/// Moves its arguments into a list, where braces would copy whole trees.
template <class First, class... Rest>
std::vector<First> list(First first, Rest... rest) {
    std::vector<First> all;
    all.reserve(1 + sizeof...(rest));
    all.push_back(std::move(first));
    (all.push_back(std::move(rest)), ...);
    return all;
}

VariableRef local(const QString& name, const Type& type);
VariableRef global(const QString& name, const Type& type, Variable::Storage storage = Variable::Storage::Plain,
                   const QStringList& qualifiers = {});
VariableRef parameter(const QString& name, const Type& type, Variable::Storage storage = Variable::Storage::In);
FunctionRef function(const QString& name, const Type& returned, std::vector<VariableRef> parameters = {});

Expression literal(double number, Type::Kind kind = Type::Kind::Float);
inline Expression integer(int number) {
    return literal(number, Type::Kind::Int);
}
inline Expression boolean(bool value) {
    return literal(double(value), Type::Kind::Bool);
}
/// A value of any type, from its scalars in order. Those that are missing are zero.
Expression constant(const Type& type, std::span<const double> numbers = {});
Expression use(const VariableRef& variable);
Expression construct(const Type& type, std::vector<Expression> operands);
/// A constructor with one operand, or the operand if it has that type. A literal only changes its type.
Expression convert(Expression operand, const Type& type);
Expression prefix(const QString& text, Expression operand);
/// By GLSL's rules, with no conversion.
Expression binary(const QString& text, Expression left, Expression right);
Expression assign(Expression target, Expression value, const QString& text = "=");
Expression conditional(Expression condition, Expression ifTrue, Expression ifFalse);
Expression field(Expression structure, const QString& name);
/// Of a vector. A scalar is repeated by a constructor instead.
Expression swizzle(Expression vector, const QString& letters);
Expression index(Expression indexed, Expression at);
Expression call(const FunctionRef& function, std::vector<Expression> arguments = {});
/// The scope's function of that name that takes these arguments, by GLSL's rules.
Expression call(const Scope& scope, const QString& name, std::vector<Expression> arguments = {});

Statement evaluate(Expression expression);
Statement declare(const VariableRef& variable);
Statement declare(const VariableRef& variable, Expression initializer);
Statement declare(const StructureRef& structure);
Statement block(std::vector<Statement> statements = {});
Statement group(std::vector<Statement> statements = {});
Statement when(Expression condition, std::vector<Statement> statements);
/// A loop in which the counter runs from 0 to just below `end`.
Statement countTo(const VariableRef& counter, int end, std::vector<Statement> body);
Statement returning(Expression value);
Statement define(const FunctionRef& function, std::vector<Statement> body);

} // namespace limn::shader::build
