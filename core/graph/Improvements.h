#pragma once

#include "core/graph/Graph.h"

namespace limn {

/// Each turns a graph into one that draws the same picture with less work.
enum class Improvement {
    FuseOverlays = 1 << 0,    ///< Draws the overlays at the bottom of the stack inside their targets' surfaces.
    SceneForTargets = 1 << 1, ///< Aliases the targets' depth and ids to the scene's.
    OnceAPixel = 1 << 2,      ///< Runs a pass for each sample only in the tiles that have an edge.
    SpareClears = 1 << 3,     ///< Leaves ids and normals as they were where the depth says that there is sky.
    ShareBuffers = 1 << 4,    ///< Gives resources whose lives do not overlap the same storage.
    BackgroundLast = 1 << 5,  ///< Draws the background after the opaque surfaces, only where there are none.
};
Q_DECLARE_FLAGS(Improvements, Improvement)
Q_DECLARE_OPERATORS_FOR_FLAGS(Improvements)

constexpr Improvements allImprovements = ~Improvements();

Graph improved(Graph graph, Improvements improvements);

} // namespace limn
