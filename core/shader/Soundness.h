#pragma once

#include "core/shader/Tree.h"

namespace limn::shader {

/// Reports what no driver should get: recursion, a call of a function that has no body, and a function that is past
/// the limits with its calls written out, as a driver writes them.
void checkCalls(const Program& program, Faults& faults);

} // namespace limn::shader
