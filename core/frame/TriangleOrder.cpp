#include "core/frame/TriangleOrder.h"

#include <numeric>

namespace limn {
namespace {

std::span<const glm::uvec3> trianglesOf(const Part& part) {
    const TriangleRange& range = part.section().triangles;
    return std::span(part.mesh->triangles).subspan(range.first, range.count);
}

/// For each triangle, the sum of its corners' depths.
std::vector<float> depthsOf(const Part& part, const Pose& pose, const Frustum& frustum) {
    constexpr float unknown = std::numeric_limits<float>::max();
    constexpr float farthest = 1e30F;
    std::vector<float> ofVertices(part.mesh->positions.size(), unknown);
    std::vector<float> depths;
    depths.reserve(part.section().triangles.count);
    for (const glm::uvec3& triangle : trianglesOf(part)) {
        float sum = 0;
        for (int corner = 0; corner < 3; ++corner) {
            float& depth = ofVertices[triangle[corner]];
            if (depth == unknown)
                depth = frustum.depthOf(posedVertex(*part.mesh, triangle[corner], pose, part.node));
            sum += depth;
        }
        depths.push_back(std::abs(sum) < farthest ? sum : 0);
    }
    return depths;
}

} // namespace

bool hasLayers(const Part& part) {
    constexpr size_t tried = 96; // faces, each against as many vertices
    const Mesh& mesh = *part.mesh;
    const std::span<const glm::uvec3> triangles = trianglesOf(part);
    const float slack = 0.004F * part.section().bounds.radius();
    const size_t step = triangles.size() / tried + 1;
    for (size_t face = 0; face < triangles.size(); face += step) {
        const glm::vec3 normal = unitOr(mesh.faceNormal(triangles[face]));
        const glm::vec3& onFace = mesh.positions[triangles[face].x];
        for (size_t other = 0; other < triangles.size(); other += step)
            if (glm::dot(mesh.positions[triangles[other][int(other % 3)]] - onFace, normal) > slack)
                return true;
    }
    return false;
}

std::vector<glm::uvec3> farToNear(const Part& part, const Pose& pose, const Frustum& frustum) {
    const std::span<const glm::uvec3> triangles = trianglesOf(part);
    const std::vector<float> depths = depthsOf(part, pose, frustum);
    const auto [nearest, farthest] = std::ranges::minmax(depths);
    // Counting into bins takes one pass, and keeps the file's order between equal depths.
    const size_t bins = std::clamp<size_t>(8 * triangles.size(), 1024, 65536);
    const float perDepth = float(bins - 1) / std::max(farthest - nearest, std::numeric_limits<float>::min() * 1e6F);
    const auto binOf = [&](size_t triangle) {
        return std::min(size_t((farthest - depths[triangle]) * perDepth), bins - 1);
    };
    std::vector<quint32> starts(bins);
    for (size_t triangle = 0; triangle < triangles.size(); ++triangle)
        ++starts[binOf(triangle)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    std::vector<glm::uvec3> sorted(triangles.size());
    for (size_t triangle = 0; triangle < triangles.size(); ++triangle)
        sorted[starts[binOf(triangle)]++] = triangles[triangle];
    return sorted;
}

} // namespace limn
