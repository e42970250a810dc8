#pragma once

#include "core/scene/Mesh.h"

namespace limn::bake {

/// A place in a map for each corner of a section's triangles.
using Corners = std::vector<glm::vec2>;

struct AtlasRules {
    glm::ivec2 size{1};
    glm::vec3 scale{1};              ///< Of the mesh, so that texels are square where it is shown.
    size_t mostTriangles = SIZE_MAX; ///< In a chart. One that winds like a screw overlaps itself unless it is cut.
};

/// New UVs from 0 to 1. Charts of triangles that face alike are projected along an axis, and packed at one scale with
/// gutters between them. Empty if there are too many for the size.
Corners packAtlas(const Mesh& mesh, const TriangleRange& triangles, const AtlasRules& rules);

} // namespace limn::bake
