#include "core/scene/Scene.h"

#include "core/base/Names.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace limn {

Scene::Scene(std::vector<SceneSeed> objects) : seeds(std::move(objects)) {
    const auto addNode = [&](const QString& name, int parent, int object) {
        const QString path = parent < 0 ? name : nodes[parent].path + '/' + name;
        nodeByPath.insert(path, int(nodes.size()));
        nodes.push_back({name, path, parent, int(nodes.size()) + 1, object});
    };
    std::map<int, UniqueNames> namesBelow;
    std::map<std::pair<const Mesh*, int>, int> geometries;
    for (const SceneSeed& seed : seeds) {
        const int object = int(objectNodes.size());
        const int root = int(nodes.size());
        const int parent = seed.parent < 0 ? -1 : objectNodes[seed.parent];
        objectNodes.push_back(root);
        addNode(namesBelow[parent].take(nodeName(seed.name, "Object")), parent, object);
        for (int index = 0; seed.model && index < int(seed.model->nodes.size()); ++index) {
            const ModelNode& node = seed.model->nodes[index];
            if (node.isInstance())
                nodes.push_back({{}, nodes[root + node.parent].path, root + node.parent, root + index + 1, object});
            else if (index > 0)
                addNode(node.parent == 0 ? namesBelow[root].take(node.name) : node.name, root + node.parent, object);
            if (node.mesh < 0)
                continue;
            const auto& mesh = seed.model->meshes[node.mesh];
            for (int slot = 0; slot < int(mesh->sections.size()); ++slot)
                parts.push_back({root + index, slot, mesh,
                                 geometries.try_emplace({mesh.get(), slot}, int(geometries.size())).first->second});
        }
    }
    for (auto& node : std::views::reverse(nodes))
        if (node.parent >= 0)
            nodes[node.parent].end = std::max(nodes[node.parent].end, node.end);
}

bool Scene::isAnimated() const {
    return std::ranges::any_of(seeds, [](const SceneSeed& seed) { return seed.clip >= 0; });
}

std::span<const Part> Scene::partsOf(int first, int end) const {
    return {std::ranges::lower_bound(parts, first, {}, &Part::node),
            std::ranges::lower_bound(parts, end, {}, &Part::node)};
}

std::span<const Part> Scene::slotsOf(int node) const {
    const int shown = node + int(node + 1 < nodes[node].end && nodes[node + 1].isInstance());
    return partsOf(shown, shown + 1);
}

std::vector<int> Scene::groups(const QStringList& paths) const {
    std::vector<int> found(nodes.size());
    for (int index = 0; index < paths.size(); ++index)
        if (const int node = find(paths[index]); node >= 0)
            found[node] = index + 1;
    for (size_t node = 0; node < nodes.size(); ++node)
        if (found[node] == 0 && nodes[node].parent >= 0)
            found[node] = found[nodes[node].parent];
    return found;
}

QStringList topLevelPaths(const Scene& scene) {
    QStringList paths;
    for (size_t node = 0; node < scene.nodes.size(); node = scene.nodes[node].end)
        paths << scene.nodes[node].path;
    return paths;
}

QString materialTarget(const QString& name) {
    return "//" + name;
}

std::optional<QString> targetedMaterial(const QString& path) {
    return path.startsWith(u"//") ? std::optional(path.mid(2)) : std::nullopt;
}

QString nodeName(const QString& wanted, const QString& ifEmpty) {
    return wanted.isEmpty() ? ifEmpty : QString(wanted).replace('/', '_');
}

} // namespace limn
