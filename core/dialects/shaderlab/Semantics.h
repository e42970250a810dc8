#pragma once

#include "core/shader/hlsl/Rules.h"

namespace limn::unity {

/// One scalar or vector that goes into or comes out of an entry point.
struct Slot {
    QString semantic; ///< In capitals and with its number, such as `COLOR0`. Empty if it has none.
    shader::Expression value;
    shader::VariableRef declared; ///< The parameter or the member that gives it its semantic, or else its own.
    QStringList qualifiers;       ///< Of that, and of all that it lies in.
};
using Slots = std::vector<Slot>;

/// The parts of an array, a matrix or a struct take the semantics that follow its own.
Slots slotsOf(const shader::Expression& value, const shader::VariableRef& declared);
/// Null if there is none. `POSITION0` and `SV_POSITION0` count as the same.
const Slot* slotWith(const Slots& all, const QString& semantic);

/// As stages hand values on: a longer vector is cut, and a shorter one filled up from (0, 0, 0, 1).
shader::Statement handOver(shader::hlsl::Rules& rules, shader::Expression target, shader::Expression value);

} // namespace limn::unity
