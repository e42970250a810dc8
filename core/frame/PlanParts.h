#pragma once

#include "core/frame/FramePlan.h"

// What every plan that draws meshes is made of.

namespace limn {

/// The members of `limn`, for the plan's view, light and time.
std::vector<NamedValue> frameValues(const FramePlan& plan);
/// One of the scene's parts, in the plan's pose.
Instance instanceOf(const FramePlan& plan, int part);
/// What its vertices hold.
Features featuresOf(const Mesh& mesh);

} // namespace limn
