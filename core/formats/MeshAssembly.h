#pragma once

#include "core/scene/Model.h"

// What every reader does to the meshes that it has read.

namespace limn {

/// Whether most of the vertices have a normal with a direction. Makes each of them a unit vector, or zero.
bool tidyNormals(std::span<glm::vec3> normals);

/// As a Mesh holds it.
glm::vec4 signedTangent(const glm::vec3& normal, const glm::vec3& tangent, const glm::vec3& bitangent);

/// Makes the sRGB colors of a file other than glTF linear. If no alpha is above 0, the file has none.
void decodeColors(std::span<glm::vec4> colors);

/// Welds a mesh that may have a vertex for each corner, and makes its normals if it has none.
void joinCorners(Mesh& mesh, bool hasNormals);

/// Empties a morph's offsets if they change nothing, and zeroes those that are not finite.
template <class Vector>
void tidyOffsets(std::vector<Vector>& offsets) {
    for (Vector& offset : offsets)
        offset = std::isfinite(glm::dot(offset, Vector(1))) ? offset : Vector(0);
    if (std::ranges::all_of(offsets, [](const Vector& offset) { return offset == Vector(0); }))
        offsets = {};
}

/// Puts a joint in the place of the vertex's weakest one, if it is stronger.
void addInfluence(Mesh& mesh, size_t vertex, quint16 joint, float weight);

/// Gives each attribute that the mesh has a value for every vertex.
void padAttributes(Mesh& mesh);

/// Adds the vertices, triangles and sections of a piece that has the same joints, and no polygons.
void appendMesh(Mesh& whole, Mesh piece);

/// Readies the mesh for drawing, and adds it to the model, whose materials must be there. Its index, or -1 if it
/// holds no triangle.
int addMesh(Model& model, Mesh mesh);

inline bool isFinite(const glm::vec3& vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

} // namespace limn
