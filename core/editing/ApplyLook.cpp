#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/editing/KeyEdits.h"
#include "core/editing/Looks.h"
#include "core/project/KeyOwners.h"
#include "core/project/Materials.h"
#include "core/stage/Targeting.h"

#include <set>

namespace limn {
namespace {

const QStringList paint{"color", "colorMap", "tiling", "offset", "twoSided"};

/// Sets aside the paint that the material has no place for, and takes back the maps that it has one for.
void fitToItsEffect(MaterialEntry& material, Assets& assets) {
    const auto effect = assets.effectNamed(material.effect);
    if (!effect)
        return;
    const auto hasPlace = [&](const QString& name) { return effect->parameterIndex(name) >= 0; };
    for (const QString& name : paint)
        if (material.values.contains(name) && !hasPlace(name))
            material.setAside[name] = material.values.take(name);
    const auto modelsOwn = assets.effectNamed(defaultMaterial());
    for (const Parameter& map : modelsOwn->parameters) {
        if (map.type != Parameter::Type::Texture || !material.setAside.contains(map.name) || !hasPlace(map.name))
            continue;
        for (const QString& name : {map.name, map.slot.multiplier})
            if (hasPlace(name) && material.setAside.contains(name) && !material.values.contains(name))
                material.values[name] = material.setAside.take(name);
    }
}

/// A material that inherits also keeps the paint of the entry that it replaces, and sets the rest of it aside.
MaterialEntry inPlaceOf(const MaterialEntry* replaced, MaterialEntry material, Assets* toFitWith) {
    if (!replaced)
        return material;
    material.setAside = replaced->setAside;
    for (const QString& name : replaced->values.keys())
        if (!material.values.contains(name))
            (paint.contains(name) ? material.values : material.setAside)[name] = replaced->values[name];
    material.inherit = replaced->inherit;
    if (toFitWith && !material.effect.isEmpty())
        fitToItsEffect(material, *toFitWith);
    return material;
}

void putMaterial(Project& project, const Scene& scene, const MaterialEntry& material, const MaterialSites& sites,
                 Assets* toFitWith) {
    if (material.inherit)
        replaceMaterials(project, scene, sites,
                         [&](const MaterialEntry* old) { return inPlaceOf(old, material, toFitWith); });
    else
        assignMaterials(project, scene, sites, material);
}

/// Matches the materials that a preset names with those of what it is applied to.
class Matcher {
public:
    Matcher(const Project& project, const Scene& scene, const Targets& targets)
        : m_scene(scene), m_paths(targetPaths(targets, project, scene)) {
        const std::vector<int> groups = scene.groups(m_paths);
        const QStringList materials = materialsAmong(m_paths);
        for (const Part& part : scene.parts) {
            const QString& name = scene.materialName(part);
            const bool isTarget = groups[part.node] != 0 || materials.contains(materialTarget(name));
            (isTarget ? m_inside : m_outside)[name].insert(siteOf(part, scene));
        }
    }

    MaterialSites allSites() const { return sitesOf(m_paths, m_scene); }

    MaterialSites sitesNamed(const QString& material) {
        const std::set<MaterialSite>& sites = m_inside[material];
        if (sites.empty() && !unmatched.contains(material))
            unmatched << material;
        return {sites.begin(), sites.end()};
    }

    QStringList matched(const QStringList& paths) {
        QStringList materials = materialsAmong(paths);
        materials.removeIf([&](const QString& path) { return sitesNamed(nameIn(path)).empty(); });
        return materials;
    }

    /// What must be excluded for these materials to mean only those of the targets: whole objects where that will do.
    QStringList otherUsers(const QStringList& materials) {
        std::set<int> targeted;
        for (const auto& entry : m_inside)
            for (const MaterialSite& site : entry.second)
                for (int node = site.node; node >= 0; node = m_scene.nodes[node].parent)
                    targeted.insert(node);
        QStringList users;
        for (const QString& path : materials) {
            for (const MaterialSite& site : m_outside[nameIn(path)]) {
                int node = site.node;
                while (m_scene.nodes[node].parent >= 0 && !targeted.contains(m_scene.nodes[node].parent))
                    node = m_scene.nodes[node].parent;
                if (!targeted.contains(node))
                    users << m_scene.nodes[node].path;
            }
        }
        users.removeDuplicates();
        return users;
    }

    QStringList unmatched;

private:
    static QString nameIn(const QString& path) { return targetedMaterial(path).value_or(QString()); }

