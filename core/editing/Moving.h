#pragma once

#include "core/project/Keys.h"
#include "core/project/Project.h"
#include "core/scene/Pose.h"

// Placing what is selected: objects by their own fields, and nodes inside models by the project's `parts`.

namespace limn {

/// The nodes that move for the selection, none below another. A skin, which follows its joints, and a node that is
/// all that its model shows stand for their object.
std::vector<int> movedNodes(const Project& project, const Scene& scene);
glm::dmat4 nodeToWorld(const Scene& scene, const Pose& pose, int node);
/// Whether its numbers are finite, which those of a flat space's inverse are not.
bool isFiniteMatrix(const glm::dmat4& matrix);

/// The fields that place a node. They point into the project.
struct PlacingFields {
    glm::dvec3* position;
    glm::dvec3* rotation;
    glm::dvec3* scale;
};
/// For each of `movedNodes`. A part that has no entry gets one.
std::vector<PlacingFields> placingFields(Project& project, const Scene& scene);
/// Takes out the new entries of `parts` that move nothing.
void dropRestingParts(Project& project);

/// The selection as it was when a drag began. Each step of the drag starts from there.
class HeldSelection {
public:
    HeldSelection(Project project, const Scene& scene, const Pose& pose);

    /// Moves and turns it in the world.
    void move(Project& project, const glm::dmat4& motion, const Keying& keying) const;
    /// Along each node's own axes.
    void scale(Project& project, const glm::dvec3& factors, const Keying& keying) const;

private:
    struct Held {
        glm::dvec3 position, rotation, scale;
        glm::dmat4 space; ///< Takes those three into the world.
    };

    void change(Project& project, const Keying& keying,
                const std::function<void(const Held&, const PlacingFields&)>& edit) const;

    const Scene& m_scene;
    QStringList m_selection;
    std::vector<Held> m_held;
};

} // namespace limn
