#pragma once

#include "core/formats/gltf/Glb.h"
#include "core/scene/EdgeKind.h"
#include "core/scene/Mesh.h"

namespace limn::gltf {

/// With a primitive for each section, whose material is numbered as in the GLB.
int addMesh(Glb& glb, const Mesh& mesh);
/// The same with the channels that docs/unity.md lists. Each primitive has vertices of its own: Unity's importers make
/// sub-meshes of those that share them, and a further material then covers only the last.
int addBakedMesh(Glb& glb, const Mesh& mesh, EdgeKind edges);
/// One mesh with the primitives of all these, which have the same morphs and joints.
int addMeshOfParts(Glb& glb, std::span<const Mesh> parts);

} // namespace limn::gltf
