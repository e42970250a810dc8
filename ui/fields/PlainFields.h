#pragma once

#include "ui/fields/Field.h"

namespace limn {

/// For numbers, a switch, a choice or a color. The fields of maps and ramps are built from these.
Field* plainFieldFor(const Parameter& parameter);

} // namespace limn
