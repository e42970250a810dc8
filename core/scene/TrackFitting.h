#pragma once

#include "core/scene/Model.h"

#include <glm/gtc/quaternion.hpp>

#include <functional>

namespace limn {

/// The numbers of one key at any time, as a Track holds them.
using TrackSource = std::function<std::vector<double>(double seconds)>;

/// A track from 0 to `length` seconds that plays as the source does, with few keys: step or linear ones if those
/// do, and else a spline. The source may jump or bend sharply only at `times`, which need no order. A source that does
/// not change gets one key.
Track fitTrack(int node, Track::Property property, const TrackSource& source, std::vector<double> times, double length);

inline std::vector<double> trackValue(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline std::vector<double> trackValue(const glm::dquat& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

} // namespace limn
