#pragma once

#include "core/graph/SceneBuffers.h"

namespace limn {

/// For each pixel near the targets' silhouette, the nearest pixel on it (a seed).
///
/// One pass over the targets' depth packs the seeds into bits, and three small ones find the tiles within reach of any.
/// All else runs in those tiles alone. A search along each row, then one along each column, is exact, and its cost
/// grows with the reach. So beyond a few pixels it runs for one pixel in sixteen, and each pixel takes the best seed
/// of the four such points around it, which is within a fifth of a pixel of exact.
struct DistanceField {
    int tiles = noResource;
    int seeds = noResource;
    int links = noResource; ///< Of separate targets: whose edge each seed is.
};

DistanceField addDistanceField(SceneBuffers& scene, int effect, const Writes& targets);

} // namespace limn
