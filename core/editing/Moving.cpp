#include "core/editing/Moving.h"

#include "core/project/KeyOwners.h"
#include "core/project/Materials.h"

#include <set>

namespace limn {
namespace {

bool standsForItsObject(const Scene& scene, int node) {
    const int root = scene.objectNodes[scene.nodes[node].object];
    if (node == root)
        return true;
    const auto own = scene.partsOf(node, scene.nodes[node].end);
    const auto all = scene.partsOf(root, root + int(scene.seeds[scene.nodes[node].object].model->nodes.size()));
    const auto ownSlots = scene.slotsOf(node);
    return (!own.empty() && own.size() == all.size()) || (!ownSlots.empty() && !ownSlots[0].mesh->joints.empty());
}

template <class Entry>
PlacingFields fieldsOf(Entry& entry) {
    return {&entry.position, &entry.rotation, &entry.scale};
}

} // namespace

bool isFiniteMatrix(const glm::dmat4& matrix) {
    return std::isfinite(glm::determinant(matrix)) && std::isfinite(glm::length(matrix[3]));
}

std::vector<int> movedNodes(const Project& project, const Scene& scene) {
    std::set<int> all;
    for (const QString& path : project.selection)
        if (const int node = scene.find(path); node >= 0)
            all.insert(standsForItsObject(scene, node) ? scene.objectNodes[scene.nodes[node].object] : node);
    std::vector<int> nodes;
    for (const int node : all)
        if (nodes.empty() || node >= scene.nodes[nodes.back()].end)
            nodes.push_back(node);
    return nodes;
}

glm::dmat4 nodeToWorld(const Scene& scene, const Pose& pose, int node) {
    if (scene.isObject(node))
        return pose.objectToWorld[scene.nodes[node].object];
    glm::dmat4 matrix(pose.meshToWorld[node]);
    matrix[3] = {pose.meshOrigins[node], 1};
    return matrix;
}

std::vector<PlacingFields> placingFields(Project& project, const Scene& scene) {
    const std::vector<int> nodes = movedNodes(project, scene);
    QHash<QString, size_t> parts; // of several entries for one node, the last
    for (size_t index = 0; index < project.parts.size(); ++index)
        parts[project.parts[index].node] = index;
    for (const int node : nodes) {
        if (const QString& path = scene.nodes[node].path; !scene.isObject(node) && !parts.contains(path)) {
            parts[path] = project.parts.size();
            project.parts.push_back({.node = path});
        }
    }
    const std::vector<SceneObject*> objects = objectsInOrder(project);
    std::vector<PlacingFields> found;
    found.reserve(nodes.size());
    for (const int node : nodes)
        found.push_back(scene.isObject(node) ? fieldsOf(*objects[scene.nodes[node].object])
                                             : fieldsOf(project.parts[parts[scene.nodes[node].path]]));
    return found;
}

void dropRestingParts(Project& project) {
    std::erase_if(project.parts, [](const PartEntry& part) {
        return part.source.value.isUndefined() && part == PartEntry{.node = part.node};
    });
}

HeldSelection::HeldSelection(Project project, const Scene& scene, const Pose& pose)
    : m_scene(scene), m_selection(project.selection) {
    settleFields(project, project.timeline.time);
    const std::vector<int> nodes = movedNodes(project, scene);
    for (const auto& [position, rotation, scale] : placingFields(project, scene)) {
        const int node = nodes[m_held.size()];
        glm::dmat4 space(1);
        if (!scene.isObject(node))
            space = nodeToWorld(scene, pose, node) * glm::inverse(placementMatrix(*position, *rotation, *scale));
        else if (scene.nodes[node].parent >= 0)
            space = nodeToWorld(scene, pose, scene.nodes[node].parent);
        m_held.push_back({*position, *rotation, *scale, space});
    }
}

void HeldSelection::change(Project& project, const Keying& keying,
                           const std::function<void(const Held&, const PlacingFields&)>& edit) const {
    if (project.selection != m_selection)
        return;
    const std::vector<PlacingFields> fields = placingFields(project, m_scene);
    editFields(project, keying, [&] {
        for (size_t index = 0; index < fields.size(); ++index)
            edit(m_held[index], fields[index]);
    });
    dropRestingParts(project);
}

void HeldSelection::move(Project& project, const glm::dmat4& motion, const Keying& keying) const {
    const bool turns = glm::dmat3(motion) != glm::dmat3(1);
    change(project, keying, [&](const Held& held, const PlacingFields& fields) {
        const glm::dmat4 before = held.space * placementMatrix(held.position, held.rotation, glm::dvec3(1));
        const glm::dmat4 moved = glm::inverse(held.space) * motion * before;
        if (!isFiniteMatrix(moved))
            return;
        PartEntry split;
        splitPlacement(moved, split.position, split.rotation, split.scale);
        // Turning about its own origin must leave no trace, or key, in its position.
        const bool stays = turns && glm::distance(motion * before[3], before[3]) < 1e-6 * glm::length(before[3]);
        *fields.position = stays ? held.position : split.position;
        // Keys mix angles, so these must not jump by a turn.
        *fields.rotation = turns ? anglesNear(split.rotation, *fields.rotation) : held.rotation;
    });
}

void HeldSelection::scale(Project& project, const glm::dvec3& factors, const Keying& keying) const {
    change(project, keying, [&](const Held& held, const PlacingFields& fields) {
        *fields.scale = glm::round(held.scale * factors * 1e6) / 1e6;
    });
}

} // namespace limn
