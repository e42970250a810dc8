#include "core/frame/View.h"

#include "core/project/CameraKeys.h"
#include "core/stage/Animation.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {

double halfFovTangent(const Camera& camera) {
    return std::tan(glm::radians(camera.fov > 0 && camera.fov < 180 ? camera.fov : Camera().fov) / 2);
}

glm::mat4 View::crop(const Region& part) const {
    const glm::vec2 scale = glm::vec2(size) / glm::vec2(part.size);
    const glm::vec2 shift = glm::vec2(size - 2 * part.origin - part.size) / glm::vec2(part.size);
    return glm::scale(glm::translate(glm::mat4(1), glm::vec3(shift, 0)), glm::vec3(scale, 1));
}

std::optional<glm::vec2> View::toPixel(const glm::vec3& world) const {
    const float span = pixelSizeAt(world);
    if (!(span > 0))
        return std::nullopt;
    return glm::vec2(size) / 2.0F + glm::vec2(glm::dot(world - eye, right), glm::dot(world - eye, up)) / span;
}

Ray View::rayThrough(const glm::vec2& pixel) const {
    const glm::vec2 offset = (pixel - glm::vec2(size) / 2.0F) * pixelSpan;
    const glm::vec3 across = right * offset.x + up * offset.y;
    return orthographic ? Ray{eye + across, forward} : Ray{eye, forward + across};
}

float View::depthFromBuffer(float stored) const {
    return orthographic ? glm::mix(nearPlane, farPlane, stored) : 1 / glm::mix(1 / nearPlane, 1 / farPlane, stored);
}

glm::dmat3 cameraAxes(const Camera& camera) {
    const glm::dvec3 ahead = camera.target - camera.position;
    const glm::dvec3 forward = glm::length(ahead) > 0 ? glm::normalize(ahead) : glm::dvec3(0, 0, -1);
    const glm::dvec3 across = glm::cross(forward, {0, 1, 0});
    const glm::dvec3 right = glm::length(across) > 1e-9 ? glm::normalize(across) : glm::dvec3(1, 0, 0);
    return {right, glm::cross(right, forward), forward};
}

View makeView(const Camera& camera, const Bounds& scene, const glm::ivec2& size) {
    const glm::dmat3 axes = cameraAxes(camera);
    View view{.size = size,
              .region = {{0, 0}, size},
              .orthographic = camera.orthographic,
              .eye = camera.position,
              .right = axes[0],
              .up = axes[1],
              .forward = axes[2],
              .origin = camera.position};
    view.worldToEye = glm::lookAt(camera.position, camera.position + axes[2], axes[1]);

    const float distance = std::max(float(glm::distance(camera.position, camera.target)), 1e-6F);
    const float middle = scene.empty() ? distance : view.depthOf(scene.center());
    const float radius = std::max(scene.radius(), 1e-3F * distance);
    const float spare = 3 * radius + distance;
    const float halfHeight =
        float(camera.orthographic ? (camera.height > 0 ? camera.height : 1) / 2 : halfFovTangent(camera));
    const float halfWidth = halfHeight * float(size.x) / float(size.y);
    view.targetDistance = distance;
    view.pixelSpan = 2 * halfHeight / float(size.y);
    view.farPlane = std::max(middle, distance) + spare;
    if (camera.orthographic) {
        view.nearPlane = std::min(middle, distance) - spare;
        view.projection = glm::ortho(-halfWidth, halfWidth, -halfHeight, halfHeight, view.nearPlane, view.farPlane);
    } else {
        const float near = view.nearPlane = glm::clamp((middle - radius) / 2, distance / 200, distance / 10);
        view.projection = glm::frustum(-halfWidth * near, halfWidth * near, -halfHeight * near, halfHeight * near, near,
                                       view.farPlane);
    }
    return view;
}

View makeView(const Camera& camera, const Stage& stage, double seconds, const glm::ivec2& size) {
    return makeView(cameraAt(camera, seconds), stage.bounds(*stage.poseAt(seconds)), size);
}

Camera orbited(Camera camera, double rightDegrees, double upDegrees) {
    const double highest = glm::radians(89.99);
    const glm::dmat3 axes = cameraAxes(camera);
    const double azimuth = std::atan2(-axes[0].z, axes[0].x) + glm::radians(rightDegrees);
    const double elevation =
        glm::clamp(std::asin(glm::clamp(-axes[2].y, -1.0, 1.0)) + glm::radians(upDegrees), -highest, highest);
    const glm::dvec3 back(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                          std::cos(azimuth) * std::cos(elevation));
    camera.position = camera.target + back * glm::distance(camera.position, camera.target);
    return camera;
}

} // namespace limn
