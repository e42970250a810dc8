#pragma once

#include "renderer/Renderer.h"

namespace limn {

struct StillOptions {
    glm::ivec2 size{1280, 720};
    int samples = 4;
    double seconds = 0;
    float pixelScale = 1;
    bool transparent = false;
};

/// Takes the share done, from 0 to 1. Returning false cancels.
using ProgressReport = std::function<bool(double)>;

/// A finished image. A large one is drawn in overlapping tiles, so that it needs little more memory than its pixels.
/// Null if cancelled, or after an error.
QImage renderStill(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
                   const StillOptions& options, Diagnostics& diagnostics, const ProgressReport& progress = {});

} // namespace limn
