#pragma once

#include "renderer/Renderer.h"

namespace limn {

struct StillOptions {
    glm::ivec2 size{1280, 720};
    int samples = 4; ///< Above 4 the image is refined.
    double seconds = 0;
    float pixelScale = 1;
    bool transparent = false;
    double turn = 0;                      ///< Degrees that the camera has gone around its target...
    double turnSpeed = 0;                 ///< ...and goes in a second.
    std::optional<SampleProfile> profile; ///< In place of the driver's.
};

/// The moment and the view of one of an image's frames. Without `refined` it is the only one. The camera may have keys.
std::pair<double, View> frameOfStill(const Renderer& renderer, const Stage& stage, const Camera& camera,
                                     const StillOptions& options, const std::optional<RefinedFrame>& refined = {});
/// The frames of an image with this many samples.
std::vector<std::optional<RefinedFrame>> framesOfStill(int samples);

/// Takes the share done, from 0 to 1. Returning false cancels.
using ProgressReport = std::function<bool(double)>;

/// A finished image. A large one is drawn in overlapping tiles, so that it needs little more memory than its pixels.
/// Null if canceled, or after an error.
QImage renderStill(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
                   const StillOptions& options, Diagnostics& diagnostics, const ProgressReport& progress = {});

} // namespace limn
