#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// The scene as a tree in which one thing at most moves each node, as engines and glTF want it. A node of the scene
/// becomes a chain: its placement or its model's pose, then each move on top of that.
struct Rig {
    Rig(const Project& project, const Stage& stage);

    struct Node {
        QString name;
        int parent = -1;
        int source = 0;                      ///< In the scene.
        const SceneObject* object = nullptr; ///< It is this one's placement,
        const PartEntry* part = nullptr;     ///< or this one's move, or else a node of a model.
        int move = -1;                       ///< The part's place among the stage's moves.
    };

    std::vector<Node> nodes; ///< Each before its children.
    // For each of the scene's nodes:
    std::vector<int> first;
    std::vector<int> posed; ///< The one that its model's clips move, or -1.
    std::vector<int> last;  ///< Holds its mesh and its model's further nodes.
    /// For each object: holds its model and its children.
    std::vector<int> ofObject;
};

/// A node's place in its model.
int placeInModel(const Scene& scene, int node);

} // namespace limn
