#include "core/formats/assimp/Conversion.h"

#include <algorithm>

namespace limn {
namespace {

template <class T, class Holds>
bool all(const T* items, unsigned count, const Holds& holds) {
    return count == 0 || (items && std::all_of(items, items + count, holds));
}

bool isValidMesh(const aiMesh& mesh, unsigned materials) {
    const auto isVertex = [&](unsigned index) { return index < mesh.mNumVertices; };
    const auto weighsVertex = [&](const aiVertexWeight& weight) { return isVertex(weight.mVertexId); };
    return mesh.mMaterialIndex < materials && (mesh.mVertices || mesh.mNumVertices == 0) &&
           all(mesh.mFaces, mesh.mNumFaces,
               [&](const aiFace& face) { return all(face.mIndices, face.mNumIndices, isVertex); }) &&
           all(mesh.mBones, mesh.mNumBones,
               [&](const aiBone* bone) { return bone && all(bone->mWeights, bone->mNumWeights, weighsVertex); });
}

} // namespace

bool hasValidIndices(const aiScene& scene) {
    for (std::vector<const aiNode*> open{scene.mRootNode}; !open.empty();) {
        const aiNode* node = open.back();
        open.pop_back();
        if (!node || !all(node->mMeshes, node->mNumMeshes, [&](unsigned mesh) { return mesh < scene.mNumMeshes; }))
            return false;
        open.insert(open.end(), node->mChildren, node->mChildren + node->mNumChildren);
    }
    return all(scene.mMeshes, scene.mNumMeshes,
               [&](const aiMesh* mesh) { return mesh && isValidMesh(*mesh, scene.mNumMaterials); });
}

} // namespace limn
