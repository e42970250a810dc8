#pragma once

#include "core/stage/Animation.h"
#include "core/stage/LookBuilder.h"
#include "core/stage/Stage.h"

// Each adds what plays the keys of an entry that is staged at that index, and reports wrong ones to the stage.

namespace limn {

void addObjectKeys(Animation& animation, Stage& stage, const SceneObject& object, size_t index);
void addPartKeys(Animation& animation, Stage& stage, const PartEntry& part, size_t index);
void addMaterialKeys(Animation& animation, ValueCurves curves, size_t index);
void addEffectKeys(Animation& animation, Stage& stage, const EffectEntry& entry, ValueCurves curves, size_t index);
/// Of the cameras, the light and the background.
void addSurroundingKeys(Animation& animation, Stage& stage, const Project& project, LookBuilder& looks);

} // namespace limn
