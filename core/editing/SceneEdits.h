#pragma once

#include "core/project/Project.h"
#include "core/scene/Pose.h"

// Edits of the object tree. `scene` is the project's before the edit. Node paths in the selection, in targets and in
// assignments follow what is renamed or moved.

namespace limn {

/// The objects that the selected nodes belong to, without those below another of them. As indices of seeds.
std::vector<int> selectedObjects(const Project& project, const Scene& scene);

/// At the top level, under a free name, and selected.
void addObject(Project& project, const Scene& scene, SceneObject object);
/// Each copy stands `shift` from its original, in the world.
void duplicateSelection(Project& project, const Scene& scene, const Pose& pose, const glm::dvec3& shift);
/// A selected part of a model cannot leave it, and is hidden instead.
void deleteSelection(Project& project, const Scene& scene);
void renameObject(Project& project, const Scene& scene, int object, const QString& name);
/// Moves the selected objects under another, or to the top for -1. They stay where they are in the world.
void reparentSelection(Project& project, const Scene& scene, const Pose& pose, int parent);
void groupSelection(Project& project, const Scene& scene, const Pose& pose);

/// Adds a node to a list in which a path stands for all below it, or takes it out. To take it out from under a
/// listed node, that one gives way to its other children.
void setListed(QStringList& paths, const Scene& scene, int node, bool listed);
/// The same for many nodes, in one walk of the scene.
void setAllListed(QStringList& paths, const Scene& scene, const std::vector<int>& nodes, bool listed);
/// Hides all but the selection.
void isolateSelection(Project& project, const Scene& scene);

} // namespace limn
