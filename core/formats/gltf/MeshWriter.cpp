#include "core/formats/gltf/MeshWriter.h"

#include "core/scene/MeshVariants.h"

namespace limn::gltf {
namespace {

using Use = Glb::Use;

/// glTF's v runs down, and Limn's up. `top` is 1, or 0 for offsets.
std::vector<glm::vec2> flipped(const std::vector<glm::vec2>& uvs, size_t vertices, float top = 1) {
    std::vector<glm::vec2> values(vertices);
    std::ranges::transform(uvs, values.begin(), [&](const glm::vec2& uv) { return glm::vec2(uv.x, top - uv.y); });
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

/// glTF lets a vertex name a joint once, and wants joint 0 where there is no weight.
void mergeJoints(glm::u16vec4& joints, glm::vec4& weights) {
    for (int slot = 0; slot < 4; ++slot)
        for (int before = 0; before < slot; ++before)
            if (joints[before] == joints[slot] && weights[before] != 0)
                weights[before] += std::exchange(weights[slot], 0.0F);
    for (int slot = 0; slot < 4; ++slot)
        joints[slot] = weights[slot] == 0 ? quint16(0) : joints[slot];
}

/// Those that `sources` lists, or with none listed, all.
template <class T>
std::vector<T> chosenOf(const std::vector<T>& values, std::span<const quint32> sources) {
    if (sources.empty() || values.empty())
        return values;
    std::vector<T> some(sources.size());
    std::ranges::transform(sources, some.begin(), [&](quint32 vertex) { return values[vertex]; });
    return some;
}

/// `repeatsUv`: the first UV set is written as the second too.
std::map<std::string, int> addTarget(Glb& glb, const Morph& morph, std::span<const quint32> sources, bool repeatsUv) {
    std::map<std::string, int> target;
    const auto add = [&]<class T>(const char* name, const std::vector<T>& offsets, Use use = Use::Attribute) {
        if (!offsets.empty())
            target[name] = glb.addAccessor(chosenOf(offsets, sources), T::length(), use);
    };
    const std::vector<glm::vec2>& second = repeatsUv ? morph.uv : morph.uv2;
    add("POSITION", morph.positions, Use::Positions);
    add("NORMAL", morph.normals);
    add("TANGENT", morph.tangents);
    add("TEXCOORD_0", flipped(morph.uv, morph.uv.size(), 0));
    add("TEXCOORD_1", flipped(second, second.size(), 0));
    add("COLOR_0", morph.colors);
    return target;
}

/// A primitive without its triangles. It has the vertices that `sources` lists, or with none listed, all.
tinygltf::Primitive addVertices(Glb& glb, const Mesh& mesh, std::span<const std::vector<glm::vec2>> moreUvs,
                                std::span<const quint32> sources) {
    const auto chosen = [&](const auto& values) { return chosenOf(values, sources); };
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    const auto add = [&](const std::string& name, const auto& values, int components, Use use = Use::Attribute) {
        if (!values.empty())
            primitive.attributes[name] = glb.addAccessor(values, components, use);
    };
    const size_t count = sources.empty() ? mesh.positions.size() : sources.size();
    add("POSITION", chosen(mesh.positions), 3, Use::Positions);
    add("NORMAL", withoutZeros(chosen(mesh.normals)), 3);
    add("TANGENT", withoutZeros(chosen(mesh.tangents)), 4);
    const bool hasSecondSet = !mesh.uv2.empty() || !moreUvs.empty();
    if (!mesh.uv.empty() || hasSecondSet)
        add("TEXCOORD_0", flipped(chosen(mesh.uv), count), 2);
    if (hasSecondSet) // an engine takes it for the lightmap's, where it would else have used the first
        add("TEXCOORD_1", flipped(chosen(mesh.uv2.empty() ? mesh.uv : mesh.uv2), count), 2);
    for (size_t set = 0; set < moreUvs.size(); ++set)
        add("TEXCOORD_" + std::to_string(set + 2), chosen(moreUvs[set]), 2);
    add("COLOR_0", chosen(mesh.colors), 4);
    auto joints = chosen(mesh.jointIndices);
    auto weights = chosen(mesh.jointWeights);
    for (size_t vertex = 0; vertex < std::min(joints.size(), weights.size()); ++vertex)
        mergeJoints(joints[vertex], weights[vertex]);
    add("JOINTS_0", joints, 4, Use::Joints);
    add("WEIGHTS_0", weights, 4);
    for (const Morph& morph : mesh.morphs)
        primitive.targets.push_back(addTarget(glb, morph, sources, hasSecondSet && mesh.uv2.empty()));
    return primitive;
}

/// Numbers the triangles' vertices from 0, and returns their former numbers.
std::vector<quint32> renumber(std::vector<glm::uvec3>& triangles) {
    std::vector<quint32> sources;
    for (const glm::uvec3& triangle : triangles)
        sources.insert(sources.end(), {triangle.x, triangle.y, triangle.z});
    std::ranges::sort(sources);
    sources.erase(std::ranges::unique(sources).begin(), sources.end());
    for (glm::uvec3& triangle : triangles)
        for (int corner = 0; corner < 3; ++corner)
            triangle[corner] = quint32(std::ranges::lower_bound(sources, triangle[corner]) - sources.begin());
    return sources;
}

int addMeshWith(Glb& glb, const Mesh& mesh, std::span<const std::vector<glm::vec2>> moreUvs, bool sectionsApart) {
    tinygltf::Mesh written;
    written.name = mesh.name;
    tinygltf::Value::Array names;
    for (const Morph& morph : mesh.morphs) {
        written.weights.push_back(morph.restWeight);
        names.emplace_back(morph.name.empty() ? std::to_string(names.size()) : morph.name);
    }
    if (std::ranges::any_of(mesh.morphs, [](const Morph& morph) { return !morph.name.empty(); }))
        written.extras = tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});
    tinygltf::Primitive primitive = sectionsApart ? tinygltf::Primitive() : addVertices(glb, mesh, moreUvs, {});
    for (const Section& section : mesh.sections) {
        const auto own = std::span(mesh.triangles).subspan(section.triangles.first, section.triangles.count);
        std::vector triangles(own.begin(), own.end());
        if (sectionsApart)
            primitive = addVertices(glb, mesh, moreUvs, renumber(triangles));
        primitive.indices = glb.addAccessor(triangles, 1, Use::Indices);
        primitive.material = section.material;
        written.primitives.push_back(primitive);
    }
    return append(glb.gltf.meshes, written);
}

/// An engine skins normals and tangents, but no UV set. So the smoothed normal is also given along those axes: its x
/// and y, with z taken to be positive. Importers turn y into 1 - y, which is done here first.
glm::vec2 smoothNormalOnSurface(const Mesh& mesh, size_t vertex) {
    const glm::vec3& normal = mesh.normals[vertex];
    const glm::vec3 tangent(mesh.tangents[vertex]);
    const glm::vec3 across = glm::cross(normal, tangent) * mesh.tangents[vertex].w;
    const glm::vec3& smooth = mesh.smoothNormals[vertex];
    return {glm::dot(smooth, tangent), 1 - glm::dot(smooth, across)};
}

/// From TEXCOORD_2 on.
std::vector<std::vector<glm::vec2>> bakedSets(const Mesh& mesh) {
    const bool isSkinned = !mesh.jointWeights.empty();
    std::vector sets(isSkinned ? 5 : mesh.edges.empty() ? 2 : 4, std::vector<glm::vec2>(mesh.positions.size()));
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const glm::vec3& normal = mesh.smoothNormals[vertex];
        sets[0][vertex] = {normal.x, normal.y};
        sets[1][vertex] = {normal.z, isSkinned ? 1 : 0};
        if (isSkinned)
            sets[4][vertex] = smoothNormalOnSurface(mesh, vertex);
    }
    for (size_t vertex = 0; vertex < mesh.edges.size(); ++vertex) {
        const glm::u8vec4& edges = mesh.edges[vertex];
        sets[2][vertex] = {edges.x, edges.y};
        sets[3][vertex] = {edges.z, edges.w};
    }
    return sets;
}

} // namespace

int addMesh(Glb& glb, const Mesh& mesh) {
    return addMeshWith(glb, mesh, {}, false);
}

int addMeshOfParts(Glb& glb, std::span<const Mesh> parts) {
    const int whole = addMesh(glb, parts[0]);
    std::vector<tinygltf::Mesh>& meshes = glb.gltf.meshes;
    for (const Mesh& part : parts.subspan(1)) {
        addMesh(glb, part);
        std::ranges::move(meshes.back().primitives, std::back_inserter(meshes[whole].primitives));
        meshes.pop_back();
    }
    return whole;
}

int addBakedMesh(Glb& glb, const Mesh& mesh, EdgeKind edges) {
    const Mesh derived =
        withDerivedAttributes(mesh, {true, edges, !mesh.jointWeights.empty() && mesh.tangents.empty()});
    return addMeshWith(glb, derived, bakedSets(derived), derived.sections.size() > 1);
}

} // namespace limn::gltf
