#include "core/editing/SceneEdits.h"

#include "core/editing/Moving.h"
#include "core/editing/ObjectTree.h"
#include "core/project/KeyOwners.h"
#include "core/project/Materials.h"

#include <algorithm>
#include <set>

namespace limn {
namespace {

glm::dmat4 worldOf(const Pose& pose, int object) {
    return object < 0 ? glm::dmat4(1) : pose.objectToWorld[object];
}

/// Takes the object's placement, and each of its keys, from one parent's space into another's.
void changeSpace(SceneObject& object, const glm::dmat4& change) {
    const SceneObject rest{.position = object.position, .rotation = object.rotation, .scale = object.scale};
    const KeyOwner owner = keyOwnerOf(object);
    const bool onlyShifts = glm::dmat3(change) == glm::dmat3(1);
    for (size_t index = 0; index < owner.fields.size(); ++index) {
        if (onlyShifts && owner.fields[index].place != &object.position)
            continue;
        const auto changed = [&](const QJsonValue& value) {
            SceneObject moved = rest;
            const KeyOwner own = keyOwnerOf(moved);
            if (!own.fields[index].set(value).isEmpty())
                return value;
            const glm::dvec3 turns = moved.rotation;
            splitPlacement(change * placementMatrix(moved.position, moved.rotation, moved.scale), moved.position,
                           moved.rotation, moved.scale);
            if (!object.keys.isEmpty())
                moved.rotation = anglesNear(moved.rotation, turns);
            return own.fields[index].get();
        };
        owner.write(owner.fields[index], withEachValue(owner.written(owner.fields[index]), changed));
    }
}

/// `change` takes the old parent's space to the new one's.
void moveUnder(ObjectTree& tree, int object, int parent, const glm::dmat4& change, Moves& moves) {
    if (isFiniteMatrix(change))
        changeSpace(tree.object(object), change);
    tree.place(object, parent);
    moves[tree.nodeOf(object).path] = tree.pathOf(object);
}

/// For each node, whether it or one below it is in a group.
std::vector<bool> withThoseAbove(const Scene& scene, const std::vector<int>& groups) {
    std::vector<bool> marked(groups.begin(), groups.end());
    for (size_t node = marked.size(); node-- > 0;)
        if (marked[node] && scene.nodes[node].parent >= 0)
            marked[scene.nodes[node].parent] = true;
    return marked;
}

void addToList(QStringList& paths, const Scene& scene, const QStringList& added) {
    const std::vector<int> replaced = scene.groups(added);
    const std::vector<int> listed = scene.groups(paths + added);
    paths.removeIf([&](const QString& path) { return scene.find(path) >= 0 && replaced[scene.find(path)] != 0; });
    for (const QString& path : added)
        if (const int parent = scene.nodes[scene.find(path)].parent; parent < 0 || listed[parent] == 0)
            paths << path;
}

void takeFromList(QStringList& paths, const Scene& scene, const QStringList& taken) {
    const std::vector<bool> leaves = withThoseAbove(scene, scene.groups(taken));
    const std::vector<int> listed = scene.groups(paths);
    paths.removeIf([&](const QString& path) { return scene.find(path) >= 0 && leaves[scene.find(path)]; });
    for (size_t node = 0; node < leaves.size(); ++node)
        if (const int parent = scene.nodes[node].parent;
            parent >= 0 && listed[parent] != 0 && leaves[parent] && !leaves[node])
            paths << scene.nodes[node].path;
}

} // namespace

std::vector<int> selectedObjects(const Project& project, const Scene& scene) {
    std::set<int> owners;
    for (const QString& path : project.selection)
        if (const int node = scene.find(path); node >= 0)
            owners.insert(scene.nodes[node].object);
    std::vector<int> objects;
    for (const int object : owners)
        if (objects.empty() || scene.objectNodes[object] >= scene.nodes[scene.objectNodes[objects.back()]].end)
            objects.push_back(object);
    return objects;
}

void addObject(Project& project, const Scene& scene, SceneObject object) {
    UniqueNames names;
    for (const SceneNode& node : scene.nodes)
        if (node.parent < 0)
            names.take(node.name);
    for (const SceneObject& other : project.objects) // which has more than the scene when several are added at once
        if (scene.find(other.name) < 0)
            names.take(other.name);
    object.name = names.take(nodeName(object.name, "Object"));
    project.selection = QStringList{object.name};
    project.objects.push_back(std::move(object));
}

void duplicateSelection(Project& project, const Scene& scene, const Pose& pose, const glm::dvec3& shift) {
    const std::vector<int> objects = selectedObjects(project, scene);
    if (objects.empty())
        return;
    std::vector<SceneObject> copies;
    const std::vector<const SceneObject*> originals = objectsInOrder(std::as_const(project));
    for (const int object : objects) {
        const glm::dvec3 inParent = glm::inverse(glm::dmat3(worldOf(pose, scene.seeds[object].parent))) * shift;
        const glm::dmat4 change = placementMatrix(inParent, {}, glm::dvec3(1));
        copies.push_back(*originals[object]);
        if (isFiniteMatrix(change) && shift != glm::dvec3(0))
            changeSpace(copies.back(), change);
    }
    ObjectTree tree(project, scene);
    Moves moves;
    QStringList selection;
    for (size_t index = 0; index < objects.size(); ++index) {
        const int copy = tree.add(copies[index]);
        tree.place(copy, scene.seeds[objects[index]].parent);
        selection << (moves[tree.nodeOf(objects[index]).path] = tree.pathOf(copy));
    }
    tree.store();
    followMoves(project, moves, true);
    project.selection = selection;
}

void deleteSelection(Project& project, const Scene& scene) {
    Moves gone;
    std::vector<int> parts;
    for (const QString& path : std::exchange(project.selection, {}))
        if (const int node = scene.find(path); node >= 0 && scene.isObject(node))
            gone[path] = {};
        else if (node >= 0)
            parts.push_back(node);
    setAllListed(project.hidden, scene, parts, true);
    if (gone.isEmpty())
        return;
    ObjectTree tree(project, scene);
    for (const QString& path : gone.keys())
        tree.place(scene.nodes[scene.find(path)].object, ObjectTree::nowhere);
    tree.store();
    followMoves(project, gone);
}

void renameObject(Project& project, const Scene& scene, int object, const QString& name) {
    if (name.trimmed().isEmpty() || name.trimmed() == scene.nodes[scene.objectNodes[object]].name)
        return;
    ObjectTree tree(project, scene);
    tree.object(object).name = name.trimmed();
    tree.place(object, scene.seeds[object].parent);
    tree.store();
    followMoves(project, {{tree.nodeOf(object).path, tree.pathOf(object)}});
}

void reparentSelection(Project& project, const Scene& scene, const Pose& pose, int parent) {
    std::vector<int> objects = selectedObjects(project, scene);
    const int parentNode = parent < 0 ? -1 : scene.objectNodes[parent];
    std::erase_if(objects, [&](int object) { return scene.seeds[object].parent == parent; });
    if (objects.empty() || std::ranges::any_of(objects, [&](int object) {
            return parentNode >= scene.objectNodes[object] && parentNode < scene.nodes[scene.objectNodes[object]].end;
        }))
        return;
    ObjectTree tree(project, scene);
    Moves moves;
    for (const int object : objects)
        moveUnder(tree, object, parent, glm::inverse(worldOf(pose, parent)) * worldOf(pose, scene.seeds[object].parent),
                  moves);
    tree.store();
    followMoves(project, moves);
}

void groupSelection(Project& project, const Scene& scene, const Pose& pose) {
    const std::vector<int> objects = selectedObjects(project, scene);
    if (objects.empty())
        return;
    const int parent = scene.seeds[objects[0]].parent;
    const glm::dmat4 toParent = glm::inverse(worldOf(pose, parent));
    glm::dvec3 middle(0);
    for (const int object : objects)
        middle += glm::dvec3(toParent * worldOf(pose, object)[3]) / double(objects.size());
    middle = isFiniteMatrix(toParent) ? glm::round(middle * 1e3) / 1e3 : glm::dvec3(0);
    ObjectTree tree(project, scene);
    const int group = tree.add({.name = tr("Group"), .position = middle});
    tree.place(group, parent);
    Moves moves;
    for (const int object : objects)
        moveUnder(tree, object, group,
                  placementMatrix(-middle, {}, glm::dvec3(1)) * toParent * worldOf(pose, scene.seeds[object].parent),
                  moves);
    tree.store();
    followMoves(project, moves);
    project.selection = QStringList{tree.pathOf(group)};
}

void setListed(QStringList& paths, const Scene& scene, int node, bool listed) {
    setAllListed(paths, scene, {node}, listed);
}

void setAllListed(QStringList& paths, const Scene& scene, const std::vector<int>& nodes, bool listed) {
    QStringList named;
    for (const int node : nodes)
        named << scene.nodes[node].path;
    (listed ? addToList : takeFromList)(paths, scene, named);
    paths.removeDuplicates();
}

void isolateSelection(Project& project, const Scene& scene) {
    const std::vector<bool> kept = withThoseAbove(scene, scene.groups(project.selection));
    if (std::ranges::find(kept, true) == kept.end())
        return;
    project.hidden.removeIf([&](const QString& path) { return scene.find(path) >= 0; });
    for (int node = 0; node < int(kept.size());) {
        const bool hides = !kept[node] && !scene.nodes[node].isInstance();
        if (hides)
            project.hidden << scene.nodes[node].path;
        node = hides ? scene.nodes[node].end : node + 1;
    }
}

} // namespace limn
