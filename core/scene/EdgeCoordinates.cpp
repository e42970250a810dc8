#include "core/scene/EdgeCoordinates.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace limn {
namespace {

/// A vertex's four channels, a bit each.
using Label = quint8;
using Labeling = std::array<Label, 3>;

/// A corner of the unit square as (u, 1 - u, v, 1 - v). In half a quad the two spare channels then follow the
/// other half's sides, which carries their lines across the diagonal at the corners.
Label squareCorner(int u, int v) {
    return Label((u != 0 ? 1 : 2) | (v != 0 ? 4 : 8));
}

/// The ways to label a triangle that has these sides.
std::vector<Labeling> labelingsFor(int sides) {
    const int count = std::popcount(unsigned(sides));
    std::vector<Labeling> ways;
    if (count == 3) {
        Labeling way{8 | 1, 8 | 2, 8 | 4};
        do
            ways.push_back(way);
        while (std::ranges::next_permutation(way).found);
    } else if (count == 2) {
        const size_t diagonal = std::countr_one(unsigned(sides));
        for (int choice = 0; choice < 8; ++choice) {
            const int u = choice & 1;
            const int v = choice >> 1 & 1;
            Labeling way;
            way[(diagonal + 2) % 3] = squareCorner(u, v);
            way[(diagonal + (choice >> 2)) % 3] = squareCorner(1 - u, v);
            way[(diagonal + 1 - (choice >> 2)) % 3] = squareCorner(u, 1 - v);
            ways.push_back(way);
        }
    } else {
        Labeling way{15, 15, 15};
        if (const size_t side = std::countr_zero(unsigned(sides)); count == 1)
            way[side] = way[(side + 1) % 3] = 14;
        ways.push_back(way);
    }
    return ways;
}

} // namespace

void addEdgeCoordinates(Mesh& mesh, const std::vector<quint8>& sides) {
    std::array<std::vector<Labeling>, allSides + 1> labelings;
    for (int mask = 0; mask <= allSides; ++mask)
        labelings[mask] = labelingsFor(mask);

    // The copies of a vertex form a list. 0 ends it, since vertex 0 is no copy.
    std::vector<quint32> sources(mesh.positions.size());
    std::iota(sources.begin(), sources.end(), 0);
    std::vector<quint32> nextCopy(sources.size());
    std::vector<Label> labels(sources.size());
    std::vector<quint16> labelsHeld(sources.size());
    const auto vertexWith = [&](quint32 vertex, Label label) {
        if (labelsHeld[vertex] == 0)
            labels[vertex] = label;
        labelsHeld[vertex] |= 1 << label;
        while (labels[vertex] != label) {
            if (nextCopy[vertex] == 0) {
                nextCopy[vertex] = quint32(sources.size());
                sources.push_back(sources[vertex]);
                labels.push_back(label);
                nextCopy.push_back(0);
            }
            vertex = nextCopy[vertex];
        }
        return vertex;
    };

    for (size_t index = 0; index < mesh.triangles.size(); ++index) {
        glm::uvec3& triangle = mesh.triangles[index];
        const Labeling way = std::ranges::max(labelings[sides[index]], {}, [&](const Labeling& candidate) {
            return (labelsHeld[triangle.x] >> candidate[0] & 1) + (labelsHeld[triangle.y] >> candidate[1] & 1) +
                   (labelsHeld[triangle.z] >> candidate[2] & 1);
        });
        for (int corner = 0; corner < 3; ++corner)
            triangle[corner] = vertexWith(triangle[corner], way[corner]);
    }

    mesh.edges.clear();
    gatherVertices(mesh, sources);
    for (const Label label : labels)
        mesh.edges.emplace_back(label & 1, label >> 1 & 1, label >> 2 & 1, label >> 3 & 1);
}

} // namespace limn
