#pragma once

#include "core/frame/Batcher.h"

namespace limn {

/// What one frame has for one effect.
struct EffectFacts {
    std::vector<int> targets, transparentTargets, others; ///< Parts.
    int reach = 0;                                        ///< Of its distance field, in pixels. 0 while it has none.
    bool separate = false;
    bool shadesTransparent = false;
    bool targetsAreScene = false;
    int margin = 0; ///< Of its targets' buffers, in pixels: whole tiles.

    bool isWide() const;
    /// How far the field is worked out. The coarse points around a pixel at a line's edge lie a little beyond it.
    int fieldReach() const;
};

/// Answers a graph's tests for one frame.
class Facts {
public:
    Facts(const FramePlan& plan, const EffectList& effects, const Surfaces& surfaces, const Batcher& batcher,
          bool seeThrough);

    bool operator()(const Test& test) const;
    const EffectFacts& of(int effect) const { return m_ofEffects[effect]; }
    /// Those that a pass draws.
    const std::vector<int>& partsOf(const GraphPass& pass) const;

private:
    EffectFacts factsOf(int index, const Batcher& batcher) const;
    PassState stateOf(const Origin& origin) const;
    bool goesThrough(const Origin& origin) const;
    bool hasBackdrop() const;
    bool fillsBackgroundLast() const;

    const FramePlan& m_plan;
    const EffectList& m_effects;
    const Surfaces& m_surfaces;
    bool m_seeThrough;
    std::vector<EffectFacts> m_ofEffects;
    std::map<int, std::vector<int>> m_queues;
};

/// Image pixels, across and up. For a pass that does not say, it is the longest of its effect's lengths.
glm::vec2 reachOf(const GraphPass& pass, const EffectList& effects, float pixelScale);

} // namespace limn
