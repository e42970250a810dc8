#include "core/stage/Targeting.h"

#include <bit>

namespace limn {
namespace {

/// As `Scene::groups`, for each step of an id.
std::vector<int> stepGroups(const Stage& stage, const QStringList& paths) {
    std::vector<int> groups(stage.idSteps);
    for (int index = 0; index < stage.namedMaterials.size(); ++index)
        groups[index + 1] = int(paths.indexOf(materialTarget(stage.namedMaterials[index]))) + 1;
    return groups;
}

bool anyListed(const std::vector<int>& groups) {
    return std::ranges::any_of(groups, [](int group) { return group != 0; });
}

} // namespace

void findNamedMaterials(Stage& stage, const Project& project) {
    constexpr size_t wholeNumbersOfAFloat = size_t(1) << 24;
    QSet<QString> wanted;
    const auto note = [&](const QStringList& paths) {
        for (const QString& path : paths)
            if (const auto name = targetedMaterial(path))
                wanted << *name;
    };
    note(project.selection);
    for (const EffectEntry& entry : project.effects)
        note(entry.targets.paths + entry.exclude);
    if (wanted.isEmpty())
        return;
    const Scene& scene = *stage.scene;
    QHash<QString, int> steps;
    for (const Part& part : scene.parts) {
        const QString& name = scene.materialName(part);
        if (wanted.contains(name) && !steps.contains(name)) {
            stage.namedMaterials << name;
            steps[name] = int(stage.namedMaterials.size());
        }
        stage.partSteps.push_back(steps.value(name));
    }
    stage.idSteps = int(std::bit_ceil(size_t(steps.size()) + 1));
    if ((scene.nodes.size() + 1) * stage.idSteps <= wholeNumbersOfAFloat)
        return;
    stage.diagnostics.error(project.source.file, project.source.child("effects").line(),
                            tr("the targets name too many materials for a scene of so many nodes"));
    stage.namedMaterials.clear();
    stage.partSteps.clear();
    stage.idSteps = 1;
}

QStringList targetPaths(const Targets& targets, const Project& project, const Scene& scene) {
    if (targets.kind == Targets::Kind::Everything)
        return topLevelPaths(scene);
    return targets.kind == Targets::Kind::Selection ? project.selection : targets.paths;
}

void aimEffect(StagedEffect& effect, const Stage& stage, const QStringList& targets, const QStringList& exclude) {
    effect.groups = stage.scene->groups(targets);
    effect.surfaceGroups.clear();
    const std::vector<int> excluded = exclude.isEmpty() ? std::vector<int>() : stage.scene->groups(exclude);
    for (size_t node = 0; node < excluded.size(); ++node)
        effect.groups[node] = excluded[node] == 0 ? effect.groups[node] : 0;
    const std::vector<int> listedSteps = stepGroups(stage, targets);
    const std::vector<int> excludedSteps = stepGroups(stage, exclude);
    if (!anyListed(listedSteps) && !anyListed(excludedSteps))
        return;
    for (size_t node = 0; node < effect.groups.size(); ++node) {
        for (int step = 0; step < stage.idSteps; ++step) {
            const int group = listedSteps[step] != 0 ? listedSteps[step] : effect.groups[node];
            const bool isOut = excludedSteps[step] != 0 || (!excluded.empty() && excluded[node] != 0);
            effect.surfaceGroups.push_back(isOut ? 0 : group);
        }
    }
}

float Stage::idOf(int part) const {
    return float(scene->parts[part].node + 1) + (partSteps.empty() ? 0 : float(partSteps[part]) / float(idSteps));
}

size_t Stage::surfaceOf(int part) const {
    return size_t(scene->parts[part].node) * idSteps + (partSteps.empty() ? 0 : partSteps[part]);
}

bool Stage::isTarget(const StagedEffect& effect, int part) const {
    return effect.surfaceGroups.empty() ? effect.targets(scene->parts[part].node)
                                        : effect.surfaceGroups[surfaceOf(part)] != 0;
}

} // namespace limn
