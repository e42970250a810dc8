#include "core/shader/Rename.h"

namespace limn::shader {

void Renamer::retype(Type& type) {
    if (type.kind == Type::Kind::Struct)
        type.structure = copyOf(type.structure);
}

VariableRef Renamer::copyOf(const VariableRef& variable) {
    if (const auto known = m_variables.find(variable); known != m_variables.end())
        return known->second;
    if (!variable || variable->origin != Origin::Own)
        return variable;
    Variable copy = *variable;
    retype(copy.type);
    if (copy.isGlobal)
        copy.name = m_nameFor(copy.name);
    return m_variables[variable] = std::make_shared<const Variable>(std::move(copy));
}

FunctionRef Renamer::copyOf(const FunctionRef& function) {
    if (!function || function->origin != Origin::Own)
        return function;
    if (const auto known = m_functions.find(function); known != m_functions.end())
        return known->second;
    Function copy = *function;
    copy.name = m_nameFor(copy.name);
    retype(copy.returned);
    for (VariableRef& parameter : copy.parameters)
        parameter = copyOf(parameter);
    return m_functions[function] = std::make_shared<const Function>(std::move(copy));
}

StructureRef Renamer::copyOf(const StructureRef& structure) {
    if (!structure || structure->origin != Origin::Own)
        return structure;
    if (const auto known = m_structures.find(structure); known != m_structures.end())
        return known->second;
    Structure copy = *structure;
    copy.name = m_nameFor(copy.name);
    for (VariableRef& field : copy.fields)
        field = copyOf(field);
    return m_structures[structure] = std::make_shared<const Structure>(std::move(copy));
}

void Renamer::apply(Statement& statement) {
    forEachStatement(statement, [&](Statement& each) {
        each.variable = copyOf(each.variable);
        each.function = copyOf(each.function);
        each.structure = copyOf(each.structure);
    });
    forEachExpression(statement, [&](Expression& each) {
        retype(each.type);
        if (each.variable)
            each.variable = copyOf(each.variable);
        each.function = copyOf(each.function);
    });
}

} // namespace limn::shader
