#pragma once

#include "core/stage/StageKeys.h"

namespace limn {

/// Stages the lamps of the objects, of which there is one for each seed, and those of their models.
void addLamps(Animation& animation, Stage& stage, const std::vector<const SceneObject*>& objects);

/// Of a file, or of a built-in panorama. Null for an empty name, or after a problem.
std::shared_ptr<const Panorama> panoramaNamed(const QString& name, Assets& assets, LookBuilder& looks);

} // namespace limn
