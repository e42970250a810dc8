#include "core/graph/SceneBuffers.h"

#include "core/effect/PassState.h"

namespace limn {

SceneBuffers::SceneBuffers(Graph& graph) : m_graph(graph), m_light(graph) {
    for (const Stack::Material& material : graph.stack.materials)
        for (const Pass& pass : material.file->passes)
            m_shapeNeeds |= limn::shapeNeeds(pass);
    const auto reflects = [](const Stack::Material& material) {
        return std::ranges::any_of(material.file->passes,
                                   [](const Pass& pass) { return pass.needs.testFlag(Need::Reflection); });
    };
    if (std::ranges::any_of(graph.stack.materials, reflects))
        graph.reflection = graph.add({.name = "reflection", .filtered = true, .kept = true, .levels = true});

    graph.scene = {{graph.add({.name = "picture", .multisampled = true, .fill = Resource::Fill::Background})},
                   {graph.add({.name = "ids", .format = idFormat(), .multisampled = true})},
                   {graph.add({.name = "normals", .format = Format::Rg16, .multisampled = true})},
                   {graph.add({.name = "depth", .format = Format::DepthStencil, .multisampled = true})}};
    GraphPass clear{.name = tr("clear"), .writes = graph.scene, .area = {Area::Around::Painted}};
    for (Write* write : clear.writes.all())
        write->load = Write::Load::Clear;
    add(std::move(clear));
}

void SceneBuffers::bind(GraphPass& pass, Needs needs, const When& when) {
    if (needs.testFlag(Need::SceneColor))
        pass.reads.push_back({"limnSceneColor", colorCopy(), when});
    if (needs.testFlag(Need::SceneBlur)) {
        const int offered = std::exchange(m_offeredBlur, noResource);
        pass.reads.push_back({"limnSceneLevels", offered == noResource ? blurredCopy() : offered, when});
        pass.features.push_back({ReadingFeature::SceneBlur, when});
    }
    if (needs.testFlag(Need::SceneDepth))
        pass.reads.push_back({"limnSceneDepth", depthFor(pass), when});
    if (needs.testFlag(Need::SceneIds))
        pass.reads.push_back({"limnSceneIds", m_graph.scene.ids.resource, when});
    if (needs.testFlag(Need::SceneNormals))
        pass.reads.push_back({"limnSceneNormals", m_graph.scene.normals.resource, when});
    if (needs.testFlag(Need::Reflection) && m_graph.reflection != noResource)
        pass.reads.push_back({"limnReflection", m_graph.reflection, when});
    if (needs.testFlag(Need::Lighting))
        m_light.bind(pass);
}

void SceneBuffers::add(GraphPass pass) {
    if (pass.writes.color.resource == m_graph.scene.color.resource)
        m_colorCopy = noResource;
    m_graph.passes.push_back(std::move(pass));
}

int SceneBuffers::keepColorCopy() {
    Resource& copy = m_graph.resources[m_lastColorCopy];
    copy.kept = true;
    copy.storage = "inspected";
    return m_lastColorCopy;
}

int SceneBuffers::colorCopy() {
    if (m_colorCopy == noResource) {
        m_lastColorCopy = m_colorCopy = m_graph.add({.name = "picture copy", .filtered = true});
        add({.name = tr("copy picture"),
             .draws = Draws::Copy,
             .reads = {{"source", m_graph.scene.color.resource}},
             .writes = {.color = {m_colorCopy, Write::Load::Ignore}}});
    }
    return m_colorCopy;
}

int SceneBuffers::blurredCopy() {
    const int copy = m_graph.add({.name = "blurred picture", .filtered = true, .levels = true});
    add({.name = tr("blur picture"),
         .draws = Draws::Copy,
         .reads = {{"source", m_graph.scene.color.resource}},
         .writes = {.color = {copy, Write::Load::Ignore}}});
    return copy;
}

int SceneBuffers::depthCopy(const When& when) {
    const int copy = m_graph.add({.name = "depth copy", .format = Format::DepthStencil, .multisampled = true});
    add({.name = tr("copy depth"),
         .draws = Draws::Copy,
         .when = when,
         .reads = {{"source", m_graph.scene.depth.resource}},
         .writes = {.depth = {copy, Write::Load::Ignore}}});
    return copy;
}

void SceneBuffers::markTransparent() {
    m_transparentMask = depthCopy({});
    add({.name = tr("clear stencil"),
         .draws = Draws::StencilClear,
         .stencilBit = transparentBit,
         .writes = {.depth = {m_transparentMask}}});
    GraphPass pass{.name = tr("mark transparent surfaces"),
                   .draws = Draws::Transparent,
                   .stencilBit = transparentBit,
                   .state = depthOnly(),
                   .writes = {.depth = {m_transparentMask}}};
    pass.state.insert(pass.state.end(), {{StateField::DepthWrite, {.number = 0}},
                                         {StateField::StencilUse, {.number = double(StencilUse::Mark)}}});
    bind(pass, m_shapeNeeds);
    add(std::move(pass));
}

int SceneBuffers::depthFor(const GraphPass& pass) {
    const int depth = m_graph.scene.depth.resource;
    const int tested = pass.writes.depth.resource;
    if (tested == noResource || (tested != depth && m_graph.resources[tested].alias != depth))
        return depth;
    const int copy = depthCopy(pass.writes.depth.when);
    if (pass.origin) {
        m_graph.resources[copy].alias = depth;
        m_graph.resources[copy].aliasWhen = {!Test{Fact::UsesDepth, pass.origin}};
    }
    return copy;
}

} // namespace limn
