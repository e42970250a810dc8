#pragma once

#include "core/project/Project.h"
#include "core/scene/Scene.h"

#include <functional>
#include <map>

namespace limn {

/// The project's objects in the order of the scene's seeds.
std::vector<const SceneObject*> objectsInOrder(const Project& project);
std::vector<SceneObject*> objectsInOrder(Project& project);

/// Which of a project's material entries is in force where. It points into the project.
class MaterialChoices {
public:
    static constexpr int anySlot = -1;

    MaterialChoices(const Project& project, const Scene& scene);

    /// The nearest entry on the slot, the node, or a node above it in the same object. Null for the model's own.
    const MaterialEntry* placedAt(int node, int slot) const;
    /// The same, with a `use` followed to its shared material, if that exists.
    const MaterialEntry* entryFor(int node, int slot) const;

private:
    const Project& m_project;
    const Scene& m_scene;
    std::vector<const MaterialEntry*> m_byNode;
    std::map<std::pair<int, int>, const MaterialEntry*> m_bySlot;
};

/// A node with all below it in its object, or one slot of it.
struct MaterialSite {
    int node = 0;
    int slot = MaterialChoices::anySlot;

    auto operator<=>(const MaterialSite&) const = default;
};
using MaterialSites = std::vector<MaterialSite>;

/// The part's own slot.
MaterialSite siteOf(const Part& part, const Scene& scene);
/// Those that cover the nodes and the materials of a list.
MaterialSites sitesOf(const QStringList& paths, const Scene& scene);

/// Puts a material on each site, in place of those below it. Nothing restores the model's own.
void assignMaterials(Project& project, const Scene& scene, const MaterialSites& sites,
                     const std::optional<MaterialEntry>& material);
/// Changes each site's own entry, made if need be, or the shared one that it uses. So too for the entries below it.
void editMaterials(Project& project, const Scene& scene, const MaterialSites& sites,
                   const std::function<void(MaterialEntry&)>& edit);
/// Gives each site, and each entry below it, an entry of its own made from the one in force: null for the model's own.
void replaceMaterials(Project& project, const Scene& scene, const MaterialSites& sites,
                      const std::function<MaterialEntry(const MaterialEntry*)>& replacement);

/// Those of objects, of assignments, and the shared ones.
std::vector<MaterialEntry*> materialEntries(Project& project);

/// The wanted name, numbered if a shared material has it already.
QString freeMaterialName(const Project& project, const QString& wanted);
void renameSharedMaterial(Project& project, const QString& name, const QString& wanted);
/// Takes it off the list, and gives each of its users a copy.
void stopSharingMaterial(Project& project, const QString& name);

} // namespace limn
