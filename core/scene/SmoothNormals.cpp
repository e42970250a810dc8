#include "core/scene/SmoothNormals.h"

#include "core/scene/Topology.h"
#include "core/scene/Twins.h"

#include <algorithm>
#include <numeric>

namespace limn {
namespace {

constexpr float shortestSum = 1e-4F;

glm::vec3 directionOr(const glm::vec3& sum, const glm::vec3& otherwise) {
    return glm::length(sum) > shortestSum ? glm::normalize(sum) : otherwise;
}

class Smoother {
public:
    explicit Smoother(Mesh& mesh) : m_mesh(mesh), m_points(sharedPoints(mesh)), m_sums(m_points.size()) {}

    void run() {
        sumFaces();
        for (size_t vertex = 0; vertex < m_points.size(); ++vertex)
            m_normals.push_back(directionOr(m_sums[m_points[vertex]], m_mesh.normals[vertex]));
        m_sources.resize(m_points.size());
        std::iota(m_sources.begin(), m_sources.end(), 0);
        auto twinned = cornersAt(opposedPoints());
        separateTwins(m_mesh, twinned);
        for (const auto& [point, corners] : twinned)
            smoothEachSide(corners);
        if (m_sources.size() > m_points.size())
            gatherVertices(m_mesh, m_sources);
        m_mesh.smoothNormals = std::move(m_normals);
    }

private:
    void sumFaces() {
        m_faces.reserve(m_mesh.triangles.size());
        for (const glm::uvec3& triangle : m_mesh.triangles) {
            const glm::uvec3 at(m_points[triangle.x], m_points[triangle.y], m_points[triangle.z]);
            const bool isCollapsed = at.x == at.y || at.y == at.z || at.z == at.x;
            m_faces.push_back(isCollapsed ? glm::vec3(0) : unitOr(m_mesh.faceNormal(triangle)));
            for (int corner = 0; corner < 3; ++corner)
                m_sums[at[corner]] += m_faces.back() * m_mesh.cornerAngle(triangle, corner);
        }
    }

    /// Calls `visit` with the triangle, the corner in it and the point, for each triangle that has a direction.
    template <class Visit>
    void forEachCorner(const Visit& visit) const {
        for (quint32 triangle = 0; triangle < m_faces.size(); ++triangle)
            for (int corner = 0; corner < 3 && m_faces[triangle] != glm::vec3(0); ++corner)
                visit(triangle, corner, m_points[m_mesh.triangles[triangle][corner]]);
    }

    /// Those where some face looks away from the sum, as one of two twins must.
    std::vector<bool> opposedPoints() const {
        constexpr float leastAlong = 0.1F;
        std::vector<bool> opposed(m_points.size());
        forEachCorner([&](quint32 triangle, int, quint32 point) {
            if (glm::dot(m_faces[triangle], m_sums[point]) < leastAlong)
                opposed[point] = true;
        });
        return opposed;
    }

    std::map<quint32, std::vector<PointCorner>> cornersAt(const std::vector<bool>& wanted) const {
        std::map<quint32, std::vector<PointCorner>> corners;
        forEachCorner([&](quint32 triangle, int corner, quint32 point) {
            const glm::uvec3& vertices = m_mesh.triangles[triangle];
            if (wanted[point])
                corners[point].push_back({3 * triangle + corner, m_points[vertices[(corner + 1) % 3]],
                                          m_points[vertices[(corner + 2) % 3]], m_faces[triangle],
                                          m_mesh.cornerAngle(vertices, corner)});
        });
        return corners;
    }

    void smoothEachSide(std::span<const PointCorner> corners) {
        std::vector<glm::vec3> sums(corners.size());
        for (const PointCorner& corner : corners)
            sums[corner.side] += corner.normal * corner.angle;
        std::map<quint32, std::vector<quint32>> copies;
        for (const PointCorner& corner : corners) {
            const glm::vec3 smooth = directionOr(sums[corner.side], corner.normal);
            quint32& vertex = m_mesh.triangles[corner.index / 3][int(corner.index % 3)];
            vertex = copyWith(corner.isLining ? glm::vec3(0) : smooth, vertex, copies[vertex]);
        }
    }

    /// The first normal that is asked for goes to the vertex itself.
    quint32 copyWith(const glm::vec3& normal, quint32 vertex, std::vector<quint32>& copies) {
        for (const quint32 copy : copies)
            if (m_normals[copy] == normal)
                return copy;
        if (copies.empty()) {
            m_normals[vertex] = normal;
            return copies.emplace_back(vertex);
        }
        m_sources.push_back(vertex);
        m_normals.push_back(normal);
        return copies.emplace_back(quint32(m_sources.size() - 1));
    }

    Mesh& m_mesh;
    std::vector<quint32> m_points;
    std::vector<glm::vec3> m_sums;    ///< For each point.
    std::vector<glm::vec3> m_faces;   ///< Zero for a triangle without area.
    std::vector<quint32> m_sources;   ///< For each vertex, the original that it copies.
    std::vector<glm::vec3> m_normals; ///< For each vertex.
};

} // namespace

void addSmoothNormals(Mesh& mesh) {
    Smoother(mesh).run();
}

} // namespace limn
