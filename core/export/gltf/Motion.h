#pragma once

#include "core/export/ExportSource.h"
#include "core/export/Rig.h"

namespace limn {

/// Gives a model whose nodes are the rig's after its root, then the cameras, their first pose and their clips: the
/// project's timeline, in which each track has keys of its own, and then each object's clips.
void addMotion(Model& model, const ExportSource& source, const Rig& rig, const std::vector<Camera>& cameras);

} // namespace limn
