#include "core/editing/MaterialDrops.h"

#include "core/base/Files.h"
#include "core/editing/MapSets.h"
#include "core/editing/SceneEdits.h"

#include <QFileInfo>
#include <glm/gtx/intersect.hpp>

#include <set>

namespace limn {
namespace {

using SitesBySet = std::map<const MapSet*, MaterialSites>;

MaterialSite siteOf(const Scene& scene, int node, int slot) {
    const int named = scene.nodes[node].isInstance() ? scene.nodes[node].parent : node;
    return {named, scene.slotsOf(named).size() > 1 ? slot : MaterialChoices::anySlot};
}

MaterialSites sitesOfDrop(const Project& project, const Scene& scene, int node) {
    if (node >= 0 && scene.groups(project.selection)[node] == 0)
        return {{scene.objectNodes[scene.nodes[node].object]}};
    if (project.selection.isEmpty() && scene.seeds.size() == 1)
        return {{0}};
    return selectedSites(project, scene);
}

/// Of several, the one with the shortest name: "Hero_Eye", and not "Hero_LeftEye", is for "Eye".
const MapSet* setFor(const QString& material, const std::vector<MapSet>& sets) {
    const MapSet* best = nullptr;
    for (const MapSet& set : sets)
        if (set.isFor(material) && (!best || set.words.size() < best->words.size()))
            best = &set;
    return best;
}

/// Sets go to the materials that they are named after. If none is, the largest goes everywhere.
SitesBySet distribute(const std::vector<MapSet>& sets, const Scene& scene, const MaterialSites& sites) {
    SitesBySet found;
    std::map<const ModelMaterial*, const MapSet*> known;
    for (const MaterialSite& site : sites) {
        for (const Part& part : scene.partsOf(site.node, scene.nodes[site.node].end)) {
            const ModelMaterial* own = &scene.modelOf(part).materials[part.section().material];
            if (!known.contains(own))
                known[own] = setFor(own->name, sets);
            if (known[own] && scene.nodes[part.node].object == scene.nodes[site.node].object)
                found[known[own]].push_back(siteOf(scene, part.node, part.slot));
        }
    }
    return found.empty() && !sets.empty() ? SitesBySet{{sets.data(), sites}} : found;
}

void assignMaps(MaterialEntry& entry, const Effect& effect, const MapSet& set, QSet<QString>& used) {
    for (const Parameter& parameter : effect.parameters) {
        const auto map = set.mapFor(parameter);
        if (!map)
            continue;
        used << map->path.value_or(QString());
        entry.values.insert(parameter.name, encodeMap(*map));
        if (const int index = effect.parameterIndex(parameter.slot.multiplier); index >= 0) {
            const Parameter& multiplier = effect.parameters[index];
            glm::dvec4 present(1);
            decodeValue(multiplier, entry.values.value(multiplier.name), present);
            entry.values.insert(multiplier.name, neutralValue(parameter, multiplier, present.a));
        }
    }
}

QStringList kindsIn(const Stage& stage) {
    std::set<const Effect*> effects;
    QStringList kinds;
    for (const StagedMaterial& material : stage.materials)
        if (material.look.effect && effects.insert(material.look.effect.get()).second)
            for (const Parameter& parameter : material.look.effect->parameters)
                kinds += parameter.slot.kinds;
    kinds.removeDuplicates();
    return kinds;
}

QString report(const QStringList& images, const QSet<QString>& used) {
    constexpr qsizetype mostNames = 4;
    if (used.isEmpty())
        return tr(
            "No name there ends like a map of this material, as in _BaseColor or _Normal. Drop an image on its slot.");
    QStringList left;
    for (const QString& image : images)
        if (!used.contains(image))
            left << QFileInfo(image).fileName();
    if (left.size() > mostNames)
        left = left.first(mostNames) << tr("%1 more").arg(left.size() - mostNames);
    const QString done = used.size() == 1 ? tr("Assigned %1.").arg(QFileInfo(*used.begin()).fileName())
                                          : tr("Assigned %1 images.").arg(used.size());
    return left.isEmpty() ? done : done + ' ' + tr("Not used: %1").arg(left.join(", "));
}

} // namespace

MaterialSites selectedSites(const Project& project, const Scene& scene) {
    return sitesOf(project.selection, scene);
}

MaterialSite siteAt(const Scene& scene, const Pose& pose, int node, const glm::vec3& place,
                    const glm::vec3& direction) {
    constexpr double slack = 0.01; // of a slot's size: the place comes from a depth buffer
    const glm::dmat4 toMesh = glm::inverse(glm::dmat4(pose.meshToWorld[node]));
    const glm::dvec3 origin = toMesh * glm::dvec4(place, 1);
    const glm::dvec3 along = glm::normalize(glm::dvec3(toMesh * glm::dvec4(direction, 0)));
    double nearest = std::numeric_limits<double>::max();
    int slot = MaterialChoices::anySlot;
    for (const Part& part : scene.partsOf(node, node + 1)) {
        const Section& section = part.section();
        const double reach = slack * glm::distance(section.bounds.low, section.bounds.high);
        for (const glm::uvec3& triangle :
             std::span(part.mesh->triangles).subspan(section.triangles.first, section.triangles.count)) {
            const auto corner = [&](int index) { return glm::dvec3(part.mesh->positions[triangle[index]]); };
            glm::dvec2 inside(0);
            double distance = 0;
            if (glm::intersectRayTriangle(origin, along, corner(0), corner(1), corner(2), inside, distance) &&
                std::abs(distance) < std::min(nearest, reach)) {
                nearest = std::abs(distance);
                slot = part.slot;
            }
        }
    }
    return siteOf(scene, node, slot);
}

bool mayHoldMaps(const QString& path) {
    return fileKind(path) == FileKind::Image || QFileInfo(path).isDir();
}

QString dropMaps(Workspace& workspace, const QStringList& paths, int node) {
    const QStringList images = imagesIn(paths);
    const MaterialSites sites = sitesOfDrop(workspace.project(), workspace.scene(), node);
    if (images.isEmpty())
        return tr("There are no images in that folder.");
    if (sites.empty())
        return tr("Drop maps on an object, or select one first.");
    std::vector<MapSet> sets = findMapSets(images, kindsIn(workspace.stage()));
    if (sets.empty() && images.size() == 1)
        sets.push_back({.maps = {{"color", {images[0]}}}});

    QSet<QString> used;
    Project changed = workspace.project();
    for (const auto& group : distribute(sets, workspace.scene(), sites))
        editMaterials(changed, workspace.scene(), group.second, [&](MaterialEntry& entry) {
            if (const auto effect = workspace.assets().effectNamed(entry.effectOrDefault()))
                assignMaps(entry, *effect, *group.first, used);
        });
    if (!used.isEmpty())
        workspace.document().apply(tr("Assign maps"), [&](Project& project) { project = changed; });
    return report(images, used);
}

void addBall(Workspace& workspace) {
    workspace.edit(tr("Add a ball"), [](Project& project, const Scene& scene) {
        addObject(project, scene, {.name = tr("Ball"), .shape = "sphere", .position = {0, 0.5, 0}});
    });
}

} // namespace limn
