#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// Gives each vertex the direction in which u grows, with w the side on which v does, by MikkTSpace's convention. A
/// vertex on a line where the UVs are mirrored is split. The triangles keep their order.
void addTangents(Mesh& mesh);

} // namespace limn
