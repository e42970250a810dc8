#pragma once

#include "core/shader/hlsl/Handles.h"

namespace limn::shader::hlsl {

/// Makes a whole program, which ends with the root, of what a reader has reached from that without a fault. The root
/// first sets the globals whose initializers are not constant. Only a uniform that is written to is left for the host
/// to replace by a copy.
Program linked(Program reached, const FunctionRef& root, const HandleOf& handleOf, Faults& faults);

} // namespace limn::shader::hlsl
