#pragma once

#include "core/stage/StageKeys.h"

namespace limn {

/// Stages the lamps of the objects, of which there is one for each seed, and those of their models.
void addLamps(Animation& animation, Stage& stage, const std::vector<const SceneObject*>& objects);

} // namespace limn
