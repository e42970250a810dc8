#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// Gives a mesh shading normals, split where faces meet at more than the angle. Vertices are welded afterwards.
void generateNormals(Mesh& mesh, float creaseDegrees);

/// One normal for all the vertices at a position, across every seam: the face normals weighted by corner angle.
/// A hull pushed along these stays closed.
std::vector<glm::vec3> smoothNormals(const Mesh& mesh);

} // namespace limn
