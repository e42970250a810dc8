#pragma once

#include "core/project/Project.h"
#include "core/scene/Scene.h"

// A snapshot is a look: the stack, the materials, the light and the background. Objects and cameras are no part of it.

namespace limn {

/// In place of any of that name.
void keepSnapshot(Project& project, const Scene& scene, const QString& name);
/// Gives the project the snapshot's look. Objects that came after the snapshot keep their materials.
void takeLook(Project& project, const Scene& scene, const Snapshot& snapshot);
/// The same, but a look that no snapshot holds is first kept as one. Returns the name that it got, if any.
QString swapInSnapshot(Project& project, const Scene& scene, size_t index);
/// The one that holds the project's present look, or -1.
int presentSnapshot(const Project& project, const Scene& scene);
QString freeSnapshotName(const Project& project, const QString& wanted);

} // namespace limn
