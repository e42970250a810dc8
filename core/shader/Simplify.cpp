#include "core/shader/Simplify.h"

#include "core/shader/Accesses.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Fold.h"
#include "core/shader/Rewrite.h"

namespace limn::shader {
namespace {

using Kind = Expression::Kind;
using Numbers = std::vector<double>;

std::optional<Numbers> numbersOf(const Expression& expression) {
    return expression.type.isPlain() && isConstant(expression) ? evaluate(expression) : std::nullopt;
}

/// Whether a number in it was put there by the compiler.
bool isDerived(const Expression& expression) {
    return expression.kind == Kind::Literal ? expression.place.offset < 0
                                            : std::ranges::any_of(expression.operands, isDerived);
}

bool isFolded(const Expression& expression) {
    return expression.kind == Kind::Literal ||
           (expression.kind == Kind::Construct && std::ranges::all_of(expression.operands, isFolded));
}

Expression constantOf(const Type& type, Numbers numbers) {
    std::ranges::replace(numbers, -0.0, 0.0);
    const bool isEven = type.isVector() && std::ranges::count(numbers, numbers[0]) == qsizetype(numbers.size());
    return isEven ? build::convert(build::literal(numbers[0], type.kind), type) : build::constant(type, numbers);
}

/// For a matrix, whether it is that multiple of the identity.
bool isDerivedNumber(const Expression& expression, double number) {
    const auto numbers = isFolded(expression) && isDerived(expression) ? numbersOf(expression) : std::nullopt;
    for (size_t at = 0; numbers && at < numbers->size(); ++at)
        if ((*numbers)[at] != (expression.type.isMatrix() && at % (expression.type.rows + 1) != 0 ? 0 : number))
            return false;
    return numbers.has_value();
}

bool mixesEquals(const Expression& expression) {
    const std::vector<Expression>& ends = expression.operands;
    return builtInCalledBy(expression) == "mix" && isFolded(ends[0]) && isDerived(ends[0]) &&
           numbersOf(ends[0]) == numbersOf(ends[1]);
}

int sizeOf(const Expression& expression) {
    int size = 0;
    forEachExpression(expression, [&](const Expression&) { ++size; });
    return size;
}

/// The one constant that all of them are.
std::optional<Numbers> soleConstant(const std::vector<const Expression*>& values) {
    std::optional<Numbers> first = values.empty() || !values[0] ? std::nullopt : numbersOf(*values[0]);
    const auto isSame = [&](const Expression* value) { return value && numbersOf(*value) == first; };
    return first && std::ranges::all_of(values, isSame) ? first : std::nullopt;
}

/// One round. The accesses are those from before it, which only errs toward keeping things.
class Simplifier {
public:
    Simplifier(const Program& program, const Simplification& how) : m_how(how), m_accesses(program) {
        for (const Structure* structure : how.openStructures) {
            for (const VariableRef& field : structure->fields) {
                m_openFields << field.get();
                if (const auto numbers = soleConstant(m_accesses.fieldValues.value(field.get())))
                    m_values[field.get()] = constantOf(field->type, *numbers);
            }
        }
    }

    bool run(Program& program) {
        for (Statement& item : program.items) {
            forEachStatement(item, [this](Statement& each) { simplify(each); });
            foldBranches(item);
            if (item.function)
                noteIfTrivial(item);
        }
        return m_hasChanged;
    }

private:
    void replace(Expression& expression, Expression by) {
        expression = std::move(by);
        m_hasChanged = true;
    }

    void noteIfTrivial(const Statement& item) {
        const std::vector<Statement>& body = item.statements[0].statements;
        if (body.size() != 1 || body[0].kind != Statement::Kind::Return || body[0].expressions.empty())
            return;
        const Expression& value = body[0].expressions[0];
        const bool isGetter =
            item.function->parameters.empty() && item.function->name.startsWith("host") && sizeOf(value) <= 5;
        if (isGetter || (value.variable && !value.variable->isGlobal) || (isFolded(value) && isDerived(value)))
            m_results[item.function.get()] = value;
    }

