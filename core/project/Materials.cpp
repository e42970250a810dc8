#include "core/project/Materials.h"

#include "core/base/Library.h"
#include "core/base/Names.h"

#include <set>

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

MaterialSite siteOf(const Assignment& assignment, const Scene& scene) {
    return {scene.find(assignment.node), assignment.slot.value_or(MaterialChoices::anySlot)};
}

/// Says whether an assignment lies on or below one of the sites.
auto isWithin(const MaterialSites& sites, const Scene& scene) {
    const std::set<MaterialSite> listed(sites.begin(), sites.end());
    std::vector<bool> covered(scene.nodes.size());
    for (int node = 0; node < int(covered.size()); ++node)
        covered[node] = listed.contains({node}) || (!scene.isObject(node) && covered[scene.nodes[node].parent]);
    return [listed, covered, &scene](const Assignment& assignment) {
        const MaterialSite site = siteOf(assignment, scene);
        return site.node >= 0 && (covered[site.node] || listed.contains(site));
    };
}

MaterialSites withThoseBelow(const MaterialSites& sites, const Project& project, const Scene& scene) {
    std::set<MaterialSite> all(sites.begin(), sites.end());
    const auto within = isWithin(sites, scene);
    for (const Assignment& assignment : project.assignments)
        if (within(assignment))
            all.insert(siteOf(assignment, scene));
    return {all.begin(), all.end()};
}

/// The entries that stand on the sites themselves, indexed once for an edit of thousands.
class OwnEntries {
public:
    OwnEntries(Project& project, const Scene& scene)
        : m_project(project), m_scene(scene), m_objects(objectsInOrder(project)) {
        for (size_t index = 0; index < project.assignments.size(); ++index)
            m_assignments[siteOf(project.assignments[index], scene)] = index;
    }

    /// Null unless the site is a whole object.
    std::optional<MaterialEntry>* ofObject(const MaterialSite& site) {
        const bool isWhole = site.slot == MaterialChoices::anySlot && m_scene.isObject(site.node);
        return isWhole ? &m_objects[m_scene.nodes[site.node].object]->material : nullptr;
    }

    /// The reference holds until the next call.
    MaterialEntry& set(const MaterialSite& site, const MaterialEntry& material) {
        if (const auto found = m_assignments.find(site); found != m_assignments.end())
            return m_project.assignments[found->second].material = material;
        if (std::optional<MaterialEntry>* own = ofObject(site))
            return own->emplace(material);
        m_assignments[site] = m_project.assignments.size();
        const auto slot = site.slot == MaterialChoices::anySlot ? std::nullopt : std::optional(site.slot);
        m_project.assignments.push_back({.node = m_scene.nodes[site.node].path, .slot = slot, .material = material});
        return m_project.assignments.back().material;
    }

private:
    Project& m_project;
    const Scene& m_scene;
    std::vector<SceneObject*> m_objects;
    std::map<MaterialSite, size_t> m_assignments;
};

std::vector<MaterialEntry*> usersOf(Project& project, const QString& name) {
    std::vector<MaterialEntry*> users = materialEntries(project);
    std::erase_if(users, [&](const MaterialEntry* entry) { return entry->use != name; });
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
        if (const auto& material = objects[object]->material)
            m_byNode[scene.objectNodes[object]] = &*material;
    for (const Assignment& assignment : project.assignments)
        if (const int node = scene.find(assignment.node); node >= 0)
            (assignment.slot ? m_bySlot[{node, *assignment.slot}] : m_byNode[node]) = &assignment.material;
    for (int node = 0; node < int(m_byNode.size()); ++node)
        if (!m_byNode[node] && !scene.isObject(node))
            m_byNode[node] = m_byNode[scene.nodes[node].parent];
}

const MaterialEntry* MaterialChoices::placedAt(int node, int slot) const {
    const auto found = m_bySlot.find({m_scene.nodes[node].isInstance() ? m_scene.nodes[node].parent : node, slot});
    return found == m_bySlot.end() ? m_byNode[node] : found->second;
}