    const Scene& m_scene;
    QStringList m_paths;
    std::map<QString, std::set<MaterialSite>> m_inside, m_outside;
};

void applyMaterials(Project& project, const Scene& scene, const Preset& preset, Matcher& matcher, Assets* toFitWith) {
    const Project before = project;
    if (preset.material)
        putMaterial(project, scene, *preset.material, matcher.allSites(), toFitWith);
    // These take the place of what was there, and not of the general one.
    const MaterialChoices old(before, scene);
    for (MaterialEntry material : preset.materials) {
        std::vector<std::pair<const MaterialEntry*, MaterialSites>> runs;
        for (const MaterialSite& site : matcher.sitesNamed(std::exchange(material.name, {}))) {
            if (const MaterialEntry* replaced = old.entryFor(site.node, site.slot);
                runs.empty() || runs.back().first != replaced)
                runs.emplace_back(replaced, MaterialSites());
            runs.back().second.push_back(site);
        }
        for (const auto& [replaced, sites] : runs)
            assignMaterials(project, scene, sites,
                            material.inherit ? inPlaceOf(replaced, material, toFitWith) : material);
    }
}

void applyEnvironment(Project& project, const Preset& preset) {
    const KeyOwner light = keyOwnerOf(project.light);
    for (const KeyableField& field : light.fields)
        if (preset.light.contains(field.name))
            light.write(field, preset.light[field.name]);
    if (preset.background || preset.backgroundTop || !preset.keys.isEmpty()) {
        project.background = preset.background.value_or(project.background);
        project.backgroundTop = preset.backgroundTop;
        project.keys = preset.keys;
    }
}

bool doTheSame(EffectEntry one, const EffectEntry& other) {
    one.source = other.source;
    one.name = other.name;
    const QString file = std::exchange(one.effect, other.effect);
    return one == other && haveOneContent(file, other.effect);
}

QStringList putPreset(Project& project, const Scene& scene, const Preset& preset, const Targets& targets,
                      Assets* toFitWith) {
    Matcher matcher(project, scene, targets);
    UniqueNames names;
    for (const EffectEntry& entry : project.effects)
        names.take(entry.displayName());
    for (EffectEntry entry : preset.effects) {
        entry.exclude = matcher.matched(entry.exclude);
        if (materialsAmong(entry.targets.paths).isEmpty()) {
            entry.targets = targets;
        } else {
            entry.targets.paths = matcher.matched(entry.targets.paths);
            entry.exclude += matcher.otherUsers(entry.targets.paths);
        }
        if (const QString name = names.take(entry.displayName()); name != entry.displayName())
            entry.name = name;
        project.effects.push_back(entry);
    }
    applyMaterials(project, scene, preset, matcher, toFitWith);
    applyEnvironment(project, preset);
    return matcher.unmatched;
}

double lastKeyTime(const Preset& preset, Assets& assets) {
    Project alone{.materials = preset.materials, .effects = preset.effects};
    if (preset.material)
        alone.materials.push_back(*preset.material);
    applyEnvironment(alone, preset);
    return nextKeyTime(keyedValues(alone, assets), std::numeric_limits<float>::max(), true).value_or(0);
}

} // namespace

void applyMaterial(Project& project, const Scene& scene, const MaterialEntry& material, const MaterialSites& sites) {
    putMaterial(project, scene, material, sites, nullptr);
}

QStringList materialsAmong(QStringList paths) {
    paths.removeIf([](const QString& path) { return !targetedMaterial(path); });
    return paths;
}

QStringList applyPreset(Project& project, const Scene& scene, const Preset& preset, const Targets& targets) {
    return putPreset(project, scene, preset, targets, nullptr);
}

QStringList applyLook(Project& project, const Scene& scene, const Preset& preset, const Targets& targets,
                      Assets& assets) {
    const std::vector<EffectEntry> before = project.effects;
    QStringList unmatched = putPreset(project, scene, preset, targets, &assets);
    const auto isThere = [&](const EffectEntry& added) {
        return std::ranges::any_of(before, [&](const EffectEntry& old) { return doTheSame(old, added); });
    };
    const auto firstAdded = project.effects.begin() + qsizetype(before.size());
    project.effects.erase(std::remove_if(firstAdded, project.effects.end(), isThere), project.effects.end());
    project.timeline.duration = std::max(project.timeline.duration, lastKeyTime(preset, assets));
    return unmatched;
}

} // namespace limn
