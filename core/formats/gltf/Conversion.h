#pragma once

#include "core/formats/gltf/Document.h"

// The steps from a glTF document to a Model. Each may throw a Fault.

namespace limn::gltf {

struct Conversion {
    Document& document;
    Import& import;
    std::vector<int> nodes;       ///< The model's node for each of the file's; -1 outside the scene.
    std::map<int, int> materials; ///< The model's material for each of the file's that is in use.
};

/// A model's node that is to show the mesh of one of the file's nodes.
struct Shown {
    int node = 0;
    int source = 0;
};

/// Adds the scene's nodes, as yet without meshes.
std::vector<Shown> convertNodes(Conversion& conversion);
void convertMeshes(Conversion& conversion, const std::vector<Shown>& shown);
/// The vertices that the primitive's accessors hold. `joints` is how many its skin has, or 0.
Mesh readVertices(Conversion& conversion, const tinygltf::Primitive& primitive, size_t joints, const QString& at);
/// The index among the model's, where it is added on first use. -1 stands for the default material.
int convertMaterial(Conversion& conversion, int index, const QString& usedAt);
/// Adds the map that a texture reference describes, unless the parameter has one. A missing image gives a warning.
void convertMap(Conversion& conversion, ModelMaterial& material, const QString& parameter, const QJsonValue& info,
                const QString& usedAt);
/// Lists the material variants, which must precede the meshes.
void convertVariants(Conversion& conversion);
/// Records what the variants put on the primitive, and returns its `Section::choice`.
int convertChoice(Conversion& conversion, const tinygltf::Primitive& primitive, const QString& at);
/// Makes the material MToon, if the file is a VRM of either version that says so.
void readMtoon(Conversion& conversion, int index, ModelMaterial& material);
void convertClips(Conversion& conversion);
void convertLamps(Conversion& conversion);

} // namespace limn::gltf
