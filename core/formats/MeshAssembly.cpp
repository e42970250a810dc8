#include "core/formats/MeshAssembly.h"

#include "core/scene/Chunks.h"

namespace limn {
namespace {

/// A vertex that no joint moves follows the node that shows the mesh.
void normaliseWeights(Mesh& mesh) {
    const auto ownNode = quint16(mesh.joints.size());
    for (size_t vertex = 0; vertex < mesh.jointWeights.size(); ++vertex) {
        glm::vec4& weights = mesh.jointWeights[vertex];
        if (const float sum = glm::dot(weights, glm::vec4(1)); sum > 0 && std::isfinite(sum)) {
            weights /= sum;
        } else {
            weights = {1, 0, 0, 0};
            mesh.jointIndices[vertex] = {ownNode, 0, 0, 0};
            mesh.joints.resize(size_t(ownNode) + 1);
        }
    }
}

template <class T>
void appendAt(std::vector<T>& whole, size_t start, const std::vector<T>& piece, const T& padding = T(0)) {
    if (piece.empty())
        return;
    whole.resize(start, padding);
    whole.insert(whole.end(), piece.begin(), piece.end());
}

} // namespace

bool tidyNormals(std::span<glm::vec3> normals) {
    size_t sound = 0;
    for (glm::vec3& normal : normals) {
        normal = unitOr(normal);
        sound += size_t(normal != glm::vec3(0));
    }
    return sound > normals.size() / 2;
}

void addInfluence(Mesh& mesh, size_t vertex, quint16 joint, float weight) {
    glm::vec4& weights = mesh.jointWeights[vertex];
    int weakest = 0;
    for (int slot = 1; slot < 4; ++slot)
        weakest = weights[slot] < weights[weakest] ? slot : weakest;
    if (weight > weights[weakest]) {
        weights[weakest] = weight;
        mesh.jointIndices[vertex][weakest] = joint;
    }
}

void padAttributes(Mesh& mesh) {
    const size_t vertices = mesh.positions.size();
    if (!mesh.colors.empty())
        mesh.colors.resize(vertices, glm::vec4(1));
    for (Morph& morph : mesh.morphs) {
        morph.positions.resize(vertices);
        morph.normals.resize(vertices);
    }
    forEachAttribute(mesh, [&](auto& values) { values.resize(values.empty() ? 0 : vertices); });
}

void appendMesh(Mesh& whole, Mesh piece) {
    const auto start = quint32(whole.positions.size());
    if (start == 0) {
        whole = std::move(piece);
        return;
    }
    for (Section& section : piece.sections) {
        section.triangles.first += quint32(whole.triangles.size());
        whole.sections.push_back(section);
    }
    for (const glm::uvec3& triangle : piece.triangles)
        whole.triangles.push_back(triangle + start);
    appendAt(whole.positions, start, piece.positions);
    appendAt(whole.normals, start, piece.normals);
    appendAt(whole.tangents, start, piece.tangents);
    appendAt(whole.uv, start, piece.uv);
    appendAt(whole.uv2, start, piece.uv2);
    appendAt(whole.colors, start, piece.colors, glm::vec4(1));
    appendAt(whole.jointIndices, start, piece.jointIndices);
    appendAt(whole.jointWeights, start, piece.jointWeights);
    whole.morphs.resize(std::max(whole.morphs.size(), piece.morphs.size()));
    for (size_t index = 0; index < piece.morphs.size(); ++index) {
        appendAt(whole.morphs[index].positions, start, piece.morphs[index].positions);
        appendAt(whole.morphs[index].normals, start, piece.morphs[index].normals);
    }
}

int addMesh(Model& model, Mesh mesh) {
    if (mesh.triangles.empty())
        return -1;
    padAttributes(mesh);
    normaliseWeights(mesh);
    for (const Section& section : mesh.sections)
        if (model.materials[section.material].values.value("alphaMode") != "blend")
            groupByFacing(mesh, section);
    measureMesh(mesh);
    model.meshes.push_back(std::make_shared<const Mesh>(std::move(mesh)));
    return int(model.meshes.size()) - 1;
}

} // namespace limn
