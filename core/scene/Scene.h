#pragma once

#include "core/scene/Model.h"

#include <QHash>

namespace limn {

/// What of an object decides the scene's structure.
struct SceneSeed {
    QString name;
    int parent = -1; ///< Among the seeds, which list each object before its children.
    std::shared_ptr<const Model> model;
    int clip = -1;

    bool operator==(const SceneSeed&) const = default;
};

struct SceneNode {
    QString name;
    QString path;
    int parent = -1;
    int end = 0;    ///< One past the last node below this one.
    int object = 0; ///< The seed that it belongs to.

    /// See `ModelNode::isInstance`. It has its parent's path, and no list shows it.
    bool isInstance() const { return name.isEmpty(); }
};

/// One material slot of one node: the unit of drawing.
struct Part {
    int node = 0;
    int slot = 0;
    std::shared_ptr<const Mesh> mesh;
    int geometry = 0; ///< The same for all parts that show this slot of this mesh.

    const Section& section() const { return mesh->sections[slot]; }
};

/// The objects and their models as one tree, without placement or materials. Immutable.
struct Scene {
    explicit Scene(std::vector<SceneSeed> objects = {});

    std::vector<SceneSeed> seeds;
    std::vector<int> objectNodes; ///< For each seed. Its model's nodes follow in their order.
    std::vector<SceneNode> nodes; ///< Each before its children.
    std::vector<Part> parts;      ///< In the order of their nodes.
    QHash<QString, int> nodeByPath;

    int find(const QString& path) const { return nodeByPath.value(path, -1); }
    bool isObject(int node) const { return objectNodes[nodes[node].object] == node; }
    bool isAnimated() const;
    const Model& modelOf(const Part& part) const { return *seeds[nodes[part.node].object].model; }
    /// The node must be one of a model's.
    const ModelNode& modelNode(int node) const {
        return seeds[nodes[node].object].model->nodes[node - objectNodes[nodes[node].object]];
    }
    /// As its model calls it.
    const QString& materialName(const Part& part) const {
        return modelOf(part).materials[part.section().material].name;
    }
    /// The parts of the nodes from `first` up to `end`.
    std::span<const Part> partsOf(int first, int end) const;
    /// The node's material slots: its own parts, or those of its first instance.
    std::span<const Part> slotsOf(int node) const;
    /// For each node, 1 + the index in `paths` of the nearest one that names it or a node above it; else 0.
    std::vector<int> groups(const QStringList& paths) const;
};

/// Of the objects at the top level, which together are everything.
QStringList topLevelPaths(const Scene& scene);

/// What stands among node paths for every surface whose material has that name in its model. No node has this path.
QString materialTarget(const QString& name);
/// The material's name, or nothing for a node's path.
std::optional<QString> targetedMaterial(const QString& path);

/// The name as one step of a path.
QString nodeName(const QString& wanted, const QString& ifEmpty);

} // namespace limn
