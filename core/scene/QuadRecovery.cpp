#include "core/scene/QuadRecovery.h"

#include "core/base/Background.h"
#include "core/scene/Topology.h"

#include <QtConcurrentMap>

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

/// Those that start in a part of the section, the cheapest first.
std::vector<Candidate> candidatesIn(const Mesh& mesh, const Topology& topology, const TriangleRange& section,
                                    const TriangleRange& part) {
    const auto position = [&](quint32 corner) { return mesh.positions[topology.vertex(corner)]; };
    const auto sameUv = [&](quint32 a, quint32 b) {
        return mesh.uv.empty() || mesh.uv[topology.vertex(a)] == mesh.uv[topology.vertex(b)];
    };
    std::vector<Candidate> candidates;
    for (quint32 side = part.first * 3; side < part.end() * 3; ++side) {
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
    std::ranges::sort(candidates, {}, &Candidate::cost);
    return candidates;
}

std::vector<Candidate> candidatesIn(const Mesh& mesh, const Topology& topology, const TriangleRange& section) {
    constexpr quint32 perThread = 1 << 18; // fixed, so that ties fall alike on every machine
    if (section.count <= perThread)
        return candidatesIn(mesh, topology, section, section);
    std::vector<TriangleRange> parts;
    for (quint32 first = section.first; first < section.end(); first += perThread)
        parts.push_back({first, std::min(perThread, section.end() - first)});
    auto lists = QtConcurrent::blockingMapped<std::vector<std::vector<Candidate>>>(
        backgroundPool(), parts,
        [&](const TriangleRange& part) { return candidatesIn(mesh, topology, section, part); });
    for (size_t next = 0; next + 1 < lists.size(); next += 2) {
        std::vector<Candidate> merged(lists[next].size() + lists[next + 1].size());
        std::ranges::merge(lists[next], lists[next + 1], merged.begin(), {}, &Candidate::cost, &Candidate::cost);
        lists[next] = std::vector<Candidate>();
        lists[next + 1] = std::vector<Candidate>();
        lists.push_back(std::move(merged));
    }
    return std::move(lists.back());
}

} // namespace

std::vector<quint8> recoverQuads(const Mesh& mesh) {
    const Topology topology(mesh);
    std::vector<quint8> sides(mesh.triangles.size(), allSides);
    for (const Section& section : mesh.sections) {
        for (const auto& [cost, side, twin] : candidatesIn(mesh, topology, section.triangles)) {
            if (sides[side / 3] == allSides && sides[twin / 3] == allSides) {
                sides[side / 3] ^= 1 << side % 3;
                sides[twin / 3] ^= 1 << twin % 3;
            }
        }
    }
    return sides;
}

} // namespace limn
