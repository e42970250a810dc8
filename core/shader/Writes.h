#pragma once

#include "core/shader/Uses.h"

namespace limn::shader {

/// Calls `visit` with each item that is reached, and each expression in it that is assigned to.
template <class Visit>
void forEachWrite(const Program& program, const Uses& reached, const Visit& visit) {
    for (const Statement& item : program.items) {
        if (!reached.has(declaredBy(item)))
            continue;
        forEachExpression(item, [&](const Expression& each) {
            for (size_t operand = 0; operand < each.operands.size(); ++operand)
                if (each.writes(operand))
                    visit(item, each.operands[operand]);
        });
    }
}

} // namespace limn::shader
