#pragma once

#include "core/graph/Graph.h"

namespace limn {

/// The state of a pass that draws only the depth, ids and normals of shapes.
StateRules depthOnly();

/// Starts a graph with the picture, the buffers beside it and the shadow map, and lets the passes that follow read
/// them.
class SceneBuffers {
public:
    explicit SceneBuffers(Graph& graph);

    Graph& graph() const { return m_graph; }
    Format idFormat() const { return m_graph.stack.fewNodes ? Format::R16F : Format::R32F; }
    /// What the materials may read where they cut holes, and so every pass that draws their shapes.
    Needs shapeNeeds() const { return m_shapeNeeds; }

    /// Gives a pass what it needs of the scene. No pass can read what it draws into, so this may add a copy. Its
    /// writes must be known.
    void bind(GraphPass& pass, Needs needs, const When& when = {});
    void add(GraphPass pass);
    /// Adds a pass that copies the scene's depth.
    int depthCopy(const When& when);
    /// Makes the last copy of the picture outlive the frame.
    int keepColorCopy();

private:
    int colorCopy();
    int blurredCopy();
    int depthFor(const GraphPass& pass);

    Graph& m_graph;
    int m_shadowMap = noResource;
    int m_colorCopy = noResource; ///< None after the picture has changed.
    int m_lastColorCopy = noResource;
    Needs m_shapeNeeds;
};

} // namespace limn
