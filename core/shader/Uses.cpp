#include "core/shader/Uses.h"

#include <QMultiHash>

namespace limn::shader {

const void* addressOf(const Symbol& symbol) {
    return std::visit([](const auto& each) -> const void* { return each.get(); }, symbol);
}

void Uses::add(const Symbol& symbol) {
    if (has(symbol))
        return;
    m_known << addressOf(symbol);
    symbols.push_back(symbol);
}

void Uses::addType(const Type& type) {
    if (type.kind == Type::Kind::Struct)
        add(type.structure);
}

void Uses::addOwnPart(const Expression& expression) {
    if (expression.function)
        add(expression.function);
    if (expression.variable && expression.variable->isGlobal)
        add(expression.variable);
    if (expression.kind == Expression::Kind::Construct)
        addType(expression.type);
    if (expression.kind != Expression::Kind::Field)
        return;
    if (const VariableRef field = expression.operands[0].type.structure->field(expression.text); !has(field)) {
        m_known << field.get();
        fields.push_back(field);
    }
}

void Uses::add(const Expression& expression) {
    forEachExpression(expression, [&](const Expression& each) { addOwnPart(each); });
}

void Uses::add(const Statement& statement) {
    forEachStatement(statement, [&](const Statement& each) {
        discards = discards || each.kind == Statement::Kind::Discard;
        loops = std::max(loops, kindOf(each));
        for (const Expression& expression : each.expressions)
            add(expression);
        if (each.variable)
            addType(each.variable->type);
        if (each.function)
            addType(each.function->returned);
        if (each.function || each.structure)
            for (const VariableRef& part : each.function ? each.function->parameters : each.structure->fields)
                addType(part->type);
    });
}

void Uses::follow(const Program& program) {
    QMultiHash<const void*, const Statement*> definitions;
    for (const Statement& item : program.items)
        definitions.insert(addressOf(declaredBy(item)), &item);
    // The list grows on the way.
    for (size_t next = 0; next < symbols.size();)
        for (const Statement* item : definitions.values(addressOf(symbols[next++])))
            add(*item);
}

Uses reachedFrom(const Program& program, const std::vector<Symbol>& roots) {
    Uses uses;
    for (const Symbol& root : roots)
        uses.add(root);
    uses.follow(program);
    return uses;
}

Symbol declaredBy(const Statement& item) {
    return item.variable ? Symbol(item.variable) : item.function ? Symbol(item.function) : Symbol(item.structure);
}

Program keepReached(Program program, const std::vector<Symbol>& roots) {
    const Uses uses = reachedFrom(program, roots);
    std::erase_if(program.items, [&](const Statement& item) { return !uses.has(declaredBy(item)); });
    return program;
}

} // namespace limn::shader
