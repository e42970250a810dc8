#include "core/project/Materials.h"

#include "core/base/Library.h"
#include "core/base/Names.h"

namespace limn {
namespace {

template <class Objects, class Object>
void collect(Objects& objects, std::vector<Object*>& found) {
    for (auto& object : objects) {
        found.push_back(&object);
        collect(object.children, found);
    }
}

template <class AnyProject, class Entry>
Entry* followed(AnyProject& project, Entry* entry) {
    if (!entry || entry->use.isEmpty())
        return entry;
    const auto shared = std::ranges::find(project.materials, entry->use, &MaterialEntry::name);
    return shared == project.materials.end() ? entry : &*shared;
}

MaterialEntry* ownEntry(Project& project, const Scene& scene, int node, int slot) {
    for (Assignment& assignment : project.assignments)
        if (assignment.node == scene.nodes[node].path && assignment.slot.value_or(MaterialChoices::anySlot) == slot)
            return &assignment.material;
    if (slot != MaterialChoices::anySlot || !scene.isObject(node))
        return nullptr;
    auto& material = objectsInOrder(project)[scene.nodes[node].object]->material;
    return material ? &*material : nullptr;
}

MaterialEntry& addEntry(Project& project, const Scene& scene, int node, int slot, const MaterialEntry& material) {
    if (slot == MaterialChoices::anySlot && scene.isObject(node))
        return objectsInOrder(project)[scene.nodes[node].object]->material.emplace(material);
    project.assignments.push_back({.node = scene.nodes[node].path,
                                   .slot = slot == MaterialChoices::anySlot ? std::nullopt : std::optional(slot),
                                   .material = material});
    return project.assignments.back().material;
}

std::vector<MaterialEntry*> usersOf(Project& project, const QString& name) {
    std::vector<MaterialEntry*> users;
    for (SceneObject* object : objectsInOrder(project))
        if (object->material && object->material->use == name)
            users.push_back(&*object->material);
    for (Assignment& assignment : project.assignments)
        if (assignment.material.use == name)
            users.push_back(&assignment.material);
    return users;
}

} // namespace

std::vector<const SceneObject*> objectsInOrder(const Project& project) {
    std::vector<const SceneObject*> found;
    collect(project.objects, found);
    return found;
}

std::vector<SceneObject*> objectsInOrder(Project& project) {
    std::vector<SceneObject*> found;
    collect(project.objects, found);
    return found;
}

MaterialChoices::MaterialChoices(const Project& project, const Scene& scene)
    : m_project(project), m_scene(scene), m_byNode(scene.nodes.size()) {
    const std::vector<const SceneObject*> objects = objectsInOrder(project);
    for (size_t object = 0; object < objects.size(); ++object)
        if (objects[object]->material)
            m_byNode[scene.objectNodes[object]] = &*objects[object]->material;
    for (const Assignment& assignment : project.assignments)
        if (const int node = scene.find(assignment.node); node >= 0)
            (assignment.slot ? m_bySlot[{node, *assignment.slot}] : m_byNode[node]) = &assignment.material;
    for (int node = 0; node < int(m_byNode.size()); ++node)
        if (!m_byNode[node] && !scene.isObject(node))
            m_byNode[node] = m_byNode[scene.nodes[node].parent];
}

const MaterialEntry* MaterialChoices::placedAt(int node, int slot) const {
    const auto found = m_bySlot.find({node, slot});
    return found == m_bySlot.end() ? m_byNode[node] : found->second;
}

const MaterialEntry* MaterialChoices::entryFor(int node, int slot) const {
    return followed(m_project, placedAt(node, slot));
}

void assignMaterial(Project& project, const Scene& scene, int node, int slot,
                    const std::optional<MaterialEntry>& material) {
    std::erase_if(project.assignments, [&](const Assignment& assignment) {
        const int at = scene.find(assignment.node);
        if (slot != MaterialChoices::anySlot)
            return at == node && assignment.slot == slot;
        return at >= node && at < scene.nodes[node].end && scene.nodes[at].object == scene.nodes[node].object;
    });
    if (material)
        addEntry(project, scene, node, slot, *material);
    else if (slot == MaterialChoices::anySlot && scene.isObject(node))
        objectsInOrder(project)[scene.nodes[node].object]->material.reset();
}

MaterialEntry& editableMaterial(Project& project, const Scene& scene, int node, int slot) {
    MaterialEntry* entry = ownEntry(project, scene, node, slot);
    if (!entry) {
        const MaterialEntry* above = MaterialChoices(project, scene).placedAt(node, slot);
        const MaterialEntry start = above ? *above : MaterialEntry{.effect = defaultMaterial(), .inherit = true};
        entry = &addEntry(project, scene, node, slot, start);
    }
    return *followed(project, entry);
}

QString freeMaterialName(const Project& project, const QString& wanted) {
    UniqueNames names;
    for (const MaterialEntry& other : project.materials)
        names.take(other.name);
    return names.take(wanted);
}

void renameSharedMaterial(Project& project, const QString& name, const QString& wanted) {
    const auto shared = std::ranges::find(project.materials, name, &MaterialEntry::name);
    if (shared == project.materials.end() || wanted == name)
        return;
    shared->name = freeMaterialName(project, wanted);
    for (MaterialEntry* user : usersOf(project, name))
        user->use = shared->name;
}

void stopSharingMaterial(Project& project, const QString& name) {
    const auto shared = std::ranges::find(project.materials, name, &MaterialEntry::name);
    if (shared == project.materials.end())
        return;
    for (MaterialEntry* user : usersOf(project, name)) {
        *user = *shared;
        user->name.clear();
    }
    project.materials.erase(shared);
}

} // namespace limn
