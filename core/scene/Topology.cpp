#include "core/scene/Topology.h"

#include <QHashFunctions>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace limn {
namespace {

/// Finds items by hash, with open addressing.
class IndexTable {
public:
    static constexpr quint32 none = ~0U;

    explicit IndexTable(size_t items) : m_slots(std::bit_ceil(items * 2 + 1), none) {}

    /// The slot of the item that `matches`, or else the empty one where it belongs.
    template <class Matches>
    quint32& slot(size_t hash, const Matches& matches) {
        for (;; ++hash)
            if (quint32& found = m_slots[hash & (m_slots.size() - 1)]; found == none || matches(found))
                return found;
    }

private:
    std::vector<quint32> m_slots;
};

size_t hashOf(const glm::ivec3& cell) {
    const quint64 mixed = (quint64(quint32(cell.x)) * 0x9E3779B97F4A7C15ULL) ^
                          (quint64(quint32(cell.y)) * 0xC2B2AE3D27D4EB4FULL) ^
                          (quint64(quint32(cell.z)) * 0x165667B19E3779F9ULL);
    return mixed ^ (mixed >> 32);
}

} // namespace

std::vector<quint32> sharedPoints(const Mesh& mesh) {
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions)
        bounds.add(position);
    // A cell is several tolerances wide, so that few vertices need to look into a neighboring one.
    constexpr double tolerancesPerCell = 32;
    const double tolerance = std::max(1e-6 * glm::distance(glm::dvec3(bounds.low), glm::dvec3(bounds.high)), 1e-30);
    const auto cellOf = [&](const glm::dvec3& point) {
        return glm::ivec3((point - glm::dvec3(bounds.low)) / (tolerance * tolerancesPerCell) + 1.37);
    };

    IndexTable table(mesh.positions.size());
    std::vector<quint32> points(mesh.positions.size());
    for (quint32 vertex = 0; vertex < points.size(); ++vertex) {
        const glm::dvec3 position = mesh.positions[vertex];
        const auto isSame = [&](quint32 other) {
            return glm::all(
                glm::lessThanEqual(glm::abs(glm::dvec3(mesh.positions[other]) - position), glm::dvec3(tolerance)));
        };
        const glm::ivec3 low = cellOf(position - tolerance);
        const glm::ivec3 high = cellOf(position + tolerance);
        quint32 found = IndexTable::none;
        for (int x = low.x; x <= high.x; ++x)
            for (int y = low.y; y <= high.y; ++y)
                for (int z = low.z; z <= high.z; ++z)
                    found = std::min(found, table.slot(hashOf({x, y, z}), isSame));
        if (found == IndexTable::none)
            found = table.slot(hashOf(cellOf(position)), isSame) = vertex;
        points[vertex] = found;
    }
    return points;
}

void weldVertices(Mesh& mesh) {
    IndexTable table(mesh.positions.size());
    std::vector<quint32> kept;
    std::vector<quint32> renumbered(mesh.positions.size());
    for (quint32 vertex = 0; vertex < renumbered.size(); ++vertex) {
        size_t hash = 0;
        forEachAttribute(mesh, [&](const auto& values) {
            if (!values.empty())
                hash = qHashBits(&values[vertex], sizeof(values[0]), hash);
        });
        quint32& slot = table.slot(hash, [&](quint32 other) {
            bool same = true;
            forEachAttribute(mesh, [&](const auto& values) {
                same = same && (values.empty() || values[kept[other]] == values[vertex]);
            });
            return same;
        });
        if (slot == IndexTable::none) {
            slot = quint32(kept.size());
            kept.push_back(vertex);
        }
        renumbered[vertex] = slot;
    }
    gatherVertices(mesh, kept);
    for (glm::uvec3& triangle : mesh.triangles)
        triangle = {renumbered[triangle.x], renumbered[triangle.y], renumbered[triangle.z]};
}

Topology::Topology(const Mesh& mesh)
    : m_mesh(mesh), m_points(sharedPoints(mesh)), m_starts(mesh.positions.size() + 1),
      m_corners(mesh.triangles.size() * 3) {
    for (quint32 corner = 0; corner < m_corners.size(); ++corner)
        ++m_starts[point(corner)];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (quint32 corner = 0; corner < m_corners.size(); ++corner)
        m_corners[--m_starts[point(corner)]] = corner;
    for (size_t at = 0; at + 1 < m_starts.size(); ++at)
        std::sort(m_corners.begin() + m_starts[at], m_corners.begin() + m_starts[at + 1],
                  [&](quint32 a, quint32 b) { return point(next(a)) < point(next(b)); });
}

std::span<const quint32> Topology::sidesBetween(quint32 from, quint32 to) const {
    const auto found =
        std::ranges::equal_range(cornersAt(from), to, {}, [&](quint32 side) { return point(next(side)); });
    return {found.begin(), found.end()};
}

} // namespace limn
