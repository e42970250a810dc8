#include "core/export/Rig.h"

#include "core/project/Materials.h"

namespace limn {
namespace {

bool placesItsRoot(const Model& model) {
    const auto movesRoot = [](const Clip& clip) { return std::ranges::count(clip.tracks, 0, &Track::node) > 0; };
    return model.nodes[0].transform != glm::mat4(1) || std::ranges::any_of(model.clips, movesRoot);
}

/// The nodes that the picture depends on, without those above them.
std::vector<bool> nodesInUse(const Stage& stage) {
    const Scene& scene = *stage.scene;
    std::vector<bool> used(scene.nodes.size());
    for (size_t index = 0; index < scene.parts.size(); ++index) {
        if (stage.partMaterials[index] == Stage::notDrawn)
            continue;
        const Part& part = scene.parts[index];
        used[part.node] = true;
        for (const Joint& joint : part.mesh->joints)
            if (joint.node >= 0)
                used[scene.objectNodes[scene.nodes[part.node].object] + joint.node] = true;
    }
    for (const StagedLamp& lamp : stage.lamps)
        used[lamp.node] = true;
    return used;
}

/// Nodes that draw nothing stay too, for a game to attach things to, unless they or all their model's meshes are
/// hidden.
std::vector<bool> keptNodes(const Stage& stage) {
    const Scene& scene = *stage.scene;
    std::vector<bool> kept = nodesInUse(stage);
    std::vector<bool> objectsInUse(scene.seeds.size());
    for (size_t node = 0; node < kept.size(); ++node)
        if (kept[node])
            objectsInUse[scene.nodes[node].object] = true;
    for (int node = int(kept.size()) - 1; node >= 0; --node) {
        const SceneNode& own = scene.nodes[node];
        const bool isSocket = !stage.hiddenNodes[node] && scene.slotsOf(node).empty() &&
                              (objectsInUse[own.object] || !scene.seeds[own.object].model);
        kept[node] = kept[node] || isSocket;
        if (kept[node] && own.parent >= 0)
            kept[own.parent] = true;
    }
    return kept;
}

} // namespace

bool hidesSkinsInClips(const Stage& stage) {
    const Scene& scene = *stage.scene;
    for (size_t index = 0; index < scene.parts.size(); ++index) {
        const Part& part = scene.parts[index];
        const SceneNode& node = scene.nodes[part.node];
        if (stage.partMaterials[index] == Stage::notDrawn || part.mesh->joints.empty() || !node.isInstance())
            continue;
        const auto shrinksIt = [&](const Track& track) {
            return scene.objectNodes[node.object] + track.node == part.node &&
                   track.property == Track::Property::Scale && std::ranges::count(track.values, 0.0F) > 0;
        };
        for (const Clip& clip : scene.modelOf(part).clips)
            if (std::ranges::any_of(clip.tracks, shrinksIt))
                return true;
    }
    return false;
}

Rig::Rig(const Project& project, const Stage& stage) {
    const Scene& scene = *stage.scene;
    const std::vector<const SceneObject*> objects = objectsInOrder(project);
    std::multimap<int, const PartEntry*> moves;
    for (const PartEntry& part : project.parts)
        moves.emplace(scene.find(part.node), &part);
    const std::vector<bool> kept = keptNodes(stage);
    first = posed = last = std::vector(scene.nodes.size(), -1);
    ofObject.assign(scene.seeds.size(), -1);
    for (int source = 0; source < int(scene.nodes.size()); ++source) {
        if (!kept[source])
            continue;
        const SceneNode& own = scene.nodes[source];
        const SceneSeed& seed = scene.seeds[own.object];
        const bool isObject = scene.isObject(source);
        const auto extend = [&](const QString& suffix) -> Node& {
            return nodes.emplace_back(Node{own.name + suffix, int(nodes.size()) - 1, source});
        };
        first[source] = int(nodes.size());
        posed[source] = isObject ? -1 : first[source];
        if (isObject)
            nodes.push_back({own.name, seed.parent < 0 ? -1 : ofObject[seed.parent], source, objects[own.object]});
        else
            nodes.push_back({own.name, last[own.parent], source});
        for (auto [entry, end] = moves.equal_range(source); entry != end; ++entry)
            extend(" moved").part = entry->second;
        if (isObject)
            ofObject[own.object] = int(nodes.size()) - 1;
        if (isObject && seed.model && placesItsRoot(*seed.model)) {
            posed[source] = int(nodes.size());
            extend(" root");
        }
        last[source] = int(nodes.size()) - 1;
    }
}

} // namespace limn
