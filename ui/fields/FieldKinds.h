#pragma once

#include "ui/fields/Field.h"

namespace limn {

/// The kind that suits the parameter.
Field* fieldFor(const Parameter& parameter);

} // namespace limn
