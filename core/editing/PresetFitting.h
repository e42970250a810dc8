#pragma once

#include "core/project/Materials.h"
#include "core/stage/Stage.h"

namespace limn {

/// Reports what is wrong with a preset's `fit`.
void checkFit(const Preset& preset, Diagnostics& diagnostics);

/// The preset with the lengths, heights and points that its `fit` lists taken from the subject that it was made for
/// to those nodes, or with none to everything. A preset without a `fit` stays as it is.
Preset fitPreset(Preset preset, const Stage& stage, const QStringList& nodes, Assets& assets);
Preset fitPreset(Preset preset, const Stage& stage, const MaterialSites& sites, Assets& assets);

} // namespace limn
