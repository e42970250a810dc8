#pragma once

#include "core/editing/Workspace.h"
#include "core/project/Materials.h"

namespace limn {

/// The selected nodes that have a model, without those below another.
MaterialSites selectedSites(const Project& project, const Scene& scene);
/// The slot of the node that shows at `place`, seen along `direction`. The whole node if it has one slot, or if its
/// mesh is bent too far from its stored shape to tell.
MaterialSite siteAt(const Scene& scene, const Pose& pose, int node, const glm::vec3& place, const glm::vec3& direction);

/// An image or a folder.
bool mayHoldMaps(const QString& path);
/// Puts the images among the paths, and in the folders among them, into the slots that their names call for, as one
/// edit. They go on the node's object, or on the selection if that holds the node or the node is -1.
/// Returns what became of them, for the user.
QString dropMaps(Workspace& workspace, const QStringList& paths, int node);

/// Adds and selects a ball, for a material that has nothing else to go on.
void addBall(Workspace& workspace);

} // namespace limn
