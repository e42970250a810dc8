#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// Numbers the groups anew, from the largest surface to the smallest. Where two separate targets touch, the line is
/// that of the higher group, which should be the box and not the floor.
void numberFromLargest(StagedEffect& effect, const Stage& stage, const Pose& pose);

} // namespace limn
