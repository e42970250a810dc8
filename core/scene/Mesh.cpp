#include "core/scene/Mesh.h"

#include <algorithm>
#include <numeric>

namespace limn {
namespace {

/// Cuts ears off a polygon, as seen along its normal.
class EarClipper {
public:
    EarClipper(Mesh& mesh, std::span<const quint32> corners)
        : m_mesh(mesh), m_corners(corners), m_next(corners.size()), m_previous(corners.size()) {
        const size_t count = corners.size();
        for (size_t i = 0; i < count; ++i) {
            m_next[i] = (i + 1) % count;
            m_previous[m_next[i]] = i;
            m_normal += glm::cross(point(i) - point(0), point(m_next[i]) - point(0));
        }
        for (size_t i = 0; i < count; ++i)
            if (turn(m_previous[i], i, m_next[i]) <= 0)
                m_reflex.push_back(i);
    }

    void run() {
        size_t at = 1;
        size_t tried = 0;
        for (size_t left = m_corners.size(); left > 2; at = m_next[at]) {
            // A polygon that crosses itself may have no ear. The rest of it is then cut without looking.
            m_tangled = m_tangled || tried > left;
            if (left > 3 && !m_tangled && !isEar(at)) {
                ++tried;
                continue;
            }
            cut(at);
            --left;
            tried = 0;
        }
    }

private:
    glm::dvec3 point(size_t i) const { return m_mesh.positions[m_corners[i]]; }
    double turn(size_t a, size_t b, size_t c) const {
        return glm::dot(glm::cross(point(b) - point(a), point(c) - point(a)), m_normal);
    }

    bool isEar(size_t b) const {
        const size_t a = m_previous[b];
        const size_t c = m_next[b];
        return turn(a, b, c) > 0 && std::ranges::none_of(m_reflex, [&](size_t p) {
                   return point(p) != point(a) && point(p) != point(b) && point(p) != point(c) && turn(a, b, p) >= 0 &&
                          turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
               });
    }

    void cut(size_t b) {
        const size_t a = m_previous[b];
        const size_t c = m_next[b];
        const auto isSide = [&](size_t from, size_t to) { return int((from + 1) % m_corners.size() == to); };
        m_mesh.triangles.emplace_back(m_corners[a], m_corners[b], m_corners[c]);
        m_mesh.polygonSides.push_back(quint8(isSide(a, b) | isSide(b, c) << 1 | isSide(c, a) << 2));
        m_next[a] = c;
        m_previous[c] = a;
        std::erase(m_reflex, b);
    }

    Mesh& m_mesh;
    std::span<const quint32> m_corners;
    std::vector<size_t> m_next;
    std::vector<size_t> m_previous;
    std::vector<size_t> m_reflex;
    glm::dvec3 m_normal{0};
    bool m_tangled = false;
};

} // namespace

float Mesh::cornerAngle(const glm::uvec3& triangle, int corner) const {
    const glm::vec3 at = positions[triangle[corner]];
    const glm::vec3 a = positions[triangle[(corner + 1) % 3]] - at;
    const glm::vec3 b = positions[triangle[(corner + 2) % 3]] - at;
    const float lengths = glm::length(a) * glm::length(b);
    return lengths > 0 ? std::acos(glm::clamp(glm::dot(a, b) / lengths, -1.0F, 1.0F)) : 0;
}

void gatherVertices(Mesh& mesh, std::span<const quint32> sources) {
    forEachAttribute(mesh, [&](auto& values) {
        if (values.empty())
            return;
        std::remove_reference_t<decltype(values)> gathered;
        gathered.reserve(sources.size());
        for (const quint32 source : sources)
            gathered.push_back(values[source]);
        values = std::move(gathered);
    });
}

void addPolygon(Mesh& mesh, std::span<const quint32> corners) {
    if (corners.size() > 3) {
        mesh.polygonSides.resize(mesh.triangles.size(), allSides);
        EarClipper(mesh, corners).run();
    } else if (corners.size() == 3) {
        mesh.triangles.emplace_back(corners[0], corners[1], corners[2]);
        if (!mesh.polygonSides.empty())
            mesh.polygonSides.push_back(allSides);
    }
}

} // namespace limn
