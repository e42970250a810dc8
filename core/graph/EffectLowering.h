#pragma once

#include "core/effect/PassState.h"
#include "core/graph/DistanceField.h"

namespace limn {

/// Adds the passes of one effect to a graph, each after the services that it is the first to read.
class EffectLowering {
public:
    EffectLowering(SceneBuffers& scene, int effect, quint8 stencilBit)
        : m_scene(scene), m_graph(scene.graph()), m_effect(effect), m_stencilBit(stencilBit) {}

    void run();
    /// Runs the screen passes on what transparent surfaces are about to cover, and on a copy of the whole picture if
    /// one is given.
    void runBehindTransparent(int copy);
    /// Adds another effect's passes as though they were this one's last, with `buffer` as their first.
    void inspect(int inspector, int buffer);

private:
    const Stack::Entry& entry() const { return m_graph.stack.effects[m_effect]; }
    Test is(Fact fact) const { return {fact, {m_effect}}; }
    int addResource(Resource resource);
    void addBuffers();
    void addPasses(int effect);
    void confineByTransparent(GraphPass& pass, StencilUse use) const;
    GraphPass passFor(const Origin& origin) const;
    void bindAndAdd(GraphPass pass, int depth);
    void bindTargets(GraphPass& pass, Needs needs);
    void addShapes(const QString& name, Draws draws, const Writes& writes, const When& when = {});
    const Writes& targets();
    int depthThroughOthers();
    int depthWithTransparent();

    SceneBuffers& m_scene;
    Graph& m_graph;
    int m_effect;
    quint8 m_stencilBit;
    std::vector<int> m_buffers;
    Writes m_targets; ///< The targets alone, with a margin around the view.
    std::optional<DistanceField> m_field;
    int m_depthThroughOthers = noResource;
    int m_depthWithTransparent = noResource;
};

} // namespace limn
