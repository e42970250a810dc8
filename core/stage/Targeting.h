#pragma once

#include "core/stage/Stage.h"

// Targets are nodes, and ids tell nodes apart. Where targets name materials, the ids get a fraction for those.

namespace limn {

/// Finds the surfaces of the materials that the project's targets and selection name.
void findNamedMaterials(Stage& stage, const Project& project);
/// The nodes and materials that the targets stand for at present.
QStringList targetPaths(const Targets& targets, const Project& project, const Scene& scene);

/// Sets the effect's groups.
void aimEffect(StagedEffect& effect, const Stage& stage, const QStringList& targets, const QStringList& exclude = {});

} // namespace limn
