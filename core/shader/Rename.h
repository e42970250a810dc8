#pragma once

#include "core/shader/Tree.h"

#include <functional>

namespace limn::shader {

/// Copies code with new symbols in place of the code's own, so that two copies can share a program.
class Renamer {
public:
    /// `nameFor` gets the name of each global, function and struct. Locals keep theirs.
    explicit Renamer(std::function<QString(const QString&)> nameFor) : m_nameFor(std::move(nameFor)) {}

    /// From now on the code uses `to`, which has the same type, where it used `from`.
    void substitute(const VariableRef& from, const VariableRef& to) { m_variables[from] = to; }

    /// Its copy is the struct itself.
    void keep(const StructureRef& structure) { m_structures[structure] = structure; }

    void apply(Statement& statement);
    VariableRef copyOf(const VariableRef& variable);
    FunctionRef copyOf(const FunctionRef& function);
    StructureRef copyOf(const StructureRef& structure);

private:
    void retype(Type& type);

    std::function<QString(const QString&)> m_nameFor;
    std::unordered_map<VariableRef, VariableRef> m_variables;
    std::unordered_map<FunctionRef, FunctionRef> m_functions;
    std::unordered_map<StructureRef, StructureRef> m_structures;
};

} // namespace limn::shader
