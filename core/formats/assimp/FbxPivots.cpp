#include "core/formats/assimp/FbxPivots.h"

#include <glm/gtc/type_ptr.hpp>

// FBX defines a node's matrix as
//     T * Roffset * Rpivot * Rpre * R * inverse(Rpost) * inverse(Rpivot) * Soffset * Spivot * S * inverse(Spivot)
// which is again one position, one rotation and one scale.

namespace limn {
namespace {

glm::quat turnOf(const glm::dvec3& degrees) {
    return glm::quat_cast(glm::mat3(placementMatrix(glm::dvec3(0), degrees, glm::dvec3(1))));
}

/// The same matrix with the scale's signs as they are at rest, if it mirrors as that does.
NodePlacement withRestSigns(NodePlacement parts, const glm::dvec3& restScale) {
    glm::vec3 flips;
    for (int axis = 0; axis < 3; ++axis)
        flips[axis] = (parts.scale[axis] < 0) == (restScale[axis] < 0) ? 1 : -1;
    if (flips.x * flips.y * flips.z > 0) {
        parts.scale *= flips;
        parts.rotation *= glm::quat_cast(glm::mat3(flips.x, 0, 0, 0, flips.y, 0, 0, 0, flips.z));
    }
    return parts;
}

NodePlacement pivoted(const FbxPivots& pivots, const NodePlacement& plain) {
    const glm::quat rotation = turnOf(pivots.preRotation) * plain.rotation * glm::inverse(turnOf(pivots.postRotation));
    const glm::vec3 lever =
        pivots.scalingOffset + pivots.scalingPivot * (1.0 - glm::dvec3(plain.scale)) - pivots.rotationPivot;
    return {plain.position + glm::vec3(pivots.rotationOffset + pivots.rotationPivot) + rotation * lever, rotation,
            plain.scale};
}

/// A node that turns about a pivot moves on an arc, which is cut into this many straight steps.
int stepsBetween(const NodePlacement& from, const NodePlacement& to) {
    constexpr float widestStep = glm::radians(1.5F);
    const float angle = 2 * std::acos(std::min(1.0F, std::abs(glm::dot(from.rotation, to.rotation))));
    return std::max(1, int(std::ceil(angle / widestStep)));
}

NodePlacement between(const NodePlacement& from, const NodePlacement& to, float share) {
    return {glm::mix(from.position, to.position, share), glm::slerp(from.rotation, to.rotation, share),
            glm::mix(from.scale, to.scale, share)};
}

void addKey(Track& track, float seconds, std::initializer_list<float> values) {
    track.seconds.push_back(seconds);
    track.values.insert(track.values.end(), values);
}

} // namespace

FbxPivots FbxPivots::scaled(double factor) const {
    FbxPivots pivots = *this;
    for (glm::dvec3* length : {&pivots.rotationOffset, &pivots.rotationPivot, &pivots.scalingOffset,
                               &pivots.scalingPivot, &pivots.geometricTranslation})
        *length *= factor;
    return pivots;
}

glm::mat4 FbxPivots::geometry() const {
    return placementMatrix(geometricTranslation, geometricRotation, geometricScaling);
}

glm::mat4 FbxPivots::restTransform(const glm::mat4& plain) const {
    return pivoted(*this, withRestSigns(splitMatrix(plain), restScale)).matrix();
}

void FbxPivots::applyTo(Track& position, Track& rotation, Track& scale) const {
    const std::vector<float> times = position.seconds;
    if (rotation.seconds != times || scale.seconds != times)
        return;
    std::vector<NodePlacement> keys;
    for (size_t key = 0; key < times.size(); ++key) {
        const float* const xyzw = &rotation.values[4 * key];
        keys.push_back(withRestSigns({glm::make_vec3(&position.values[3 * key]),
                                      {xyzw[3], xyzw[0], xyzw[1], xyzw[2]},
                                      glm::make_vec3(&scale.values[3 * key])},
                                     restScale));
    }
    for (Track* track : {&position, &rotation, &scale})
        *track = {track->node, track->property};
    const bool swings =
        rotationPivot != glm::dvec3(0) || scalingPivot != glm::dvec3(0) || scalingOffset != glm::dvec3(0);
    for (size_t key = 0; key < keys.size(); ++key) {
        const NodePlacement at = pivoted(*this, keys[key]);
        addKey(position, times[key], {at.position.x, at.position.y, at.position.z});
        addKey(rotation, times[key], {at.rotation.x, at.rotation.y, at.rotation.z, at.rotation.w});
        addKey(scale, times[key], {at.scale.x, at.scale.y, at.scale.z});
        const int steps = swings && key + 1 < keys.size() ? stepsBetween(keys[key], keys[key + 1]) : 1;
        for (int step = 1; step < steps; ++step) {
            const float share = float(step) / float(steps);
            const glm::vec3 place = pivoted(*this, between(keys[key], keys[key + 1], share)).position;
            addKey(position, glm::mix(times[key], times[key + 1], share), {place.x, place.y, place.z});
        }
    }
}

} // namespace limn
