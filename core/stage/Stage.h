#pragma once

#include "core/project/Project.h"
#include "core/scene/Pose.h"
#include "core/stage/Assets.h"

namespace limn {

struct Animation;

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
    /// Replaces `groups` if it names materials: for each node, a group for each of `Stage::idSteps`.
    std::vector<int> surfaceGroups;

    bool draws() const { return enabled && look.effect; }
    /// Materials aside; see `Stage::isTarget`.
    bool targets(int node) const { return everything || groups[node] != 0; }
};

struct StagedLamp {
    int node = 0;
    Lamp values;
    bool ofModel = false; ///< It casts shadows while the sun does.
};

/// A project with its files read and its names looked up: all that a frame needs but the time and the view.
/// What is keyed has the value of one moment; `at` and `seek` give it another's.
struct Stage {
    static constexpr int notDrawn = -1;

    quint64 id = 0; ///< Differs for every stage made.
    std::shared_ptr<const Scene> scene = std::make_shared<const Scene>();
    std::vector<glm::dmat4> placements;  ///< For each seed.
    std::vector<ClipTiming> clipTimings; ///< For each seed.
    std::vector<NodeMove> nodeMoves;     ///< In the order of their nodes.
    std::vector<bool> hiddenNodes;
    QStringList namedMaterials; ///< The models' materials that targets or the selection name.
    std::vector<int> partSteps; ///< For each part, 1 + its material's place among those, or 0. Empty without any.
    int idSteps = 1;            ///< A power of two above every step.
    std::vector<StagedMaterial> materials;
    std::vector<int> partMaterials;    ///< For each part, or `notDrawn`.
    std::vector<StagedEffect> effects; ///< One for each of the project's entries.
    Color background;
    std::optional<StagedEffect> backdrop;
    std::optional<StagedEffect> shownPanorama; ///< Drawn over the backdrop.
    std::vector<StagedLamp> lamps;             ///< Without hidden ones.
    Light light;
    std::shared_ptr<const Panorama> panorama;
    QSet<QString> files; ///< All that it uses or lacks, built-in ones aside.
    Diagnostics diagnostics;
    std::shared_ptr<const Animation> animation; ///< Null if nothing that it holds is keyed.

    /// Gives what is keyed its value at that time. The values themselves take no allocation.
    void seek(double seconds);
    /// This stage if it stands at that time or has no keys. Else a copy that does, and holds until the next call.
    const Stage& at(double seconds) const;
    void setBackground(const Color& bottom, const std::optional<Color>& top);
    /// After a change of `light` too.
    void setPanorama(std::shared_ptr<const Panorama> chosen);

    /// What the part draws into the buffer of ids: its node counted from 1, and its step as the fraction.
    float idOf(int part) const;
    /// Where the part is in an effect's `surfaceGroups`.
    size_t surfaceOf(int part) const;
    bool isTarget(const StagedEffect& effect, int part) const;

    /// Remembers the last pose, which a scene without clips keeps for all time.
    std::shared_ptr<const Pose> poseAt(double seconds) const;
    /// Of the parts that are drawn. With `groups`, only of those nodes that are in one.
    Bounds bounds(const Pose& pose, const std::vector<int>& groups = {}) const;

private:
    /// A copy of a stage may be changed, so it starts without one.
    struct OtherMoment {
        OtherMoment() = default;
        OtherMoment(const OtherMoment&) {}
        OtherMoment& operator=(const OtherMoment& other) {
            if (this != &other)
                stage.reset();
            return *this;
        }

        std::shared_ptr<Stage> stage;
    };

    std::optional<double> m_seconds;
    mutable OtherMoment m_other;
    mutable std::shared_ptr<const Pose> m_pose;
    mutable double m_poseSeconds = 0;
};

/// Never fails: what is missing or wrong is reported and left out. The scene of `previous` is kept if it still holds.
Stage stageProject(const Project& project, Assets& assets, const Stage* previous = nullptr);

/// A file of shaders/engine as an effect on everything.
StagedEffect engineEffect(const QString& file, Assets& assets);

} // namespace limn
