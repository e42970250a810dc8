#pragma once

#include "core/shader/Symbols.h"

// A program after macros and includes. Names are resolved, every conversion is written out, and each operation means
// what it does in GLSL, whichever language it was read from.

namespace limn::shader {

struct Expression {
    enum class Kind : quint8 {
        Error,
        Literal,  ///< `number`, and its spelling in `text` if it has one.
        Variable, ///< `variable`.
        Prefix,   ///< `text` is the operator, in this and the next three.
        Postfix,
        Binary, ///< The comma too.
        Assignment,
        Conditional,
        Call,      ///< `function`, with an operand for each parameter.
        Construct, ///< A value of `type`. A conversion is one.
        Field,     ///< `text` names it.
        Swizzle,   ///< `text` holds its letters.
        Index,
    };

    Kind kind = Kind::Error;
    Type type;
    Place place;
    QString text;
    double number = 0;
    VariableRef variable;
    FunctionRef function;
    std::vector<Expression> operands;

    bool isError() const { return type.isError(); }
    /// Whether it is a part of its first operand: a field, a swizzle or an element.
    bool isPart() const { return kind >= Kind::Field; }
    /// The expression that its parts are taken from, or itself.
    const Expression& whole() const { return isPart() ? operands[0].whole() : *this; }
    /// Whether it assigns to this operand, as `++` does, or a call with an `out` parameter.
    bool writes(size_t operand) const;
};

struct Statement {
    enum class Kind : quint8 {
        Block,
        Group,     ///< Statements with no scope of their own, as `int a, b;` gives.
        Declare,   ///< `variable`, and its initializer if it has one.
        Structure, ///< `structure`.
        Function,  ///< `function`, with its Block unless it is a prototype.
        Evaluate,
        If,  ///< One or two Blocks.
        For, ///< The condition and the step, which are Errors where left out. A Group to start, and a Block.
        While,
        Do,
        Switch, ///< A Block, whose statements include the Cases.
        Case,   ///< No expression for `default`.
        Break,
        Continue,
        Return,
        Discard,
    };

    Kind kind = Kind::Group;
    Place place;
    std::vector<Expression> expressions;
    std::vector<Statement> statements;
    VariableRef variable;
    FunctionRef function;
    StructureRef structure;
    int lastLine = 0; ///< Of a Block that has braces, encoded.
    QString comment;  ///< The lines above it, without their slashes.
    QString remark;   ///< The comment that ends its line.

    bool isLoop() const { return kind == Kind::For || kind == Kind::While || kind == Kind::Do; }
};

struct Program {
    /// Each is a Declare, a Structure or a Function, and follows what it uses.
    std::vector<Statement> items;
    /// Its global names, as they were read. Those of the engine and the language lie around them.
    std::shared_ptr<const Scope> scope;

    /// The statement that holds the function's body, or null.
    const Statement* definitionOf(const FunctionRef& function) const;
};

/// Calls `visit` for the expression and all within it, inner ones first. It may change them, unless they are const.
template <class AnyExpression, class Visit>
requires std::is_same_v<std::remove_const_t<AnyExpression>, Expression>
void forEachExpression(AnyExpression& expression, const Visit& visit) {
    for (AnyExpression& operand : expression.operands)
        forEachExpression(operand, visit);
    visit(expression);
}

/// The same for a statement and those within it.
template <class AnyStatement, class Visit>
void forEachStatement(AnyStatement& statement, const Visit& visit) {
    for (AnyStatement& inner : statement.statements)
        forEachStatement(inner, visit);
    visit(statement);
}

template <class AnyStatement, class Visit>
requires std::is_same_v<std::remove_const_t<AnyStatement>, Statement>
void forEachExpression(AnyStatement& statement, const Visit& visit) {
    forEachStatement(statement, [&](AnyStatement& each) {
        for (auto& expression : each.expressions)
            forEachExpression(expression, visit);
    });
}

/// Calls `visit` for each expression in the statement that is assigned to.
template <class Visit>
void forEachWrite(const Statement& statement, const Visit& visit) {
    forEachExpression(statement, [&](const Expression& each) {
        for (size_t operand = 0; operand < each.operands.size(); ++operand)
            if (each.writes(operand))
                visit(each.operands[operand]);
    });
}

/// Null unless the expression is a field.
const Variable* fieldOf(const Expression& expression);
/// The name of the GLSL built-in function that it calls, or else empty.
QString builtInCalledBy(const Expression& expression);
/// Whether it calls `dFdx`, `dFdy` or `fwidth`.
bool isDerivative(const Expression& expression);

/// The place of a swizzle's letter, from 0, or -1.
int componentOf(QChar letter);

} // namespace limn::shader
