#pragma once

#include "core/scene/Bounds.h"

#include <QtGlobal>
#include <glm/gtc/type_precision.hpp>

#include <span>
#include <string>
#include <vector>

namespace limn {

struct TriangleRange {
    quint32 first = 0;
    quint32 count = 0;

    quint32 end() const { return first + count; }
};

/// Neighboring triangles that are culled as one.
struct Chunk {
    TriangleRange triangles;
    glm::vec3 center{0};
    float radius = 0;
    glm::vec3 facing{0}; ///< Every face normal is within the cone around this axis...
    float spread = 0;    ///< ...whose half angle has this cosine.
    float slack = 0;     ///< How far the center can be in front of a triangle's plane.
};

/// The triangles of one material slot.
struct Section {
    int material = 0; ///< Among the model's.
    TriangleRange triangles;
    Bounds bounds;
    glm::vec3 areaAlong{0}; ///< Of all its triangles, seen along each axis.
    quint32 firstChunk = 0;
    quint32 chunkCount = 0;
    int choice = -1; ///< Its place in the lists of the model's variants, if any of them changes it.
};

struct Joint {
    int node = -1; ///< In the model; -1 is the node that shows the mesh.
    glm::mat4 fromMesh{1};
    Bounds bounds; ///< Of the vertices that it moves, in mesh space.
};

/// Offsets for each vertex.
struct Morph {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    float restWeight = 0;
    float reach = 0; ///< The longest offset.
    std::string name;
    // Each of these is empty unless it changes.
    std::vector<glm::vec3> tangents;
    std::vector<glm::vec2> uv;
    std::vector<glm::vec2> uv2;
    std::vector<glm::vec4> colors;
};

/// All that one node shows. An attribute has a value for each vertex, or none. UVs have v up.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::vector<glm::vec2> uv;
    std::vector<glm::vec2> uv2;
    std::vector<glm::vec4> colors; ///< Linear.
    std::vector<glm::u16vec4> jointIndices;
    std::vector<glm::vec4> jointWeights;
    std::vector<glm::vec3> smoothNormals; ///< Derived; see SmoothNormals.h.
    std::vector<glm::u8vec4> edges;       ///< Derived; see EdgeCoordinates.h.

    std::vector<glm::uvec3> triangles;
    /// For each triangle, bit i says that the side from corner i to the next is an edge of the artist's polygon.
    /// Empty where the file holds only triangles.
    std::vector<quint8> polygonSides;
    std::vector<Section> sections;
    std::vector<Chunk> chunks;
    std::vector<Bounds> boxes; ///< Small ones that together hold every vertex. Only in a large mesh.
    std::vector<Joint> joints;
    std::vector<Morph> morphs;
    std::string name;
    bool colorsWereSrgb = false; ///< In the file.

    bool deforms() const { return !joints.empty() || !morphs.empty(); }
    /// Twice the triangle's area long.
    glm::vec3 faceNormal(const glm::uvec3& triangle) const {
        return glm::cross(positions[triangle.y] - positions[triangle.x], positions[triangle.z] - positions[triangle.x]);
    }
    float cornerAngle(const glm::uvec3& triangle, int corner) const;
};

constexpr quint8 allSides = 7;

/// Calls `visit` with each per-vertex array.
template <class AnyMesh, class Visit>
void forEachAttribute(AnyMesh& mesh, Visit&& visit) {
    visit(mesh.positions);
    visit(mesh.normals);
    visit(mesh.tangents);
    visit(mesh.uv);
    visit(mesh.uv2);
    visit(mesh.colors);
    visit(mesh.jointIndices);
    visit(mesh.jointWeights);
    visit(mesh.smoothNormals);
    visit(mesh.edges);
    for (auto& morph : mesh.morphs) {
        visit(morph.positions);
        visit(morph.normals);
        visit(morph.tangents);
        visit(morph.uv);
        visit(morph.uv2);
        visit(morph.colors);
    }
}

/// Makes vertex i a copy of the present vertex `sources[i]`. The caller renumbers the triangles.
void gatherVertices(Mesh& mesh, std::span<const quint32> sources);
/// Adds a polygon, which may be concave, and records its sides. Its corners' positions must be there.
void addPolygon(Mesh& mesh, std::span<const quint32> corners);

} // namespace limn
