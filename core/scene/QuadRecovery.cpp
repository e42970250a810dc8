#include "core/scene/QuadRecovery.h"

#include "core/scene/Topology.h"

#include <algorithm>
#include <array>

namespace limn {
namespace {

/// Two triangles' sides that could be one quad's diagonal.
struct Candidate {
    float cost = 0;
    quint32 side = 0;
    quint32 twin = 0;
};

constexpr float rejected = -1;

/// 0 for a flat rectangle. The diagonal joins corners 0 and 2.
float quadCost(const std::array<glm::vec3, 4>& corners) {
    constexpr float leastFoldCosine = 0.5F;
    constexpr float mostCornerCosine = 0.97F;
    constexpr float foldWeight = 1.0F;
    std::array<glm::vec3, 4> sides;
    for (size_t i = 0; i < 4; ++i)
        sides[i] = glm::normalize(corners[(i + 1) % 4] - corners[i]);
    const glm::vec3 first = glm::normalize(glm::cross(sides[0], sides[1]));
    const glm::vec3 second = glm::normalize(glm::cross(sides[2], sides[3]));
    const float foldCosine = glm::dot(first, second);
    if (!(foldCosine > leastFoldCosine)) // also where a triangle has no area
        return rejected;
    float cost = foldWeight * glm::distance(first, second);
    for (size_t i = 0; i < 4; ++i) {
        const glm::vec3& in = sides[(i + 3) % 4];
        const float cosine = std::abs(glm::dot(in, sides[i]));
        if (cosine > mostCornerCosine || glm::dot(glm::cross(in, sides[i]), first + second) <= 0)
            return rejected;
        cost += cosine;
    }
    return cost;
}

std::vector<Candidate> candidatesIn(const Mesh& mesh, const Topology& topology, const TriangleRange& section) {
    const auto position = [&](quint32 corner) { return mesh.positions[topology.vertex(corner)]; };
    const auto sameUv = [&](quint32 a, quint32 b) {
        return mesh.uv.empty() || mesh.uv[topology.vertex(a)] == mesh.uv[topology.vertex(b)];
    };
    std::vector<Candidate> candidates;
    for (quint32 side = section.first * 3; side < section.end() * 3; ++side) {
        const quint32 end = Topology::next(side);
        if (topology.point(side) >= topology.point(end))
            continue;
        const auto twins = topology.sidesBetween(topology.point(end), topology.point(side));
        // A sheet with a back has two twins; the one that folds back is rejected by its cost.
        for (const quint32 twin : twins.first(std::min<size_t>(twins.size(), 2))) {
            const quint32 twinEnd = Topology::next(twin);
            if (twin / 3 < section.first || twin / 3 >= section.end() || !sameUv(side, twinEnd) || !sameUv(end, twin))
                continue;
            const float cost = quadCost(
                {position(end), position(Topology::next(end)), position(side), position(Topology::next(twinEnd))});
            if (cost != rejected)
                candidates.push_back({cost, side, twin});
        }
    }
    return candidates;
}

} // namespace

std::vector<quint8> recoverQuads(const Mesh& mesh) {
    const Topology topology(mesh);
    std::vector<quint8> sides(mesh.triangles.size(), allSides);
    for (const Section& section : mesh.sections) {
        std::vector<Candidate> candidates = candidatesIn(mesh, topology, section.triangles);
        std::ranges::sort(candidates, {}, &Candidate::cost);
        for (const auto& [cost, side, twin] : candidates) {
            if (sides[side / 3] == allSides && sides[twin / 3] == allSides) {
                sides[side / 3] ^= 1 << side % 3;
                sides[twin / 3] ^= 1 << twin % 3;
            }
        }
    }
    return sides;
}

} // namespace limn
