#include "core/export/Rig.h"

#include "core/project/Materials.h"

namespace limn {
namespace {

bool placesItsRoot(const Model& model) {
    const auto movesRoot = [](const Clip& clip) { return std::ranges::count(clip.tracks, 0, &Track::node) > 0; };
    return model.nodes[0].transform != glm::mat4(1) || std::ranges::any_of(model.clips, movesRoot);
}

} // namespace

int placeInModel(const Scene& scene, int node) {
    return node - scene.objectNodes[scene.nodes[node].object];
}

Rig::Rig(const Project& project, const Stage& stage) {
    const Scene& scene = *stage.scene;
    const std::vector<const SceneObject*> objects = objectsInOrder(project);
    std::multimap<int, const PartEntry*> moves; // in the order of the stage's
    for (const PartEntry& part : project.parts)
        moves.emplace(scene.find(part.node), &part);
    int move = 0;
    for (int source = 0; source < int(scene.nodes.size()); ++source) {
        const SceneNode& own = scene.nodes[source];
        const SceneSeed& seed = scene.seeds[own.object];
        const bool isObject = scene.isObject(source);
        const auto extend = [&](const QString& suffix) -> Node& {
            return nodes.emplace_back(Node{own.name + suffix, int(nodes.size()) - 1, source});
        };
        first.push_back(int(nodes.size()));
        posed.push_back(isObject ? -1 : first.back());
        if (isObject)
            nodes.push_back({own.name, seed.parent < 0 ? -1 : ofObject[seed.parent], source, objects[own.object]});
        else
            nodes.push_back({own.name, last[own.parent], source});
        for (auto [entry, end] = moves.equal_range(source); entry != end; ++entry) {
            extend(" moved").part = entry->second;
            nodes.back().move = move++;
        }
        if (isObject)
            ofObject.push_back(int(nodes.size()) - 1);
        if (isObject && seed.model && placesItsRoot(*seed.model)) {
            posed.back() = int(nodes.size());
            extend(" root");
        }
        last.push_back(int(nodes.size()) - 1);
    }
}

} // namespace limn
