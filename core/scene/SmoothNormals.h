#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// Gives all the vertices at a position one smoothed normal, across every seam: the face normals weighted by corner
/// angle. A hull pushed along these stays closed. Where faces have reversed twins, which would cancel them, each side
/// is smoothed by itself, and a vertex that both sides share is split. The side that lines a volume gets zero, since
/// pushed it would come through the other.
void addSmoothNormals(Mesh& mesh);

} // namespace limn