const MaterialEntry* MaterialChoices::entryFor(int node, int slot) const {
    return followed(m_project, placedAt(node, slot));
}

MaterialSite siteOf(const Part& part, const Scene& scene) {
    const SceneNode& node = scene.nodes[part.node];
    return {node.isInstance() ? node.parent : part.node, part.slot};
}

MaterialSites sitesOf(const QStringList& paths, const Scene& scene) {
    std::set<MaterialSite> found;
    const std::vector<int> groups = scene.groups(paths);
    for (int node = 0; node < int(groups.size()); ++node)
        if (groups[node] != 0 && scene.seeds[scene.nodes[node].object].model &&
            (scene.isObject(node) || groups[scene.nodes[node].parent] == 0))
            found.insert({node});
    for (const QString& path : paths)
        if (const auto material = targetedMaterial(path))
            for (const Part& part : scene.parts)
                if (groups[part.node] == 0 && scene.materialName(part) == *material)
                    found.insert(siteOf(part, scene));
    return {found.begin(), found.end()};
}

void assignMaterials(Project& project, const Scene& scene, const MaterialSites& sites,
                     const std::optional<MaterialEntry>& material) {
    std::erase_if(project.assignments, isWithin(sites, scene));
    OwnEntries entries(project, scene);
    for (const MaterialSite& site : sites)
        if (material)
            entries.set(site, *material);
        else if (std::optional<MaterialEntry>* own = entries.ofObject(site))
            own->reset();
}

void editMaterials(Project& project, const Scene& scene, const MaterialSites& sites,
                   const std::function<void(MaterialEntry&)>& edit) {
    const Project before = project;
    const MaterialChoices choices(before, scene);
    const auto modelsOwn = [&](const MaterialSite& site) {
        // Without an effect, each part keeps the one that its model gives it.
        const auto& model = scene.seeds[scene.nodes[site.node].object].model;
        const bool isUsual = !model || std::ranges::all_of(model->materials, &QString::isEmpty, &ModelMaterial::effect);
        return MaterialEntry{.effect = isUsual ? defaultMaterial() : QString(), .inherit = true};
    };
    OwnEntries entries(project, scene);
    for (const MaterialSite& site : withThoseBelow(sites, before, scene)) {
        const MaterialEntry* placed = choices.placedAt(site.node, site.slot);
        edit(*followed(project, &entries.set(site, placed ? *placed : modelsOwn(site))));
    }
}

void replaceMaterials(Project& project, const Scene& scene, const MaterialSites& sites,
                      const std::function<MaterialEntry(const MaterialEntry*)>& replacement) {
    const Project before = project;
    const MaterialChoices choices(before, scene);
    OwnEntries entries(project, scene);
    for (const MaterialSite& site : withThoseBelow(sites, before, scene))
        entries.set(site, replacement(choices.entryFor(site.node, site.slot)));
}

std::vector<MaterialEntry*> materialEntries(Project& project) {
    std::vector<MaterialEntry*> entries;
    for (SceneObject* object : objectsInOrder(project))
        if (object->material)
            entries.push_back(&*object->material);
    for (Assignment& assignment : project.assignments)
        entries.push_back(&assignment.material);
    for (MaterialEntry& shared : project.materials)
        entries.push_back(&shared);
    return entries;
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
    for (Snapshot& snapshot : project.snapshots) {
        const auto kept = std::ranges::find(snapshot.materials, name, &MaterialEntry::name);
        if (kept == snapshot.materials.end() ||
            std::ranges::count(snapshot.materials, shared->name, &MaterialEntry::name) > 0)
            continue;
        kept->name = shared->name;
        for (Assignment& assignment : snapshot.assignments)
            if (assignment.material.use == name)
                assignment.material.use = shared->name;
    }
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
