#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// For each vertex, the first one at its position. Positions a millionth of the mesh's size apart count as one.
std::vector<quint32> sharedPoints(const Mesh& mesh);
/// Merges the vertices that agree in every attribute.
void weldVertices(Mesh& mesh);

/// How triangles meet, whatever seams split their vertices. A corner is `3 * triangle + i`, and also stands for
/// the side that starts at it.
class Topology {
public:
    explicit Topology(const Mesh& mesh);

    static quint32 next(quint32 corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
    quint32 vertex(quint32 corner) const { return m_mesh.triangles[corner / 3][int(corner % 3)]; }
    quint32 point(quint32 corner) const { return m_points[vertex(corner)]; }
    std::span<const quint32> cornersAt(quint32 point) const {
        return {m_corners.data() + m_starts[point], m_corners.data() + m_starts[point + 1]};
    }
    /// The sides that run from one point to another.
    std::span<const quint32> sidesBetween(quint32 from, quint32 to) const;

private:
    const Mesh& m_mesh;
    std::vector<quint32> m_points;
    std::vector<quint32> m_starts;
    std::vector<quint32> m_corners; ///< By point, then by the point that their side runs to.
};

} // namespace limn
