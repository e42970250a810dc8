#include "core/graph/LightMaps.h"

#include "core/effect/PassState.h"

namespace limn {
namespace {

using Load = Write::Load;

constexpr int sunSide = 2048;
constexpr int lampsSide = 4096;

int addShadowMap(Graph& graph, const QString& name, int side, GraphPass pass) {
    const int map = graph.add(
        {.name = name, .format = Format::ShadowDepth, .size = {.side = side}, .filtered = true, .kept = true});
    pass.state = depthOnly();
    pass.state.insert(pass.state.end(),
                      {{StateField::SlopeBias, {.number = 2}}, {StateField::DepthBias, {.number = 2}}});
    pass.writes.depth = {map, Load::Clear};
    graph.passes.push_back(std::move(pass));
    return map;
}

/// Surfaces read it while they are drawn, so it needs their depth beforehand.
int addOcclusion(Graph& graph) {
    const int depth = graph.add({.name = "solids' depth", .format = Format::DepthStencil});
    const int normals = graph.add({.name = "solids' normals", .format = Format::Rg16});
    const int grainy = graph.add({.name = "grainy occlusion", .format = Format::R16F});
    const int smooth = graph.add({.name = "occlusion", .format = Format::R16F});
    graph.passes.push_back({.name = tr("solids"),
                            .draws = Draws::Solids,
                            .state = depthOnly(),
                            .writes = {.normals = {normals, Load::Clear}, .depth = {depth, Load::Clear}}});
    GraphPass pass{.name = tr("occlusion"),
                   .engineFile = "occlusion/search.frag",
                   .draws = Draws::Screen,
                   .reads = {{"limnSolidDepth", depth}, {"limnSolidNormals", normals}},
                   .writes = {.color = {grainy, Load::Clear}},
                   .area = {Area::Around::Surfaces}};
    graph.passes.push_back(pass);
    pass.name = tr("smooth occlusion");
    pass.engineFile = "occlusion/smooth.frag";
    pass.reads.push_back({"limnGrainy", grainy});
    pass.writes.color.resource = smooth;
    graph.passes.push_back(std::move(pass));
    return smooth;
}

} // namespace

LightMaps::LightMaps(Graph& graph)
    : m_sun(addShadowMap(graph, "shadow map", sunSide, {.name = tr("shadows"), .draws = Draws::Casters})),
      m_lamps(addShadowMap(graph, "lamps' shadow map", lampsSide,
                           {.name = tr("lamps' shadows"), .draws = Draws::LampCasters})),
      m_occlusion(addOcclusion(graph)) {}

void LightMaps::bind(GraphPass& pass) const {
    pass.reads.insert(pass.reads.end(), {{"limnShadow", m_sun, {{Fact::Shadows}}},
                                         {"limnLampShadow", m_lamps, {{Fact::LampShadows}}},
                                         {"limnOcclusion", m_occlusion, {{Fact::Occlusion}}}});
    pass.features.insert(pass.features.end(),
                         {{LightFeature::Shadows, {{Fact::Shadows}}},
                          {LightFeature::TransparentShadows, {{Fact::Shadows}, {Fact::TransparentCasts}}},
                          {LightFeature::Lamps, {{Fact::Lamps}}},
                          {LightFeature::LampShadows, {{Fact::LampShadows}}},
                          {LightFeature::AmbientShadows, {{Fact::AmbientShadows}}},
                          {LightFeature::Occlusion, {{Fact::Occlusion}}}});
}

} // namespace limn
