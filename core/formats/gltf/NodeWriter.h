#pragma once

#include "core/formats/gltf/Glb.h"
#include "core/scene/Model.h"

namespace limn::gltf {

/// Adds the model's nodes, skins and clips. `meshes` holds the GLB's index for each of the model's. Returns the
/// topmost nodes, for a scene or another node to hold.
std::vector<int> addNodes(Glb& glb, const Model& model, std::span<const int> meshes);

} // namespace limn::gltf
