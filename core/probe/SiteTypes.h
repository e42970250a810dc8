#pragma once

#include "core/base/Worker.h"
#include "core/effect/Effect.h"
#include "core/probe/ValueType.h"

#include <map>

namespace limn {

/// Compiles the effect, under the limits, and gives the type of each `limnSite(n), value` that is not skipped by `#if`.
std::map<int, ValueType> typesOfSites(const std::shared_ptr<const Effect>& effect, Diagnostics& diagnostics);

extern const WorkerJob siteTyping;

} // namespace limn
