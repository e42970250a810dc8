#pragma once

#include "core/graph/Improvements.h"

#include <list>

namespace limn {

/// Draws the picture, and encodes it into `results.color`.
Graph lowerStack(const Stack& stack, Improvements improvements);
/// Draws every part's node and depth, transparent ones too, into `results.ids` and `results.depth`.
Graph pickingGraph(const Stack& stack);

/// Lowers a stack only if it is none of the last few.
class GraphCache {
public:
    std::shared_ptr<const Graph> graphFor(const Stack& stack);

private:
    std::list<std::shared_ptr<const Graph>> m_graphs; ///< The latest first.
};

} // namespace limn
