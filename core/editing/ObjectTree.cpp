#include "core/editing/ObjectTree.h"

#include "core/project/Materials.h"

namespace limn {
namespace {

std::optional<QString> movedPath(const QString& path, const Moves& moves) {
    for (qsizetype length = path.size(); length > 0; length = path.lastIndexOf('/', length - 1))
        if (const auto found = moves.find(path.left(length)); found != moves.end())
            return found->isEmpty() ? QString() : *found + path.mid(length);
    return std::nullopt;
}

} // namespace

ObjectTree::ObjectTree(Project& project, const Scene& scene) : m_project(project), m_scene(scene) {
    const std::vector<SceneObject*> objects = objectsInOrder(project);
    m_items.resize(objects.size());
    for (size_t index = objects.size(); index-- > 0;) {
        objects[index]->children.clear();
        // A repeated name is numbered by its place, which the edit may change.
        objects[index]->name = nodeOf(int(index)).name;
        m_items[index] = {*objects[index], scene.seeds[index].parent};
        m_firstChildren.emplace(scene.seeds[index].parent, int(index));
    }
}

QString ObjectTree::pathOf(int index) const {
    const Item& item = m_items[index];
    return item.parent == top ? item.object.name : pathOf(item.parent) + '/' + item.object.name;
}

int ObjectTree::add(const SceneObject& object) {
    m_items.push_back({object, nowhere});
    return int(m_items.size()) - 1;
}

void ObjectTree::place(int index, int parent) {
    m_items[index].parent = nowhere;
    if (parent == nowhere)
        return;
    const auto [names, isNew] = m_names.try_emplace(parent);
    if (isNew)
        collectNames(parent, names->second);
    object(index).name = names->second.take(nodeName(object(index).name, "Object"));
    m_items[index].parent = parent;
}

void ObjectTree::store() {
    std::multimap<int, int> children;
    for (int index = 0; index < int(m_items.size()); ++index)
        children.emplace(m_items[index].parent, index);
    m_project.objects = below(top, children);
}

void ObjectTree::collectNames(int parent, UniqueNames& names) const {
    if (parent >= 0 && parent < int(m_scene.seeds.size()) && m_scene.seeds[parent].model)
        for (const ModelNode& node : m_scene.seeds[parent].model->nodes)
            if (node.parent == 0)
                names.take(node.name);
    for (auto [child, end] = m_firstChildren.equal_range(parent); child != end; ++child)
        if (const Item& item = m_items[child->second]; item.parent == parent)
            names.take(item.object.name);
}

std::vector<SceneObject> ObjectTree::below(int parent, const std::multimap<int, int>& children) const {
    std::vector<SceneObject> objects;
    for (auto [child, end] = children.equal_range(parent); child != end; ++child) {
        objects.push_back(m_items[child->second].object);
        std::ranges::move(below(child->second, children), std::back_inserter(objects.back().children));
    }
    return objects;
}

void followMoves(Project& project, const Moves& moves, bool copy) {
    const auto follow = [&](QStringList& paths) {
        QStringList followed = copy ? paths : QStringList();
        for (const QString& path : paths)
            if (const QString moved = movedPath(path, moves).value_or(copy ? QString() : path); !moved.isEmpty())
                followed << moved;
        paths = followed;
    };
    const auto followEntries = [&](auto& entries) {
        auto followed = copy ? entries : std::remove_cvref_t<decltype(entries)>();
        for (auto entry : entries) {
            const auto moved = movedPath(entry.node, moves);
            entry.node = moved.value_or(entry.node);
            if (moved ? !moved->isEmpty() : !copy)
                followed.push_back(entry);
        }
        entries = followed;
    };
    const auto followLook = [&](auto& look) {
        for (EffectEntry& entry : look.effects) {
            follow(entry.targets.paths);
            follow(entry.exclude);
        }
        followEntries(look.assignments);
    };
    follow(project.selection);
    follow(project.hidden);
    followEntries(project.parts);
    followLook(project);
    for (Snapshot& snapshot : project.snapshots) {
        follow(snapshot.objects);
        followLook(snapshot);
    }
}

} // namespace limn
