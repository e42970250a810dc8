#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// Gives a mesh shading normals, split where faces meet at more than the angle. Vertices are welded afterwards.
void generateNormals(Mesh& mesh, float creaseDegrees);

} // namespace limn
