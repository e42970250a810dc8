#pragma once

#include "core/frame/FramePlan.h"

#include <set>

namespace limn {

/// A material together with the coats that effects put on it.
struct Surface {
    std::vector<Style> styles; ///< One for each of the material's passes that is on.
    Style shape;               ///< Only what moves and cuts it, for other passes to build on.
    int queue = queue::opaque;
    bool solid = true; ///< It is in the scene's depth.
    /// Stands in for `shape` where nothing builds on it: a Unity pass, which takes no further layers.
    std::optional<Style> wholeShape;
};

/// The surface of every part in one frame.
struct Surfaces {
    /// `effects` are those that draw, in their order. With `fuse`, the overlays at the bottom of the stack become
    /// coats too, which spares drawing their targets again.
    Surfaces(const Stage& stage, const std::vector<const StagedEffect*>& effects, bool fuse);

    std::vector<Surface> list;
    std::vector<int> ofPart; ///< Stage::notDrawn for a hidden part.
    std::vector<int> drawnParts;
    std::set<std::pair<const StagedEffect*, int>> coats; ///< The passes that are drawn with the surfaces.

    const Surface& operator[](int part) const { return list[ofPart[part]]; }
};

} // namespace limn
