#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// Pairs triangles into the quads that they were cut from, squarest and flattest first, whatever their order.
/// The result has the form of Mesh::polygonSides.
std::vector<quint8> recoverQuads(const Mesh& mesh);

} // namespace limn
