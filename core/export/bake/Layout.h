#pragma once

#include "core/base/Image.h"
#include "core/export/bake/Atlas.h"
#include "core/scene/MeshVariants.h"

namespace limn::bake {

/// A mesh of one section, and where its vertices lie in a map.
struct FlatMesh {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Image> places; ///< As shaders/engine/bake.glsl reads them.
};

/// One section, laid out for baking.
struct Layout {
    FlatMesh seen;    ///< With the attributes that its material expects.
    FlatMesh written; ///< As a file gets it: with the places as its UVs, and without colors, which the maps hold.
    bool hasMadeTangents = false;     ///< Of the seen one.
    std::array<bool, 2> hasWinding{}; ///< Whether some triangle runs counterclockwise in the map, and some clockwise.
    bool tiles = false;               ///< It has a margin, which `foldMargin` takes.
};

struct LayoutRules {
    MeshNeeds ofMaterial;
    bool needsTangents = false; ///< For a map of directions.
    bool hasNewUvs = false;     ///< So the mesh's own tangents do not go with them.
};

Layout layOut(const Mesh& mesh, int slot, const Corners& corners, const LayoutRules& rules);
/// A square meter that faces up as the plane shape does, with UVs from 0 to 1. Both go on for a margin.
Layout layOutPlane(const glm::vec2& extent, const LayoutRules& rules);

/// The section alone, with only the vertices that it uses.
Mesh sectionOf(const Mesh& mesh, int slot);

/// What is wrong with a section's UVs.
enum class UvFault { None, Missing, Collapsed, OutOfRange, Overlapping };

struct OwnUvs {
    Corners corners;               ///< Moved by whole repeats, to lie as near to 0 to 1 as they can.
    UvFault fault = UvFault::None; ///< Only drawing them tells whether they overlap.
};

OwnUvs ownUvsOf(const Mesh& mesh, int slot);
/// Moves and scales them to run from 0 to 1.
void fitIntoMap(Corners& corners);

} // namespace limn::bake