    void inlineCall(Expression& call) {
        const Expression result = m_results[call.function.get()];
        const auto& parameters = call.function->parameters;
        const auto given = size_t(std::ranges::find(parameters, result.variable) - parameters.begin());
        if (std::ranges::all_of(call.operands, [this](const Expression& each) { return m_accesses.isPure(each); }))
            replace(call, given < parameters.size() ? call.operands[given] : result);
    }

    /// `constant` and `other` are the places of the operands.
    bool dropIdentity(Expression& expression, size_t constant, size_t other) {
        const QString& sign = expression.text;
        const Expression& number = expression.operands[constant];
        const Expression& rest = expression.operands[other];
        const bool commutes = sign == "*" || sign == "+" || sign == "&&" || sign == "||";
        const double neutral = sign == "*" || sign == "/" || sign == "&&" ? 1 : 0;
        const bool scales = sign == "*" || sign == "&&" || sign == "||";
        if (!commutes && (constant == 0 || (sign != "/" && sign != "-")))
            return false;
        if (isDerivedNumber(number, neutral) && rest.type == expression.type)
            replace(expression, rest);
        else if (scales && isDerivedNumber(number, 1 - neutral) && m_accesses.isPure(rest))
            replace(expression, constantOf(expression.type, Numbers(size_t(expression.type.numbers()), 1 - neutral)));
        else
            return false;
        return true;
    }

    void simplify(Expression& expression) {
        for (size_t operand = 0; operand < expression.operands.size(); ++operand)
            expression.writes(operand) ? simplifyTarget(expression.operands[operand])
                                       : simplify(expression.operands[operand]);
        const auto known = m_values.constFind(expression.variable ? expression.variable.get() : fieldOf(expression));
        const bool picks = expression.kind == Kind::Swizzle && isFolded(expression.operands[0]);
        const auto numbers =
            !isFolded(expression) && (picks || isDerived(expression)) ? numbersOf(expression) : std::nullopt;
        if (known != m_values.constEnd() && m_accesses.isPure(expression))
            replace(expression, *known);
        else if (mixesEquals(expression) && m_accesses.isPure(expression))
            replace(expression, expression.operands[0]);
        else if (numbers && std::ranges::all_of(*numbers, [](double each) { return std::isfinite(each); }))
            replace(expression, constantOf(expression.type, *numbers));
        else if (m_results.contains(expression.function.get()))
            inlineCall(expression);
        else if (expression.kind == Kind::Binary && !dropIdentity(expression, 1, 0))
            dropIdentity(expression, 0, 1);
    }

    void simplifyTarget(Expression& target) {
        if (target.kind == Kind::Index)
            simplify(target.operands[1]);
        if (target.isPart())
            simplifyTarget(target.operands[0]);
    }

    bool isNeverRead(const Expression& target) const {
        const Variable* field = fieldOf(target);
        if (m_openFields.contains(field) && !m_accesses.read.contains(field) && !m_how.keptFields.contains(field))
            return true;
        if (target.isPart())
            return isNeverRead(target.operands[0]);
        const Variable* variable = target.variable.get();
        return variable && variable->origin == Origin::Own && (variable->isGlobal || !variable->isWritten()) &&
               !m_accesses.read.contains(variable);
    }

    bool changesNothing(const Expression& assignment) const {
        const Expression& target = assignment.operands[0];
        const Expression& value = assignment.operands[1];
        return isNeverRead(target) ||
               (assignment.text == "=" && target.variable && target.variable == value.variable) ||
               (assignment.text == "*=" && isDerivedNumber(value, 1)) ||
               (assignment.text == "+=" && isDerivedNumber(value, 0));
    }

    /// What is left of it is the effects of these.
    void reduce(Statement& statement, std::vector<Expression> expressions) {
        std::erase_if(expressions, [this](const Expression& each) { return m_accesses.isPure(each); });
        statement = build::group();
        for (Expression& expression : expressions)
            statement.statements.push_back(build::evaluate(std::move(expression)));
        m_hasChanged = true;
    }

