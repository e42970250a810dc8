#pragma once

#include "renderer/Renderer.h"

namespace limn {

/// What `DrawTexels` of core/export/bake asks for.
std::vector<glm::vec4> drawTexels(Renderer& renderer, const FramePlan& plan, Diagnostics& diagnostics);

} // namespace limn
