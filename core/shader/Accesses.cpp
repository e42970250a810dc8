#include "core/shader/Accesses.h"

namespace limn::shader {

using Kind = Expression::Kind;

namespace {

/// As when two surfaces are blended: that gives a field no new value unless it has two already.
bool mixesOnly(const Expression& value, const Variable* field) {
    return builtInCalledBy(value) == "mix" && fieldOf(value.operands[0]) == field &&
           fieldOf(value.operands[1]) == field;
}

} // namespace

Accesses::Accesses(const Program& program) {
    for (const Statement& item : program.items) {
        m_function = item.function.get();
        forEachStatement(item, [this](const Statement& each) { addStatement(each); });
    }
}

void Accesses::addStatement(const Statement& statement) {
    if (statement.kind == Statement::Kind::Discard)
        m_withEffects << m_function;
    for (const Expression& expression : statement.expressions) {
        if (statement.kind != Statement::Kind::Evaluate || expression.kind != Kind::Assignment) {
            addValue(expression);
            continue;
        }
        addTarget(expression.operands[0], expression.text == "=" ? &expression.operands[1] : nullptr);
        addValue(expression.operands[1]);
    }
}

void Accesses::addTarget(const Expression& target, const Expression* value) {
    if (const Variable* field = fieldOf(target); field && !(value && mixesOnly(*value, field)))
        fieldValues[field].push_back(value);
    if (target.kind == Kind::Index)
        addValue(target.operands[1]);
    if (target.isPart())
        return addTarget(target.operands[0], nullptr);
    written << target.variable.get();
    if (target.variable && (target.variable->isGlobal || target.variable->isWritten()))
        m_withEffects << m_function;
}

void Accesses::addValue(const Expression& expression) {
    read << (expression.variable ? expression.variable.get() : fieldOf(expression));
    if (expression.function && (m_withEffects.contains(expression.function.get()) ||
                                (expression.function->origin == Origin::Host && expression.type == types::none)))
        m_withEffects << m_function;
    const bool compares = expression.kind == Kind::Binary && expression.operands[0].type.isStruct();
    if (compares || (expression.kind == Kind::Construct && expression.type.isStruct())) {
        for (const VariableRef& field : (compares ? expression.operands[0] : expression).type.structure->fields) {
            read << field.get();
            fieldValues[field.get()].push_back(nullptr);
        }
    }
    for (size_t operand = 0; operand < expression.operands.size(); ++operand) {
        addValue(expression.operands[operand]);
        if (expression.writes(operand))
            addTarget(expression.operands[operand], nullptr);
    }
}

bool Accesses::isPure(const Expression& expression) const {
    const Function* called = expression.function.get();
    if (called && called->origin == Origin::Own)
        return !m_withEffects.contains(called) &&
               std::ranges::all_of(expression.operands, [this](const Expression& each) { return isPure(each); });
    for (size_t operand = 0; operand < expression.operands.size(); ++operand)
        if (expression.writes(operand) || !isPure(expression.operands[operand]))
            return false;
    return !called || called->returned != types::none;
}

} // namespace limn::shader
