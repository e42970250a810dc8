#pragma once

#include "core/shader/hlsl/Shape.h"

#include <QSet>

#include <deque>
#include <functional>

namespace limn::shader::hlsl {

using Expressions = std::vector<Expression>;

/// Writes HLSL's operations out in the tree's, which are GLSL's. What HLSL does not allow gives an Error.
class Rules {
public:
    /// The library is the scope of shaders/language/intrinsics.hlsl.
    explicit Rules(std::shared_ptr<const Scope> library) : m_library(std::move(library)) {}

    // Rules.cpp
    /// Adds a global or a function to the program, without the branches that constants rule out.
    void define(Statement item);
    const std::deque<Statement>& items() const { return m_items; }
    /// Whether it assigns, or calls a function that changes a global or discards.
    bool hasEffect(const Expression& expression) const;
    /// Whether conversions have written out more than a program may hold. They then give Errors.
    bool isSpent() const;
    /// Counts that many scalars as written out. False once they are too many.
    bool spend(double scalars);
    /// The same value, in few enough terms to be copied freely. It uses no local.
    Expression repeatable(Expression value);
    /// `body` may use each operand as often as it likes: where that would repeat work, it becomes a function's.
    Expression withOperands(Expressions operands, const std::function<Expression(Expressions)>& body);
    /// Gives each operand the shape, and `each` either all of them or one row of each at a time.
    Expression componentwise(const Shape& shape, Expressions operands,
                             const std::function<Expression(Expressions)>& each);
    /// Each argument is converted on its way in, and on its way out.
    Expression call(const FunctionRef& function, Expressions arguments);
    /// Calls a method of the struct that the first argument's extends.
    Expression callOnBase(const FunctionRef& method, Expressions arguments);
    /// Empty if it can be assigned to. A uniform can: whoever binds it gives the program a copy.
    static QString whyNotWritable(const Expression& target);
    /// With the inner dimensions of an array as structs.
    Type storable(const Type& type);

    // Conversions.cpp
    /// How far apart the types are for the choice of an overload, from 0. Negative if only a cast converts.
    static int distance(const Type& from, const Type& to);
    Expression cast(Expression value, const Type& type);
    Expression converted(Expression value, const Type& type);
    /// From all the scalars of the parts in order, as a constructor or a list in braces does.
    Expression assembled(const Type& type, Expressions parts);
    Expression zero(const Type& type);

    // Operators.cpp
    Expression unary(const QString& text, Expression operand);
    Expression binary(const QString& text, Expression left, Expression right);
    /// `text` is `=` or a compound operator. The target may be a constructor of several cells of a matrix.
    Expression assign(Expression target, Expression value, const QString& text = "=");
    Expression conditional(Expression condition, Expression ifTrue, Expression ifFalse);

    // Intrinsics.cpp
    static QStringList intrinsicNames();
    static bool isIntrinsic(const QString& name);
    /// Those that take any shape. The library has the rest.
    Expression intrinsic(const QString& name, Expressions arguments);

private:
    /// `function` is GLSL's, where it has one.
    Expression intrinsicOfRow(const QString& name, const QString& function, const Shape& shape, Expressions row);
    FunctionRef helper(const Type& returned, std::vector<VariableRef> parameters, std::vector<Statement> body);
    std::vector<Statement> copyBack(const Expression& target, const Expression& copy);
    Expression callThroughCopies(const FunctionRef& function, Expressions arguments);
    Expression castPlain(Expression value, const Shape& from, const Shape& to);
    Expression flattened(const Type& type, Expressions parts);
    Expression onVectors(const QString& text, Expression left, Expression right);
    Expression remainder(Expression left, Expression right);
    Expression scatter(Expression cells, Expression value);
    Expression product(Expression left, Expression right);
    Expression transposed(Expression matrix);
    Expression power(Expressions arguments);
    Expression reduced(const QString& name, Expression value);
    Expression geometric(const QString& name, Expressions arguments);
    /// Calls the library's function of that name, or else GLSL's.
    Expression named(const QString& name, Expressions arguments) const;

    std::shared_ptr<const Scope> m_library;
    std::deque<Statement> m_items;
    QSet<const Function*> m_withEffects;
    QHash<const Structure*, std::vector<std::pair<Type, FunctionRef>>> m_zeros;
    std::vector<Type> m_innerArrays;
    double m_spent = 0; ///< Scalars written out.
};

} // namespace limn::shader::hlsl
