#pragma once

#include "core/frame/View.h"

namespace limn {

// A refined image is the mean of many frames. Each sees the pixel, the lens, the shutter's time and every light at
// another point, which depends only on the frame's index.

constexpr int samplesInAFrame = 4;
/// 0 if one plain frame has that many samples.
int refinedFrameCount(int samples);

/// What a frame picks a point of. Each lamp takes two numbers from `Lamps` on.
enum class Spread : quint32 { Pixel, Lens, Shutter, Sun, Ambient, Lamps };
/// A point of the unit square. Those of any power of two of frames lie evenly, and unlike those of another spread.
glm::dvec2 spreadPoint(int index, Spread spread, int number = 0);

/// The moment that the frame shows, of an image at `seconds`.
double refinedSeconds(const Camera& camera, double seconds, int frame);
/// The view through the frame's point of the pixel and of the lens.
View refinedView(View view, const Camera& camera, const RefinedFrame& frame);
/// A unit direction within a cone around `toLight`, whose width is in degrees.
glm::vec3 spreadDirection(const glm::vec3& toLight, double degrees, const glm::dvec2& point);
/// From the middle of a round lamp to the frame's point of it. From every side, such points fill a disc evenly.
glm::dvec3 lampOffset(double diameter, int frame, int lamp);

/// A direction toward the upper half of the environment, and the light that it stands for.
struct AmbientSample {
    glm::vec3 direction;
    float luminance; ///< On a matte white surface that faces it.
};
/// One for each sample of the frame. Bright parts of a panorama get more of them.
std::array<AmbientSample, samplesInAFrame> ambientSamples(const Stage& stage, int frame);

} // namespace limn
