#pragma once

#include "core/graph/LightMaps.h"

namespace limn {

/// Starts a graph with the picture, the buffers beside it and the maps of the light, and lets the passes that follow
/// read them.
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
    /// Adds a pass that copies the picture, with mipmaps.
    int blurredCopy();
    /// The next pass that reads the picture blurred gets this copy.
    void offerBlurredCopy(int copy) { m_offeredBlur = copy; }
    /// Adds the passes that mark the samples in which a transparent surface shows, in the stencil of `transparentMask`.
    void markTransparent();
    int transparentMask() const { return m_transparentMask; }
    static constexpr quint8 transparentBit = 1;
    /// Makes the last copy of the picture outlive the frame.
    int keepColorCopy();

private:
    int colorCopy();
    int depthFor(const GraphPass& pass);

    Graph& m_graph;
    LightMaps m_light;
    int m_transparentMask = noResource;
    int m_offeredBlur = noResource;
    int m_colorCopy = noResource; ///< None after the picture has changed.
    int m_lastColorCopy = noResource;
    Needs m_shapeNeeds;
};

} // namespace limn
