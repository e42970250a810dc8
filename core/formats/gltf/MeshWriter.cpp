#include "core/formats/gltf/MeshWriter.h"

namespace limn::gltf {
namespace {

using Use = Glb::Use;

/// glTF's v runs down, and Limn's up.
std::vector<glm::vec2> flipped(const std::vector<glm::vec2>& uvs, size_t vertices) {
    std::vector<glm::vec2> values(vertices);
    std::ranges::transform(uvs, values.begin(), [](const glm::vec2& uv) { return glm::vec2(uv.x, 1 - uv.y); });
    return values;
}

/// glTF allows only unit vectors.
template <class Vector>
std::vector<Vector> withoutZeros(std::vector<Vector> directions) {
    for (Vector& direction : directions)
        if (glm::vec3(direction) == glm::vec3(0))
            direction.y = 1;
    return directions;
}

std::map<std::string, int> addAttributes(Glb& glb, const Mesh& mesh, std::span<const std::vector<glm::vec2>> moreUvs) {
    std::map<std::string, int> attributes;
    const auto add = [&](const std::string& name, const auto& values, int components, Use use = Use::Attribute) {
        if (!values.empty())
            attributes[name] = glb.addAccessor(values, components, use);
    };
    add("POSITION", mesh.positions, 3, Use::Positions);
    add("NORMAL", withoutZeros(mesh.normals), 3);
    add("TANGENT", withoutZeros(mesh.tangents), 4);
    const bool hasSecondSet = !mesh.uv2.empty() || !moreUvs.empty();
    if (!mesh.uv.empty() || hasSecondSet)
        add("TEXCOORD_0", flipped(mesh.uv, mesh.positions.size()), 2);
    if (hasSecondSet)
        add("TEXCOORD_1", flipped(mesh.uv2, mesh.positions.size()), 2);
    for (size_t set = 0; set < moreUvs.size(); ++set)
        add("TEXCOORD_" + std::to_string(set + 2), moreUvs[set], 2);
    add("COLOR_0", mesh.colors, 4);
    add("JOINTS_0", mesh.jointIndices, 4, Use::Joints);
    add("WEIGHTS_0", mesh.jointWeights, 4);
    return attributes;
}

} // namespace

int addMesh(Glb& glb, const Mesh& mesh, std::span<const std::vector<glm::vec2>> moreUvs) {
    tinygltf::Mesh written;
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes = addAttributes(glb, mesh, moreUvs);
    for (const Morph& morph : mesh.morphs) {
        primitive.targets.push_back({{"POSITION", glb.addAccessor(morph.positions, 3, Use::Positions)},
                                     {"NORMAL", glb.addAccessor(morph.normals, 3, Use::Attribute)}});
        written.weights.push_back(morph.restWeight);
    }
    for (const Section& section : mesh.sections) {
        const auto triangles = std::span(mesh.triangles).subspan(section.triangles.first, section.triangles.count);
        primitive.indices = glb.addAccessor(triangles, 1, Use::Indices);
        primitive.material = section.material;
        written.primitives.push_back(primitive);
    }
    return append(glb.gltf.meshes, written);
}

} // namespace limn::gltf
