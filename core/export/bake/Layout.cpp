#include "core/export/bake/Layout.h"

#include "core/scene/Tangents.h"

#include <QtEndian>

namespace limn::bake {
namespace {

/// Twice the area. Below 0 for a clockwise triangle.
float areaOf(const Corners& corners, size_t triangle) {
    const glm::vec2* const points = &corners[3 * triangle];
    return glm::determinant(glm::mat2(points[1] - points[0], points[2] - points[0]));
}

std::span<const glm::uvec3> trianglesOf(const Mesh& mesh, int slot) {
    return std::span(mesh.triangles).subspan(mesh.sections[slot].triangles.first, mesh.sections[slot].triangles.count);
}

/// The section alone, with a vertex for each place that one has among the corners. Those may be empty.
Mesh splitAtSeams(Mesh mesh, int slot, const Corners& corners, std::vector<glm::vec2>& places) {
    constexpr quint32 none = ~0U;
    const std::span<const glm::uvec3> own = trianglesOf(mesh, slot);
    std::vector<glm::uvec3> triangles(own.begin(), own.end());
    std::vector<quint32> sources, lastCopy(mesh.positions.size(), none), copyBefore;
    for (size_t corner = 0; corner < 3 * triangles.size(); ++corner) {
        quint32& vertex = triangles[corner / 3][int(corner % 3)];
        const glm::vec2 place = corners.empty() ? glm::vec2(0) : corners[corner];
        quint32 copy = lastCopy[vertex];
        while (copy != none && places[copy] != place)
            copy = copyBefore[copy];
        if (copy == none) {
            copy = quint32(sources.size());
            copyBefore.push_back(std::exchange(lastCopy[vertex], copy));
            sources.push_back(vertex);
            places.push_back(place);
        }
        vertex = copy;
    }
    gatherVertices(mesh, sources);
    mesh.sections = {{.material = mesh.sections[slot].material, .triangles = {0, quint32(triangles.size())}}};
    mesh.triangles = std::move(triangles);
    mesh.polygonSides.clear();
    mesh.chunks.clear();
    return mesh;
}

FlatMesh flatMesh(Mesh mesh, const std::vector<glm::vec2>& places) {
    constexpr qsizetype width = 4096;
    const qsizetype numbers = 2 * qsizetype(places.size());
    QImage image(width, int(numbers / width + 1), QImage::Format_RGBA8888);
    image.fill(0);
    qToLittleEndian<quint32>(places.data(), numbers, image.bits());
    return {std::make_shared<const Mesh>(std::move(mesh)), std::make_shared<const Image>(Image{image})};
}

std::pair<glm::vec2, glm::vec2> boundsOf(const Corners& corners) {
    glm::vec2 low(INFINITY), high(-INFINITY);
    for (const glm::vec2& place : corners) {
        low = glm::min(low, place);
        high = glm::max(high, place);
    }
    return {low, high};
}

/// Whether a part of the surface that matters has next to no room in the map, as on a palette.
UvFault faultOfAreas(const Mesh& mesh, std::span<const glm::uvec3> triangles, const Corners& corners) {
    constexpr double leastDensity = 1e-3; // of the mean
    constexpr double mostStarved = 0.01;
    double surface = 0, map = 0, starved = 0;
    std::vector<float> areas;
    for (size_t index = 0; index < triangles.size(); ++index) {
        surface += areas.emplace_back(glm::length(mesh.faceNormal(triangles[index])));
        map += std::abs(areaOf(corners, index));
    }
    if (!std::isnormal(map))
        return UvFault::Missing;
    for (size_t index = 0; index < triangles.size(); ++index)
        starved += std::abs(areaOf(corners, index)) * surface < leastDensity * map * areas[index] ? areas[index] : 0;
    return starved > mostStarved * surface ? UvFault::Collapsed : UvFault::None;
}

} // namespace

Mesh sectionOf(const Mesh& mesh, int slot) {
    std::vector<glm::vec2> places;
    return splitAtSeams(mesh, slot, {}, places);
}

Layout layOut(const Mesh& mesh, int slot, const Corners& corners, const LayoutRules& rules) {
    Layout layout;
    MeshNeeds needs = rules.ofMaterial;
    layout.hasMadeTangents = needs.tangents = needs.tangents && mesh.tangents.empty();
    std::vector<glm::vec2> places;
    Mesh seen = splitAtSeams(withDerivedAttributes(mesh, needs), slot, corners, places);
    layout.seen = flatMesh(std::move(seen), places);

    places.clear();
    Mesh written = splitAtSeams(mesh, slot, corners, places);
    written.uv = std::move(places);
    written.colors.clear();
    if (rules.hasNewUvs)
        written.tangents.clear();
    for (Morph& morph : written.morphs) {
        morph.uv.clear();
        morph.colors.clear();
        if (written.tangents.empty())
            morph.tangents.clear();
    }
    if (rules.needsTangents && written.tangents.empty())
        addTangents(written);
    places = written.uv;
    layout.written = flatMesh(std::move(written), places);

    for (size_t triangle = 0; triangle < corners.size() / 3; ++triangle)
        if (const float area = areaOf(corners, triangle); area != 0)
            layout.hasWinding.at(area < 0) = true;
    return layout;
}

Layout layOutPlane(const glm::vec2& extent, const LayoutRules& rules) {
    Mesh plane{.triangles = {{0, 1, 2}, {0, 2, 3}}, .polygonSides = {3, 6}, .sections = {{.triangles = {0, 2}}}};
    const Corners square{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (const glm::vec2& corner : square) {
        const glm::vec2 uv = plane.uv.emplace_back(corner * extent);
        plane.positions.emplace_back(uv.x - 0.5F, 0, 0.5F - uv.y);
        plane.normals.emplace_back(0, 1, 0);
    }
    Layout layout = layOut(plane, 0, {square[0], square[1], square[2], square[0], square[2], square[3]}, rules);
    layout.tiles = extent != glm::vec2(1);
    return layout;
}

OwnUvs ownUvsOf(const Mesh& mesh, int slot) {
    constexpr float slack = 2e-3F;
    if (mesh.uv.empty())
        return {.fault = UvFault::Missing};
    OwnUvs own;
    for (const glm::uvec3& triangle : trianglesOf(mesh, slot))
        own.corners.insert(own.corners.end(), {mesh.uv[triangle.x], mesh.uv[triangle.y], mesh.uv[triangle.z]});
    own.fault = faultOfAreas(mesh, trianglesOf(mesh, slot), own.corners);
    const auto [low, high] = boundsOf(own.corners);
    const glm::vec2 repeats = glm::floor((low + high) / 2.0F);
    for (glm::vec2& place : own.corners)
        place -= repeats;
    const glm::vec2 beyond = glm::max(repeats - low, high - repeats - 1.0F);
    if (own.fault == UvFault::None && std::max(beyond.x, beyond.y) > slack)
        own.fault = UvFault::OutOfRange;
    return own;
}

void fitIntoMap(Corners& corners) {
    const auto [low, high] = boundsOf(corners);
    for (glm::vec2& place : corners)
        place = (place - low) / (high - low);
}

} // namespace limn::bake
