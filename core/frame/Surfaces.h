#pragma once

#include "core/frame/FramePlan.h"

#include <set>

namespace limn {

/// The staged effects, in the order of the graph's.
using EffectList = std::vector<const StagedEffect*>;

/// A material together with the coats that effects put on it.
struct Surface {
    std::vector<Style> styles;     ///< One for each of the material's passes that is on.
    Style shape;                   ///< Only what moves and cuts it, for other passes to build on.
    Style colored;                 ///< The shape, for a pass that reads `surfaceColor`.
    std::optional<Style> stippled; ///< Casts the shadow of one that is not solid.
    int queue = queue::opaque;
    bool solid = true;        ///< It is in the scene's depth.
    bool plain = true;        ///< It is one opaque pass, tested against depth as usual.
    bool transparent = false; ///< It takes `draw(glass)` passes.

    /// What a pass that draws shapes builds on.
    const Style& shapeFor(const GraphPass& pass, const Graph& graph) const;
};

/// With these coats, whether they are active or not.
Surface surfaceOf(const StagedMaterial& material, std::span<const Origin> coats, const Stage& stage,
                  const EffectList& effects);

/// The surface of every part in one frame.
struct Surfaces {
    Surfaces(const Stage& stage, const Graph& graph, const EffectList& effects);

    std::vector<Surface> list;
    std::vector<int> ofPart; ///< Stage::notDrawn for a hidden part.
    std::vector<int> drawnParts;
    std::vector<int> solidParts, transparentParts;
    std::set<Origin> coats; ///< The passes that are drawn with the surfaces.

    const Surface& operator[](int part) const { return list[ofPart[part]]; }
};

} // namespace limn
