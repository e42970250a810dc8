#include "core/scene/Chunks.h"

#include <array>
#include <functional>
#include <numeric>

namespace limn {
namespace {

constexpr quint32 smallestGroupedSection = 8192;
constexpr quint32 trianglesGroupedAtOnce = 32768; // a run of the file, which is usually a region of the surface
constexpr quint32 largestChunk = 512;
constexpr quint32 smallestChunk = 32;
constexpr int cellsAcross = 4;
constexpr int facingCells = 6 * cellsAcross * cellsAcross;

/// Which cell of a cube's subdivided faces the normal points at.
int facingCell(const glm::vec3& normal) {
    const glm::vec3 size = glm::abs(normal);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    if (!(size[axis] > 0) || !std::isfinite(size.x + size.y + size.z))
        return 0;
    const auto across = [&](int other) {
        return std::min(int((normal[other % 3] / size[axis] + 1) * cellsAcross / 2), cellsAcross - 1);
    };
    return ((axis * 2 + int(normal[axis] < 0)) * cellsAcross + across(axis + 1)) * cellsAcross + across(axis + 2);
}

template <class T>
void reorder(std::vector<T>& values, quint32 first, const std::vector<quint32>& places) {
    if (values.empty())
        return;
    const std::vector<T> old(values.begin() + first, values.begin() + first + qsizetype(places.size()));
    for (size_t index = 0; index < places.size(); ++index)
        values[first + places[index]] = old[index];
}

/// The chunk that starts at `first`. It ends where the triangles turn to another cell. Adds to the section's measures.
Chunk chunkFrom(const Mesh& mesh, quint32 first, Section& section) {
    const quint32 end = section.triangles.end();
    std::array<glm::vec3, largestChunk> normals;
    Chunk chunk{{first, 0}};
    Bounds bounds;
    int cell = -1;
    bool mixed = false;
    for (quint32& count = chunk.triangles.count; count < largestChunk && first + count < end; ++count) {
        const glm::uvec3& triangle = mesh.triangles[first + count];
        const glm::vec3 normal = mesh.faceNormal(triangle);
        const int own = facingCell(normal);
        if (count > 0 && own != cell && !mixed && count >= smallestChunk)
            break;
        mixed = mixed || (count > 0 && own != cell);
        if (mixed && count >= smallestChunk * 2)
            break;
        cell = own;
        section.areaAlong += glm::abs(normal) / 2.0F;
        const float length = glm::length(normal);
        chunk.facing += normals[count] = length > 0 ? normal / length : glm::vec3(0);
        for (int corner = 0; corner < 3; ++corner)
            bounds.add(mesh.positions[triangle[corner]]);
    }
    chunk.center = bounds.center();
    chunk.radius = bounds.radius();
    chunk.facing = unitOr(chunk.facing);
    chunk.spread = 1;
    for (quint32 index = 0; index < chunk.triangles.count; ++index) {
        const glm::vec3& corner = mesh.positions[mesh.triangles[first + index].x];
        chunk.spread = std::min(chunk.spread, glm::dot(normals[index], chunk.facing));
        chunk.slack = std::max(chunk.slack, glm::dot(normals[index], chunk.center - corner));
    }
    section.bounds.add(bounds);
    return chunk;
}

/// Around the vertices in each cell of a grid.
std::vector<Bounds> boxesOf(const Mesh& mesh) {
    constexpr int side = 16;
    if (mesh.triangles.size() < smallestGroupedSection || mesh.deforms())
        return {};
    Bounds all;
    for (const Section& section : mesh.sections)
        all.add(section.bounds);
    const glm::vec3 scale = float(side) / (all.high - all.low);
    std::vector<Bounds> boxes(size_t(side) * side * side);
    for (const glm::vec3& position : mesh.positions) {
        const glm::vec3 place = (position - all.low) * scale; // not a number where the mesh is flat
        const auto cell = [&](int axis) { return place[axis] > 0 ? int(std::min(place[axis], side - 1.0F)) : 0; };
        boxes[(cell(0) * side + cell(1)) * side + cell(2)].add(position);
    }
    std::erase_if(boxes, std::mem_fn(&Bounds::empty));
    boxes.shrink_to_fit();
    return boxes;
}

} // namespace

void groupByFacing(Mesh& mesh, const Section& section) {
    if (section.triangles.count < smallestGroupedSection || mesh.deforms())
        return;
    for (quint32 first = section.triangles.first; first < section.triangles.end(); first += trianglesGroupedAtOnce) {
        std::vector<quint32> places(std::min(trianglesGroupedAtOnce, section.triangles.end() - first));
        std::array<quint32, facingCells + 1> starts{};
        for (quint32 index = 0; index < places.size(); ++index) {
            places[index] = facingCell(mesh.faceNormal(mesh.triangles[first + index]));
            ++starts[places[index] + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (quint32& place : places)
            place = starts[place]++;
        reorder(mesh.triangles, first, places);
        reorder(mesh.polygonSides, first, places);
    }
}

void measureMesh(Mesh& mesh) {
    mesh.chunks.clear();
    for (Section& section : mesh.sections) {
        section.areaAlong = glm::vec3(0);
        section.firstChunk = quint32(mesh.chunks.size());
        for (quint32 at = section.triangles.first; at < section.triangles.end();
             at = mesh.chunks.back().triangles.end())
            mesh.chunks.push_back(chunkFrom(mesh, at, section));
        section.chunkCount = quint32(mesh.chunks.size()) - section.firstChunk;
    }
    mesh.boxes = boxesOf(mesh);
    for (size_t vertex = 0; vertex < mesh.jointWeights.size(); ++vertex)
        for (int i = 0; i < 4; ++i)
            if (mesh.jointWeights[vertex][i] > 0)
                mesh.joints[mesh.jointIndices[vertex][i]].bounds.add(mesh.positions[vertex]);
    for (Morph& morph : mesh.morphs)
        for (const glm::vec3& offset : morph.positions)
            morph.reach = std::max(morph.reach, glm::length(offset));
}

} // namespace limn
