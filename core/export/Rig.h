#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// The scene as a tree in which one thing at most moves each node, as engines and glTF want it. A node of the scene
/// becomes a chain: its placement or its model's pose, then each move on top of that. It holds nothing hidden but
/// what carries something that is drawn, as a hidden skeleton does.
struct Rig {
    Rig(const Project& project, const Stage& stage);

    struct Node {
        QString name;
        int parent = -1;
        int source = 0;                      ///< In the scene.
        const SceneObject* object = nullptr; ///< It is this one's placement,
        const PartEntry* part = nullptr;     ///< or this one's move, or else a node of a model.
    };

    std::vector<Node> nodes; ///< Each before its children.
    // For each of the scene's nodes, or -1 where it is left out:
    std::vector<int> first;
    std::vector<int> posed; ///< The one that its model's clips move, or -1.
    std::vector<int> last;  ///< Holds its mesh and its model's further nodes.
    /// For each object: holds its model and its children.
    std::vector<int> ofObject;
};

/// Whether the part is a skin that a clip shows and hides. Its node then shrinks to nothing, which no engine's skin
/// follows by itself.
bool isBlinkingSkin(const Scene& scene, const Part& part);

} // namespace limn
