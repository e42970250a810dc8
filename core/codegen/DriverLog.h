#pragma once

#include "core/effect/Effect.h"

namespace limn {

/// Turns a log of glslang, Mesa, NVIDIA, AMD or Apple into errors in the user's files. One that names no line of theirs
/// is put at the pass.
Diagnostics parseDriverLog(const QString& log, const Effect& effect, const Pass& pass);

} // namespace limn
