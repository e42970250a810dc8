#pragma once

#include "core/shader/Tree.h"

// The tree's rules of type, which are those of GLSL 3.30.

namespace limn::shader {

/// What a binary operator gives, with no conversion. An Error if it does not take these types.
Type resultOf(const QString& text, const Type& left, const Type& right);
/// Only integers change by themselves, into floats.
bool convertsImplicitly(const Type& from, const Type& to);
/// The first of those that need the fewest conversions. Null if none takes the arguments.
FunctionRef chooseOverload(const std::vector<FunctionRef>& candidates, const std::vector<Expression>& arguments);
/// Why nothing can be assigned to it. Empty if something can.
QString whyNotAssignable(const Expression& target);

} // namespace limn::shader
