#pragma once

#include "core/base/Names.h"
#include "core/project/Project.h"
#include "core/scene/Scene.h"

#include <map>

namespace limn {

/// A project's objects as a flat list, in which an edit is a change of parent. It empties the project's objects of
/// their children until `store` puts the tree back.
class ObjectTree {
public:
    static constexpr int top = -1;
    static constexpr int nowhere = -2;

    ObjectTree(Project& project, const Scene& scene);

    SceneObject& object(int index) { return m_items[index].object; }
    /// As it was before the edit.
    const SceneNode& nodeOf(int index) const { return m_scene.nodes[m_scene.objectNodes[index]]; }
    QString pathOf(int index) const;

    /// The new object is nowhere until it is placed.
    int add(const SceneObject& object);
    /// Under a name that is free there.
    void place(int index, int parent);
    void store();

private:
    struct Item {
        SceneObject object;
        int parent = top;
    };

    void collectNames(int parent, UniqueNames& names) const;
    std::vector<SceneObject> below(int parent, const std::multimap<int, int>& children) const;

    Project& m_project;
    const Scene& m_scene;
    std::vector<Item> m_items;
    std::multimap<int, int> m_firstChildren; ///< By parent, as they were before the edit.
    std::map<int, UniqueNames> m_names;
};

/// Old node paths and their new ones. An empty new one means gone.
using Moves = QHash<QString, QString>;

/// Rewrites every node path of the project. With `copy` the old paths stay, and the new ones join them.
void followMoves(Project& project, const Moves& moves, bool copy = false);

} // namespace limn
