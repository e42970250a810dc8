#pragma once

#include "core/stage/Assets.h"
#include "renderer/Renderer.h"

namespace limn {

/// Draws the effect on a sphere, a few pixels at first and more while it stays quick, and reports an error if a
/// frame of `size` would take seconds. So an endless loop costs a moment, and not the editor.
Diagnostics checkSpeed(Renderer& renderer, const std::shared_ptr<const Effect>& effect, Assets& assets,
                       const glm::ivec2& size);

} // namespace limn
