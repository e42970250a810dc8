#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// Three texels for each vertex: the offsets of its tangent, of both UV sets, and of its color. Empty if the morph
/// changes none of these.
std::vector<glm::vec4> extraTexels(const Morph& morph);

/// All the mesh's morphs, in the layout that shaders/engine/mesh.vert describes.
std::vector<glm::vec4> morphTexels(const Mesh& mesh);

} // namespace limn
