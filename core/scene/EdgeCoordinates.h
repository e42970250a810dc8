#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// Fills Mesh::edges: for each of a triangle's `sides`, some channel is 0 along it and 1 at the corner across.
/// Triangles share a vertex wherever they can agree on its value, so a regular grid gains almost none.
void addEdgeCoordinates(Mesh& mesh, const std::vector<quint8>& sides);

} // namespace limn
