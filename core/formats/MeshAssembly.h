#pragma once

#include "core/scene/Model.h"

// What every reader does to the meshes that it has read.

namespace limn {

/// Whether most of the vertices have a normal with a direction. Makes each of them a unit vector, or zero.
bool tidyNormals(std::span<glm::vec3> normals);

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
