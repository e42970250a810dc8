#include "core/editing/Snapshots.h"

#include "core/base/Names.h"
#include "core/project/Materials.h"

namespace limn {
namespace {

Snapshot snapshotOf(const Project& project, const Scene& scene, const QString& name) {
    Snapshot snapshot{.name = name,
                      .background = project.background,
                      .backgroundTop = project.backgroundTop,
                      .light = project.light,
                      .materials = project.materials,
                      .effects = project.effects,
                      .keys = project.keys};
    const std::vector<const SceneObject*> objects = objectsInOrder(project);
    for (size_t index = 0; index < objects.size(); ++index) {
        snapshot.objects << scene.nodes[scene.objectNodes[index]].path;
        if (const auto& material = objects[index]->material)
            snapshot.assignments.push_back({.node = snapshot.objects.last(), .material = *material});
    }
    std::ranges::copy(project.assignments, std::back_inserter(snapshot.assignments));
    return snapshot;
}

/// Adds those of the shared materials that the project uses and lacks.
void keepUsedMaterials(Project& project, const std::vector<MaterialEntry>& shared) {
    QSet<QString> lacking;
    for (const SceneObject* object : objectsInOrder(std::as_const(project)))
        lacking << object->material.value_or(MaterialEntry()).use;
    for (const Assignment& assignment : project.assignments)
        lacking << assignment.material.use;
    for (const MaterialEntry& material : project.materials)
        lacking.remove(material.name);
    std::ranges::copy_if(shared, std::back_inserter(project.materials),
                         [&](const MaterialEntry& material) { return lacking.contains(material.name); });
}

} // namespace

void keepSnapshot(Project& project, const Scene& scene, const QString& name) {
    Snapshot snapshot = snapshotOf(project, scene, name);
    if (const auto old = std::ranges::find(project.snapshots, name, &Snapshot::name); old != project.snapshots.end()) {
        snapshot.source = old->source;
        *old = std::move(snapshot);
    } else {
        project.snapshots.push_back(std::move(snapshot));
    }
}

void takeLook(Project& project, const Scene& scene, const Snapshot& snapshot) {
    project.background = snapshot.background;
    project.backgroundTop = snapshot.backgroundTop;
    project.keys = snapshot.keys;
    project.light = snapshot.light;
    project.effects = snapshot.effects;

    const std::vector<SceneObject*> objects = objectsInOrder(project);
    std::vector<bool> covered(objects.size());
    for (const QString& path : snapshot.objects) {
        if (const int node = scene.find(path); node >= 0 && scene.isObject(node)) {
            covered[scene.nodes[node].object] = true;
            objects[scene.nodes[node].object]->material.reset();
        }
    }
    std::vector<Assignment> assignments;
    for (const Assignment& assignment : snapshot.assignments) {
        if (const int node = scene.find(assignment.node); node >= 0 && scene.isObject(node) && !assignment.slot)
            objects[scene.nodes[node].object]->material = assignment.material;
        else
            assignments.push_back(assignment);
    }
    for (const Assignment& assignment : project.assignments) {
        const int node = scene.find(assignment.node);
        if (node < 0 ? std::ranges::count(assignments, assignment) == 0 : !covered[scene.nodes[node].object])
            assignments.push_back(assignment);
    }
    project.assignments = std::move(assignments);
    keepUsedMaterials(project, std::exchange(project.materials, snapshot.materials));
}

int presentSnapshot(const Project& project, const Scene& scene) {
    for (size_t index = 0; index < project.snapshots.size(); ++index) {
        if (project.snapshots[index].effects != project.effects || project.snapshots[index].light != project.light)
            continue;
        Project taken = project;
        takeLook(taken, scene, project.snapshots[index]);
        if (taken == project)
            return int(index);
    }
    return -1;
}

QString swapInSnapshot(Project& project, const Scene& scene, size_t index) {
    QString kept;
    if (presentSnapshot(project, scene) < 0) {
        kept = freeSnapshotName(project, tr("Before %1").arg(project.snapshots[index].name));
        keepSnapshot(project, scene, kept);
    }
    takeLook(project, scene, project.snapshots[index]);
    return kept;
}

QString freeSnapshotName(const Project& project, const QString& wanted) {
    UniqueNames names;
    for (const Snapshot& snapshot : project.snapshots)
        names.take(snapshot.name);
    return names.take(wanted);
}

} // namespace limn
