#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

// A matrix from a position, a rotation and a scale, and back.
namespace limn {

/// Scales, turns in degrees about the fixed x, y and z axes in that order, then moves.
glm::dmat4 placementMatrix(const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec3& scale);
/// The inverse, as near as a matrix with shear allows.
void splitPlacement(const glm::dmat4& matrix, glm::dvec3& position, glm::dvec3& rotation, glm::dvec3& scale);

/// The same rotation, in the angles that lie nearest to others.
glm::dvec3 anglesNear(const glm::dvec3& degrees, const glm::dvec3& others);

/// A node's matrix in the parts that clips animate.
struct NodePlacement {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    glm::mat4 matrix() const;
};

/// Shear is lost, and a mirror is put on x.
NodePlacement splitMatrix(const glm::mat4& matrix);

inline bool isMirrored(const glm::mat4& matrix) {
    return glm::determinant(glm::dmat3(matrix)) < 0;
}

} // namespace limn
