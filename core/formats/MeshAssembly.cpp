#include "core/formats/MeshAssembly.h"

#include "core/base/Color.h"
#include "core/scene/Chunks.h"
#include "core/scene/Normals.h"
#include "core/scene/Topology.h"

namespace limn {
namespace {

/// A vertex that no joint moves follows the node that shows the mesh.
void normalizeWeights(Mesh& mesh) {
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

/// Some writers count a color to 255.
double whiteOf(std::span<const glm::vec4> colors) {
    constexpr float most = 255;
    float peak = 0;
    for (const glm::vec3 color : colors) {
        if (color != glm::floor(color))
            return 1;
        peak = std::max({peak, color.r, color.g, color.b});
    }
    return peak > 1 && peak <= most ? most : 1;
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
    size_t valid = 0;
    for (glm::vec3& normal : normals) {
        normal = unitOr(normal);
        valid += size_t(normal != glm::vec3(0));
    }
    return valid > normals.size() / 2;
}

glm::vec4 signedTangent(const glm::vec3& normal, const glm::vec3& tangent, const glm::vec3& bitangent) {
    return {unitOr(tangent), glm::dot(glm::cross(normal, tangent), bitangent) < 0 ? -1 : 1};
}

void decodeColors(std::span<glm::vec4> colors) {
    const bool hasAlpha = std::ranges::any_of(colors, [](const glm::vec4& color) { return color.a != 0; });
    const double white = whiteOf(colors);
    for (glm::vec4& color : colors)
        color = Color{{glm::dvec3(color) / white, hasAlpha ? color.a : 1}}.linear();
}

void joinCorners(Mesh& mesh, bool hasNormals) {
    constexpr float creaseDegrees = 40;
    if (!hasNormals)
        generateNormals(mesh, creaseDegrees);
    else if (mesh.positions.size() > mesh.triangles.size())
        weldVertices(mesh);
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
        Morph& morph = whole.morphs[index];
        const Morph& added = piece.morphs[index];
        appendAt(morph.positions, start, added.positions);
        appendAt(morph.normals, start, added.normals);
        appendAt(morph.tangents, start, added.tangents);
        appendAt(morph.uv, start, added.uv);
        appendAt(morph.uv2, start, added.uv2);
        appendAt(morph.colors, start, added.colors);
    }
}

int addMesh(Model& model, Mesh mesh) {
    if (mesh.triangles.empty())
        return -1;
    padAttributes(mesh);
    normalizeWeights(mesh);
    for (const Section& section : mesh.sections)
        if (model.materials[section.material].values.value("alphaMode") != "blend")
            groupByFacing(mesh, section);
    measureMesh(mesh);
    model.meshes.push_back(std::make_shared<const Mesh>(std::move(mesh)));
    return int(model.meshes.size()) - 1;
}

} // namespace limn
