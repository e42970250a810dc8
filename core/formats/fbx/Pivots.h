#pragma once

#include "core/formats/fbx/Document.h"

#include <glm/gtc/quaternion.hpp>

#include <array>

namespace limn::fbx {

/// The order in which a node turns about its three fixed axes. Angles are in degrees.
class RotationOrder {
public:
    RotationOrder() = default;
    explicit RotationOrder(const Object& node);

    glm::dquat rotationOf(const glm::dvec3& angles) const;
    glm::dvec3 anglesOf(const glm::dquat& turn) const;

private:
    std::array<int, 3> m_axes{0, 1, 2};
};

/// What a node has beyond its translation, rotation and scaling. FBX defines its matrix as
///     T * Roffset * Rpivot * Rpre * R * inverse(Rpost) * inverse(Rpivot) * Soffset * Spivot * S * inverse(Spivot)
/// which is again one position, one rotation and one scale. Lengths are in the file's unit.
class Pivots {
public:
    explicit Pivots(const Object& node);

    glm::dquat rotation(const glm::dvec3& angles) const;
    /// `turn` is what `rotation` gives.
    glm::dvec3 position(const glm::dvec3& translation, const glm::dquat& turn, const glm::dvec3& scale) const;
    /// Whether turning or scaling it moves its origin.
    bool swings() const { return m_lever != glm::dvec3(0) || m_scalingPivot != glm::dvec3(0); }

private:
    RotationOrder m_order;
    glm::dquat m_preRotation{1, 0, 0, 0}, m_inversePostRotation{1, 0, 0, 0};
    glm::dvec3 m_hinge{0}; ///< What it turns about, from its translation.
    glm::dvec3 m_lever{0}; ///< From there to its origin, while it is neither turned nor scaled.
    glm::dvec3 m_scalingPivot{0};
};

/// Takes the node's own mesh into its space, in meters. Its children do not follow this.
glm::mat4 geometricTransform(const Object& node, double metersPerUnit);

} // namespace limn::fbx