    void simplifyDeclaration(Statement& statement) {
        const Variable* variable = statement.variable.get();
        if (m_accesses.written.contains(variable))
            return;
        if (!statement.expressions.empty() && isFolded(statement.expressions[0]) &&
            isDerived(statement.expressions[0]) && variable->type.isPlain() &&
            (variable->storage != Variable::Storage::Constant || variable->place.offset < 0))
            m_values[variable] = statement.expressions[0];
        if (!variable->isGlobal && !m_accesses.read.contains(variable))
            reduce(statement, std::move(statement.expressions));
    }

    /// Takes in its inner blocks, since the printer keeps names apart, and drops what follows a jump.
    static void flatten(Statement& block) {
        std::vector<Statement> flat;
        bool isReached = true;
        for (Statement& inner : block.statements) {
            const bool isList = inner.kind == Statement::Kind::Group || inner.kind == Statement::Kind::Block;
            for (Statement& each : isList ? std::span(inner.statements) : std::span(&inner, 1)) {
                isReached = isReached || each.kind == Statement::Kind::Case;
                if (!isReached)
                    continue;
                isReached = each.kind != Statement::Kind::Return && each.kind != Statement::Kind::Break;
                flat.push_back(std::move(each));
            }
        }
        block.statements = std::move(flat);
    }

    void simplify(Statement& statement) {
        for (Expression& expression : statement.expressions)
            simplify(expression);
        const auto isEmpty = [](const Statement& block) { return block.statements.empty(); };
        if (statement.kind == Statement::Kind::Declare) {
            simplifyDeclaration(statement);
        } else if (statement.kind == Statement::Kind::Block || statement.kind == Statement::Kind::Group) {
            flatten(statement);
        } else if (statement.kind == Statement::Kind::If) {
            m_hasChanged = m_hasChanged || numbersOf(statement.expressions[0]);
            if (std::ranges::all_of(statement.statements, isEmpty))
                reduce(statement, std::move(statement.expressions));
            else if (isEmpty(statement.statements.back()))
                statement.statements.pop_back();
        } else if (statement.kind == Statement::Kind::Evaluate) {
            Expression& expression = statement.expressions[0];
            if (expression.kind == Kind::Assignment && changesNothing(expression))
                reduce(statement, std::move(expression.operands));
            else if (m_accesses.isPure(expression))
                reduce(statement, {});
        }
    }

    const Simplification& m_how;
    Accesses m_accesses;
    QSet<const Variable*> m_openFields;
    QHash<const Variable*, Expression> m_values; ///< Of variables and fields that are constants.
    QHash<const Function*, Expression> m_results;
    bool m_hasChanged = false;
};

} // namespace

void simplify(Program& program, const Simplification& how) {
    // A folded branch shows in the next round's accesses, so it takes two quiet rounds to end.
    for (int quiet = 0; quiet < 2;) {
        program = inOrderOfUse(std::move(program), how.roots);
        quiet = Simplifier(program, how).run(program) ? 0 : quiet + 1;
    }
}

QSet<const Variable*> varyingFields(const Program& program, const Simplification& how) {
    const Accesses accesses(program);
    // As `s.normal = f.normal` is, while nothing changes `f.normal`.
    const auto steadySource = [&](const Expression* value) {
        const Variable* field = value ? fieldOf(*value) : nullptr;
        return field && accesses.fieldValues.value(field).size() == 1 &&
                       how.openStructures.contains(value->operands[0].type.structure.get())
                   ? field
                   : nullptr;
    };
    QSet<const Variable*> found;
    for (auto each = accesses.fieldValues.begin(); each != accesses.fieldValues.end(); ++each) {
        const Variable* source = steadySource(each->front());
        const bool isCopy = source && std::ranges::all_of(*each, [&](const Expression* value) {
                                return steadySource(value) == source;
                            });
        if (each->size() > 1 && !isCopy && !soleConstant(*each))
            found << each.key();
    }
    return found;
}

} // namespace limn::shader
