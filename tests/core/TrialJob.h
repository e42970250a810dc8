#pragma once

#include "core/base/Worker.h"

namespace limn::test {

/// Misbehaves as its request says, or else sends the request back.
extern const WorkerJob trialJob;

} // namespace limn::test
