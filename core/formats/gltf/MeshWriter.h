#pragma once

#include "core/formats/gltf/Glb.h"
#include "core/scene/Mesh.h"

namespace limn::gltf {

/// Adds the mesh with a primitive for each section, whose material is numbered as in the GLB. `moreUvs` become
/// TEXCOORD_2 and onwards as they are, with the lower sets filled.
int addMesh(Glb& glb, const Mesh& mesh, std::span<const std::vector<glm::vec2>> moreUvs = {});

} // namespace limn::gltf
