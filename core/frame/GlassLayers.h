#pragma once

#include "core/frame/Batcher.h"

namespace limn {

/// What is drawn between two copies of the picture.
struct GlassLayer {
    std::vector<int> blended; ///< Parts that go first, since this layer's glass or a nearer one's shows them.
    std::vector<int> glass;
    std::optional<Region> changed; ///< The pixels that the glass must see anew.
};

/// Sorts transparent parts so that each piece of glass is drawn after all that shows through it.
struct GlassLayers {
    GlassLayers(const FramePlan& plan, const Batcher& batcher, const std::vector<int>& glass,
                const std::vector<int>& blended);

    std::vector<GlassLayer> layers; ///< From far to near.
    std::vector<int> inFront;       ///< The blended parts that no glass shows.
};

} // namespace limn
