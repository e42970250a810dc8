#include "core/export/Rig.h"

#include "core/project/Materials.h"

namespace limn {
namespace {

bool placesItsRoot(const Model& model) {
    const auto movesRoot = [](const Clip& clip) { return std::ranges::count(clip.tracks, 0, &Track::node) > 0; };
    return model.nodes[0].transform != glm::mat4(1) || std::ranges::any_of(model.clips, movesRoot);
}

/// The nodes that the chosen parts and the lamps depend on: their own, their joints, and all above those.
std::vector<bool> nodesBehind(const Stage& stage, const std::function<bool(size_t part)>& isChosen) {
    const Scene& scene = *stage.scene;
    std::vector<bool> found(scene.nodes.size());
    const auto add = [&](int node) {
        for (; node >= 0 && !found[node]; node = scene.nodes[node].parent)
            found[node] = true;
    };
    for (size_t index = 0; index < scene.parts.size(); ++index) {
        if (!isChosen(index))
            continue;
        const Part& part = scene.parts[index];
        add(part.node);
        for (const Joint& joint : part.mesh->joints)
            if (joint.node >= 0)
                add(scene.objectNodes[scene.nodes[part.node].object] + joint.node);
    }
    for (const StagedLamp& lamp : stage.lamps)
        add(lamp.node);
    return found;
}

/// Empty nodes stay too, for a game to attach things to, unless they are hidden or hang on what is left out.
std::vector<bool> keptNodes(const Stage& stage) {
    const Scene& scene = *stage.scene;
    const std::vector<bool> servesAPart = nodesBehind(stage, [](size_t) { return true; });
    std::vector<bool> kept =
        nodesBehind(stage, [&](size_t part) { return stage.partMaterials[part] != Stage::notDrawn; });
    for (size_t node = 0; node < kept.size(); ++node)
        if (const int parent = scene.nodes[node].parent; !servesAPart[node] && !stage.hiddenNodes[node])
            kept[node] = parent < 0 || kept[parent];
    return kept;
}

} // namespace

bool isBlinkingSkin(const Scene& scene, const Part& part) {
    const SceneNode& node = scene.nodes[part.node];
    const auto shrinksIt = [&](const Track& track) {
        return scene.objectNodes[node.object] + track.node == part.node && track.property == Track::Property::Scale &&
               std::ranges::count(track.values, 0.0F) > 0;
    };
    return node.isInstance() && !part.mesh->joints.empty() &&
           std::ranges::any_of(scene.modelOf(part).clips,
                               [&](const Clip& clip) { return std::ranges::any_of(clip.tracks, shrinksIt); });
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
