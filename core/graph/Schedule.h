#pragma once

#include "core/graph/Graph.h"

#include <functional>

namespace limn {

/// A pass of one frame: its tests are decided, and aliases are resolved.
struct ScheduledPass {
    const GraphPass* pass = nullptr;
    Features features;
    std::vector<Binding> reads;
    Writes writes; ///< Only those that something reads.
    bool onceAPixel = false;
};

/// Leaves out the passes whose tests fail, and then those whose output nothing reads. `isTrue` ignores `negated`.
std::vector<ScheduledPass> schedule(const Graph& graph, const std::function<bool(const Test&)>& isTrue);

} // namespace limn
