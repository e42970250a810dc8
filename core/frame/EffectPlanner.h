#pragma once

#include "core/frame/Batcher.h"

namespace limn {

/// What the passes that are on need, all together.
Needs activeNeeds(const Look& look);
/// Only a surface's shape, written to depth and to what `outputs` names.
Batcher::StylesOf depthStyles(Features outputs = {});

/// Adds the steps of one effect to a plan.
class EffectPlanner {
public:
    /// `sceneIsPlain` says that the scene's depth holds every solid surface and nothing else.
    EffectPlanner(FramePlan& plan, const Surfaces& surfaces, Batcher& batcher, const StagedEffect& effect,
                  quint8 stencilBit, bool sceneIsPlain);

    /// Plans the effect's own passes.
    void run(bool stencilBitIsUsed);
    /// Plans another file's passes as though they were the effect's last, with `buffer` as their first.
    void inspect(const Look& inspector, int buffer);

    bool wroteSceneDepth() const { return m_wroteSceneDepth; }

private:
    Step& add(Step::Kind kind, const QString& what);
    void prepareTargets(Needs needs);
    DepthBuffer depthFor(const PassState& state);
    void addPasses(const Look& look);
    void addPass(const Look& look, int index);
    std::vector<Draw> drawsOf(const Look& look, int index, const PassState& state);

    FramePlan& m_plan;
    const Surfaces& m_surfaces;
    Batcher& m_batcher;
    const StagedEffect& m_effect;
    quint8 m_stencilBit;
    bool m_sceneIsPlain;
    int m_setup;
    std::vector<int> m_targets;
    std::vector<int> m_others;
    std::vector<int> m_clearTargets; ///< Those that are not in the scene's depth.
    Needs m_prepared;
    std::optional<bool> m_ownDepthIsThrough;
    bool m_stencilIsDirty = false;
    bool m_colorIsCopied = false;
    bool m_wroteSceneDepth = false;
};

} // namespace limn
