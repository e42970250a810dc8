#pragma once

#include "core/base/Worker.h"
#include "core/effect/Effect.h"

namespace limn {

/// Compiles every pass with glslang in a child process, under the limits of size, time and memory. What passes is
/// safe to give to a driver, and errors are the same on all. A source that has passed is remembered on disk.
Diagnostics validateEffect(const std::shared_ptr<const Effect>& effect);

/// Why a worker that compiles gave no answer.
QString compilerFailure(const Worker& worker);

extern const WorkerJob glslValidation;

} // namespace limn
