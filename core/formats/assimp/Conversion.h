#pragma once

#include "core/formats/Import.h"

#include <QHash>
#include <assimp/scene.h>

// The steps from Assimp's scene to a Model.

namespace limn {

struct ObjMaterials;

struct Conversion {
    const aiScene& scene;
    Import& import;
    std::vector<glm::vec4> facetColors; ///< Those of a binary STL, in sRGB. They replace Assimp's.
    QHash<QString, int> nodeByName;     ///< By Assimp's names, which bones and tracks use.
};

/// Whether every index in the scene points at something. The other steps rely on it.
bool hasValidIndices(const aiScene& scene);
/// For each of the scene's materials, whether a mesh that has vertex colors uses it.
std::vector<bool> materialsOnVertexColors(const Conversion& conversion);
void convertMaterials(const Conversion& conversion);
/// In place of `convertMaterials`: Assimp knows only their names.
void convertObjMaterials(const Conversion& conversion, const ObjMaterials& obj);
/// With their meshes.
void convertNodes(Conversion& conversion);
/// Adds Assimp's meshes of one node as one Mesh, a section each. -1 if they hold no triangle.
int convertMesh(const Conversion& conversion, const std::vector<unsigned>& sources);
void convertClips(const Conversion& conversion);

inline QString textOf(const aiString& text) {
    return QString::fromUtf8(text.C_Str());
}

inline glm::vec3 vectorOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::mat4 matrixOf(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

} // namespace limn
