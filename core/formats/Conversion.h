#pragma once

#include "core/formats/Importer.h"

#include <QHash>
#include <assimp/scene.h>

// The steps from Assimp's scene to a Model.

namespace limn {

struct Conversion {
    const aiScene& scene;
    QString path;
    QJsonObject gltf; ///< The file's own JSON, for what Assimp drops. Empty for other formats.
    Imported& out;
    QHash<QString, int> nodeByName; ///< By Assimp's names, which bones and tracks use.

    bool isGltf() const { return !gltf.isEmpty(); }
    void warn(const QString& text) const { out.diagnostics.warning(path, 0, text); }
    void fail(const QString& text) const { out.diagnostics.error(path, 0, text); }
};

/// Whether every index in the scene points at something. The other steps rely on it.
bool hasSoundIndices(const aiScene& scene);
void convertMaterials(const Conversion& conversion);
/// Assimp's meshes of one node as one Mesh, a section each. Null if they hold no triangle.
std::shared_ptr<const Mesh> convertMesh(const Conversion& conversion, const std::vector<unsigned>& sources);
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
