#pragma once

#include "core/scene/Pose.h"

namespace limn {

/// What an FBX node has beyond its position, rotation and scale. Angles are in degrees.
struct FbxPivots {
    glm::dvec3 rotationOffset{0};
    glm::dvec3 rotationPivot{0};
    glm::dvec3 preRotation{0};
    glm::dvec3 postRotation{0};
    glm::dvec3 scalingOffset{0};
    glm::dvec3 scalingPivot{0};
    glm::dvec3 geometricTranslation{0};
    glm::dvec3 geometricRotation{0};
    glm::dvec3 geometricScaling{1};
    glm::dvec3 restScale{1}; ///< For its signs, which Assimp's matrices and keys do not keep.

    bool operator==(const FbxPivots&) const = default;

    /// With every length multiplied.
    FbxPivots scaled(double factor) const;
    /// Takes the node's own mesh into its space. Its children do not follow this.
    glm::mat4 geometry() const;
    /// The node's matrix, from the one that it would have without pivots.
    glm::mat4 restTransform(const glm::mat4& plain) const;
    /// The same for keys, which stand at the same times in all three tracks.
    void applyTo(Track& position, Track& rotation, Track& scale) const;
};

} // namespace limn
