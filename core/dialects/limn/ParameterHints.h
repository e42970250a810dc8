#pragma once

#include "core/effect/Parameter.h"

// What each hint in a uniform's comment does to its parameter.

namespace limn {

/// Without their `@`.
const QStringList& hintNames();
/// Those that name another parameter, which may be declared later.
const QStringList& linkHints();

// These two return what is wrong with the hint, if anything.
QString applyHint(Parameter& parameter, const QString& name, const QString& arguments);
QString applyLink(Parameter& parameter, const QString& hint, int other);

} // namespace limn
