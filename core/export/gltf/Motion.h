#pragma once

#include "core/export/ExportSource.h"
#include "core/export/Rig.h"

namespace limn {

/// Gives a model whose nodes are the rig's after its root, then the cameras, their first pose and their clips: the
/// project's timeline, sampled at its frames, and then each object's own.
void addMotion(Model& model, const ExportSource& source, const Rig& rig, const std::vector<Camera>& cameras);

} // namespace limn
