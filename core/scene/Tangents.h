#pragma once

#include "core/scene/Mesh.h"

namespace limn {

/// For each vertex the direction in which u grows, with w the side on which v does.
std::vector<glm::vec4> tangentsOf(const Mesh& mesh);

} // namespace limn
