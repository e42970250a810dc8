#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// A rectangle of pixels, counted from the image's bottom left corner. It may reach beyond the image.
struct Region {
    glm::ivec2 origin{0};
    glm::ivec2 size{1};

    Region grown(const glm::ivec2& margin) const { return {origin - margin, size + 2 * margin}; }
    Region grown(int margin) const { return grown(glm::ivec2(margin)); }
    /// The smallest that holds both.
    Region joined(const Region& other) const {
        const glm::ivec2 low = glm::min(origin, other.origin);
        return {low, glm::max(origin + size, other.origin + other.size) - low};
    }
    /// Has no size where the two do not meet.
    Region within(const Region& other) const {
        const glm::ivec2 low = glm::max(origin, other.origin);
        return {low, glm::max(glm::min(origin + size, other.origin + other.size) - low, 0)};
    }
};

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction; ///< Advances one unit of depth.
};

/// How a buffer holds the four samples of an anti-aliased pixel.
enum class SampleLayout {
    Multisample, ///< The driver's own. A triangle is shaded once in a pixel.
    Grid,        ///< As a picture of twice the width and height. Each sample is shaded.
};

/// What a driver is good at. The default takes no grid.
struct SampleProfile {
    bool multisamples = true;
    /// A scene with more triangles than this for each pixel is drawn quicker on a grid.
    double gridDensity = std::numeric_limits<double>::infinity();
    bool clearsQuickly = true; ///< Clearing a whole buffer takes less than drawing on a part of it.
    int largestGrid = 0;       ///< A side of a texture.
};

/// One of the frames that a refined image is the mean of.
struct RefinedFrame {
    int index = 0;
    bool adds = true;  ///< Else it only shows the mean of the frames up to this one.
    bool shows = true; ///< Else it only adds to their sum.
};

/// A camera as it sees one image.
struct View {
    glm::ivec2 size{1};
    Region region;        ///< The part of the image to draw.
    float pixelScale = 1; ///< Image pixels to a logical pixel.
    int samples = 1;      ///< 1 or 4.
    SampleProfile profile;
    std::optional<RefinedFrame> refined;
    bool orthographic = false;
    glm::vec3 eye{0}, right{1, 0, 0}, up{0, 1, 0}, forward{0, 0, -1};
    glm::dvec3 origin{0}; ///< The eye again, exact far from the world's origin too.
    float nearPlane = 0;
    float farPlane = 0;
    float pixelSpan = 0; ///< A pixel's size in the world; in perspective, at depth 1.
    float targetDistance = 1;
    glm::vec2 shift{0}; ///< Pixels from the middle of the image to where the view's axis meets it.
    glm::mat4 worldToEye{1};
    glm::mat4 projection{1};

    /// Takes the image's clip space to that of a part of it.
    glm::mat4 crop(const Region& part) const;
    /// From a point's offset from the eye, along the world's axes.
    glm::mat4 eyeToClip(const Region& part) const { return crop(part) * projection * glm::mat4(glm::mat3(worldToEye)); }
    float depthOf(const glm::vec3& world) const { return glm::dot(world - eye, forward); }
    float pixelSizeAt(const glm::vec3& world) const { return orthographic ? pixelSpan : pixelSpan * depthOf(world); }
    /// Nothing for a point behind the eye.
    std::optional<glm::vec2> toPixel(const glm::vec3& world) const;
    Ray rayThrough(const glm::vec2& pixel) const;
    /// From a depth buffer's 0 to 1.
    float depthFromBuffer(float stored) const;
};

/// The clip planes are set to hold `scene` with room to spare for what effects push out.
View makeView(const Camera& camera, const Bounds& scene, const glm::ivec2& size);
/// The camera may have keys.
View makeView(const Camera& camera, const Stage& stage, double seconds, const glm::ivec2& size);

/// An axis that is far from parallel to this unit direction.
inline glm::vec3 upAcross(const glm::vec3& direction) {
    return std::abs(direction.y) > 0.99F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
}
/// Right, up and forward as columns. Also sound for a camera that looks straight down, or at its own position.
glm::dmat3 cameraAxes(const Camera& camera);
double halfFovTangent(const Camera& camera);
/// Turned about the target: to the right around the vertical, and upward, stopping short of the poles.
Camera orbited(Camera camera, double rightDegrees, double upDegrees);

} // namespace limn
