#include "core/scene/Twins.h"

#include <algorithm>
#include <numeric>

namespace limn {
namespace {

/// Union and find.
class Sets {
public:
    explicit Sets(size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    quint32 of(quint32 item) {
        while (m_parents[item] != item)
            item = m_parents[item] = m_parents[m_parents[item]];
        return item;
    }
    void join(quint32 a, quint32 b) { m_parents[of(a)] = of(b); }

private:
    std::vector<quint32> m_parents;
};

/// Faces that meet along an edge are on one side, unless they are twins. False if there are none.
bool findSides(std::vector<PointCorner>& corners) {
    constexpr size_t mostFacesCompared = 1024; // keeps the hub of a huge fan from taking quadratic time
    // Twin quads may be cut along different diagonals. Between only two faces, less than a fold is a sharp edge.
    constexpr float foldCosine = -0.99999F;
    constexpr float twinCosine = -0.8F;
    if (corners.size() > mostFacesCompared)
        return false;
    Sets sides(corners.size());
    bool hasTwins = false;
    std::vector<quint32> across;
    for (quint32 at = 0; at < corners.size(); ++at) {
        across.clear();
        for (quint32 other = 0; other < corners.size(); ++other)
            if (corners[other].previousPoint == corners[at].nextPoint)
                across.push_back(other);
        const auto cosine = [&](quint32 other) { return glm::dot(corners[other].normal, corners[at].normal); };
        const auto twin = std::ranges::min_element(across, {}, cosine);
        if (twin != across.end() && cosine(*twin) < (across.size() > 1 ? twinCosine : foldCosine)) {
            hasTwins = true;
            across.erase(twin);
        }
        corners[at].isOnRim = across.empty();
        for (const quint32 other : across)
            sides.join(other, at);
    }
    for (quint32 at = 0; at < corners.size(); ++at)
        corners[at].side = sides.of(at);
    return hasTwins;
}

/// Sums over the corners of one connected side.
struct Layer {
    glm::dvec3 positions{0};
    glm::dvec3 normals{0};
    double moment = 0;
    int count = 0;

    /// Whether it has a negative volume about its own center.
    bool facesInward() const { return moment < glm::dot(positions / double(count), normals); }
};

void findLinings(const Mesh& mesh, std::map<quint32, std::vector<PointCorner>>& points) {
    Sets layerOf(mesh.triangles.size());
    for (const auto& [point, corners] : points)
        for (const PointCorner& corner : corners)
            layerOf.join(corner.index / 3, corners[corner.side].index / 3);
    std::map<quint32, Layer> layers;
    for (const auto& [point, corners] : points) {
        for (const PointCorner& corner : corners) {
            Layer& layer = layers[layerOf.of(corner.index / 3)];
            const glm::dvec3 normal = mesh.faceNormal(mesh.triangles[corner.index / 3]);
            layer.positions += mesh.positions[point];
            layer.normals += normal;
            layer.moment += glm::dot(glm::dvec3(mesh.positions[point]), normal);
            ++layer.count;
        }
    }
    const auto facesInward = [&](const PointCorner& each) { return layers[layerOf.of(each.index / 3)].facesInward(); };
    for (auto& [point, corners] : points)
        if (!std::ranges::all_of(corners, facesInward) && std::ranges::none_of(corners, &PointCorner::isOnRim))
            for (PointCorner& corner : corners)
                corner.isLining = facesInward(corner);
}

} // namespace

void separateTwins(const Mesh& mesh, std::map<quint32, std::vector<PointCorner>>& points) {
    for (auto point = points.begin(); point != points.end();)
        point = findSides(point->second) ? std::next(point) : points.erase(point);
    if (!points.empty())
        findLinings(mesh, points);
}

} // namespace limn
