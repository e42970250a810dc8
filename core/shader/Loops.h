#pragma once

#include "core/shader/Tree.h"

namespace limn::shader {

/// What decides how long some code's loops run. Of several, the greatest counts.
enum class Loops : quint8 {
    None,
    Counted, ///< A counter steps to a bound, so they end, but values may make them long.
    Open,    ///< They may never end.
};

Loops kindOf(const Statement& loop);

/// Makes the program's loops stop once they have run this many iterations between them. Few drivers stop an endless
/// loop by themselves. Short loops of a constant length stay as they are, so that drivers still unroll them.
void limitIterations(Program& program, int most);

} // namespace limn::shader
