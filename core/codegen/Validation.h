#pragma once

#include "core/base/Worker.h"
#include "core/effect/Effect.h"
#include "core/graph/Features.h"

namespace limn {

/// Compiles every pass with glslang in a child process, under the limits of time and memory. What passes is
/// safe to give to a driver, and errors are the same on all. A source that has passed is remembered on disk.
Diagnostics validateEffect(const std::shared_ptr<const Effect>& effect);

/// The same for the fragment stages alone, with these features, and with nothing remembered.
Diagnostics validateFragments(const std::shared_ptr<const Effect>& effect, Features features);

extern const WorkerJob glslValidation;

} // namespace limn
