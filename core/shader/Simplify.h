#pragma once

#include "core/shader/Uses.h"

// Constant folding and dead code removal. Arithmetic on numbers that the author wrote stays as it is.

namespace limn::shader {

struct Simplification {
    std::vector<Symbol> roots;
    /// Structs whose fields only the program itself sets and reads,
    QSet<const Structure*> openStructures;
    /// but for these fields, which the host reads.
    QSet<const Variable*> keptFields;
};

/// The items come out in an order in which each follows what it uses, with no prototypes.
void simplify(Program& program, const Simplification& how);
/// The fields of open structs that are given more than one value.
QSet<const Variable*> varyingFields(const Program& program, const Simplification& how);

} // namespace limn::shader
