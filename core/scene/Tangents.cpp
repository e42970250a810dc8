#include "core/scene/Tangents.h"

#include <QHashFunctions>

#include <array>
#include <bit>
#include <numeric>
#include <unordered_map>

namespace limn {
namespace {

/// Of unit length, or zero.
glm::vec3 inPlane(const glm::vec3& direction, const glm::vec3& normal) {
    const glm::vec3 flat = direction - normal * glm::dot(normal, direction);
    return std::isnormal(glm::dot(flat, flat)) ? glm::normalize(flat) : glm::vec3(0);
}

/// For each vertex, the first with its position, normal and UV: how a file numbers them must not matter.
std::vector<quint32> firstOfEquals(const Mesh& mesh) {
    using Key = std::array<quint32, 8>;
    const auto hash = [](const Key& key) { return qHashBits(key.data(), sizeof(Key)); };
    std::unordered_map<Key, quint32, decltype(hash)> seen(mesh.positions.size(), hash);
    std::vector<quint32> firsts;
    for (quint32 vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        // Adding 0 turns -0 into 0.
        const glm::vec3 place = mesh.positions[vertex] + 0.0F;
        const glm::vec3 normal = mesh.normals[vertex] + 0.0F;
        const glm::vec2 uv = mesh.uv[vertex] + 0.0F;
        const std::array numbers{place.x, place.y, place.z, normal.x, normal.y, normal.z, uv.x, uv.y};
        firsts.push_back(seen.try_emplace(std::bit_cast<Key>(numbers), vertex).first->second);
    }
    return firsts;
}

/// The direction in which u grows. w is -1 where the UVs are mirrored, and 0 where they have no area.
glm::vec4 faceTangent(const Mesh& mesh, const glm::uvec3& triangle) {
    const glm::vec2 a = mesh.uv[triangle.y] - mesh.uv[triangle.x];
    const glm::vec2 b = mesh.uv[triangle.z] - mesh.uv[triangle.x];
    const float side = glm::sign(a.x * b.y - a.y * b.x);
    return {((mesh.positions[triangle.y] - mesh.positions[triangle.x]) * b.y -
             (mesh.positions[triangle.z] - mesh.positions[triangle.x]) * a.y) *
                side,
            side};
}

/// The face's tangent in the plane of the corner's normal, as long as the corner's angle in that plane.
glm::vec3 weightedTangent(const Mesh& mesh, const glm::uvec3& triangle, int corner, const glm::vec3& tangent) {
    const glm::vec3& normal = mesh.normals[triangle[corner]];
    const auto toward = [&](int step) {
        return inPlane(mesh.positions[triangle[(corner + step) % 3]] - mesh.positions[triangle[corner]], normal);
    };
    return inPlane(tangent, normal) * std::acos(glm::clamp(glm::dot(toward(1), toward(2)), -1.0F, 1.0F));
}

glm::vec4 finished(const glm::vec3& sum, const glm::vec3& normal, bool mirrored) {
    glm::vec3 tangent = inPlane(sum, normal);
    if (tangent == glm::vec3(0))
        tangent = inPlane(glm::cross(std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1), normal), {});
    return {tangent, mirrored ? -1 : 1};
}

} // namespace

void addTangents(Mesh& mesh) {
    const size_t count = mesh.positions.size();
    mesh.tangents.clear();
    if (mesh.uv.empty()) {
        for (const glm::vec3& normal : mesh.normals)
            mesh.tangents.push_back(finished({}, normal, false));
        return;
    }
    const std::vector<quint32> firsts = firstOfEquals(mesh);
    std::vector<std::array<glm::vec3, 2>> sums(count, {glm::vec3(0), glm::vec3(0)}); // as laid out, and mirrored
    std::vector<float> sides(count);
    std::vector<quint32> twins(count); // 0 until the vertex is split
    std::vector<quint32> sources(count);
    std::iota(sources.begin(), sources.end(), 0);
    for (glm::uvec3& triangle : mesh.triangles) {
        const glm::uvec3 original = triangle;
        const glm::vec4 face = faceTangent(mesh, original);
        for (int corner = 0; corner < 3 && face.w != 0; ++corner) {
            const quint32 vertex = original[corner];
            sums[firsts[vertex]][face.w < 0 ? 1 : 0] += weightedTangent(mesh, original, corner, face);
            sides[vertex] = sides[vertex] == 0 ? face.w : sides[vertex];
            if (sides[vertex] == face.w)
                continue;
            if (twins[vertex] == 0) {
                twins[vertex] = quint32(sources.size());
                sources.push_back(vertex);
                sides.push_back(face.w);
            }
            triangle[corner] = twins[vertex];
        }
    }
    if (sources.size() > count)
        gatherVertices(mesh, sources);
    for (size_t vertex = 0; vertex < sources.size(); ++vertex) {
        const bool mirrored = sides[vertex] < 0;
        mesh.tangents.push_back(
            finished(sums[firsts[sources[vertex]]][mirrored ? 1 : 0], mesh.normals[vertex], mirrored));
    }
}

} // namespace limn
