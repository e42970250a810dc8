#pragma once

#include "core/dialects/shaderlab/Syntax.h"
#include "core/effect/Effect.h"

namespace limn::unity {

/// What a pass's commands mean, as rules. The properties in `state` must have been looked up.
StateRules stateRules(const State& state, const Pass& pass, const Effect& effect);

} // namespace limn::unity
