#pragma once

#include "core/project/Project.h"
#include "core/scene/Pose.h"
#include "core/stage/Assets.h"

namespace limn {

struct StagedMaterial {
    Look look;
    std::optional<int> queue;
};

struct StagedEffect {
    QString name;
    Look look;
    bool enabled = true;
    bool everything = true;  ///< It names no targets and excludes none.
    std::vector<int> groups; ///< For each node: 0 if it is no target, else a number for its listed target.
    bool followsSelection = false;
    bool hasErrors = false;
    bool underlay = false; ///< It draws only where no surface does, so its place among overlays does not matter.

    bool draws() const { return enabled && look.effect; }
    bool targets(int node) const { return everything || groups[node] != 0; }
};

/// A project with its files read and its names looked up: all that a frame needs but the time and the view.
struct Stage {
    static constexpr int notDrawn = -1;

    quint64 id = 0; ///< Differs for every stage made.
    std::shared_ptr<const Scene> scene = std::make_shared<const Scene>();
    std::vector<glm::dmat4> placements; ///< For each seed.
    std::vector<bool> hiddenNodes;
    std::vector<StagedMaterial> materials;
    std::vector<int> partMaterials;    ///< For each part, or `notDrawn`.
    std::vector<StagedEffect> effects; ///< One for each of the project's entries.
    Color background;
    std::optional<StagedEffect> backdrop;
    Light light;
    std::shared_ptr<const Panorama> panorama;
    QSet<QString> files; ///< All that it uses or lacks, built-in ones aside.
    Diagnostics diagnostics;

    /// Remembers the last pose, which a scene without clips keeps for all time.
    std::shared_ptr<const Pose> poseAt(double seconds) const;
    /// Of the parts that are drawn. With `groups`, only of those nodes that are in one.
    Bounds bounds(const Pose& pose, const std::vector<int>& groups = {}) const;

private:
    mutable std::shared_ptr<const Pose> m_pose;
    mutable double m_poseSeconds = 0;
};

/// Never fails: what is missing or wrong is reported and left out. The scene of `previous` is kept if it still holds.
Stage stageProject(const Project& project, Assets& assets, const Stage* previous = nullptr);

/// A file of shaders/engine as an effect on everything.
StagedEffect engineEffect(const QString& file, Assets& assets);

} // namespace limn
