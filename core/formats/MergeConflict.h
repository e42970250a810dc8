#pragma once

#include "core/base/Diagnostic.h"

namespace limn {

/// Reports the first line that version control left to mark a conflict, and returns whether there is one.
bool reportConflict(const QByteArray& text, const QString& path, Diagnostics& diagnostics);

} // namespace limn
