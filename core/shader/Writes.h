#pragma once

#include "core/shader/Uses.h"

namespace limn::shader {

/// Calls `visit` with each item that is reached, and each expression in it that is assigned to.
template <class Visit>
void forEachWrite(const Program& program, const Uses& reached, const Visit& visit) {
    for (const Statement& item : program.items)
        if (reached.has(declaredBy(item)))
            forEachWrite(item, [&](const Expression& target) { visit(item, target); });
}

} // namespace limn::shader
