#include "core/scene/Transform.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtx/euler_angles.hpp>

namespace limn {
namespace {

glm::dvec3 scaleOf(const glm::dmat3& axes) {
    return {glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1 : 1), glm::length(axes[1]), glm::length(axes[2])};
}

/// A flattened axis is rebuilt from the other two, where they allow.
glm::dmat3 withoutScale(glm::dmat3 axes, const glm::dvec3& scale) {
    for (int i = 0; i < 3; ++i)
        axes[i] = scale[i] != 0 ? axes[i] / scale[i] : glm::dmat3(1)[i];
    for (int i = 0; i < 3; ++i)
        if (scale[i] == 0 && scale[(i + 1) % 3] != 0 && scale[(i + 2) % 3] != 0)
            axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    return axes;
}

} // namespace

glm::mat4 NodePlacement::matrix() const {
    return glm::scale(glm::translate(glm::mat4(1), position) * glm::mat4_cast(rotation), scale);
}

NodePlacement splitMatrix(const glm::mat4& matrix) {
    const glm::dvec3 scale = scaleOf(glm::dmat3(matrix));
    return {matrix[3], glm::normalize(glm::quat_cast(glm::mat3(withoutScale(glm::dmat3(matrix), scale)))), scale};
}

glm::dmat4 placementMatrix(const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec3& scale) {
    const glm::dvec3 angles = glm::radians(rotation);
    return glm::scale(glm::translate(glm::dmat4(1), position) * glm::eulerAngleZYX(angles.z, angles.y, angles.x),
                      scale);
}

glm::dvec3 anglesNear(const glm::dvec3& degrees, const glm::dvec3& others) {
    const auto unwound = [&](const glm::dvec3& angles) {
        return glm::round((angles + 360.0 * glm::round((others - angles) / 360.0)) * 1e4) / 1e4 + 0.0;
    };
    const glm::dvec3 plain = unwound(degrees);
    const glm::dvec3 flipped = unwound({degrees.x + 180, 180 - degrees.y, degrees.z + 180});
    return glm::distance(plain, others) <= glm::distance(flipped, others) ? plain : flipped;
}

void splitPlacement(const glm::dmat4& matrix, glm::dvec3& position, glm::dvec3& rotation, glm::dvec3& scale) {
    scale = scaleOf(glm::dmat3(matrix));
    glm::extractEulerAngleZYX(glm::dmat4(withoutScale(glm::dmat3(matrix), scale)), rotation.z, rotation.y, rotation.x);
    // Rounded, so that files show 90 and not 89.99999999999999.
    const auto tidy = [](const glm::dvec3& value, double steps) { return glm::round(value * steps) / steps + 0.0; };
    position = tidy(matrix[3], 1e6);
    rotation = tidy(glm::degrees(rotation), 1e4);
    scale = tidy(scale, 1e6);
}

} // namespace limn
