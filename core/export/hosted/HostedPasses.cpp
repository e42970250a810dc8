#include "core/export/hosted/HostedPasses.h"

#include "core/graph/GraphJson.h"

namespace limn {
namespace {

QJsonObject stateData(const RenderState& state) {
    const auto& [color, alpha] = state.blend;
    const Stencil& stencil = state.stencil;
    using Field = StateField;
    const std::initializer_list<std::pair<Field, double>> fields{{Field::Cull, int(state.cull)},
                                                                 {Field::DepthTest, int(state.depthTest)},
                                                                 {Field::DepthWrite, state.depthWrite},
                                                                 {Field::SlopeBias, state.slopeBias},
                                                                 {Field::DepthBias, state.depthBias},
                                                                 {Field::ColorMask, state.colorMask},
                                                                 {Field::ColorSource, int(color.source)},
                                                                 {Field::ColorTarget, int(color.target)},
                                                                 {Field::ColorOp, int(color.op)},
                                                                 {Field::AlphaSource, int(alpha.source)},
                                                                 {Field::AlphaTarget, int(alpha.target)},
                                                                 {Field::AlphaOp, int(alpha.op)},
                                                                 {Field::StencilCompare, int(stencil.compare)},
                                                                 {Field::StencilReference, stencil.reference},
                                                                 {Field::StencilReadMask, stencil.readMask},
                                                                 {Field::StencilWriteMask, stencil.writeMask},
                                                                 {Field::StencilPass, int(stencil.pass)},
                                                                 {Field::StencilFail, int(stencil.fail)},
                                                                 {Field::StencilDepthFail, int(stencil.depthFail)}};
    QJsonObject data;
    for (const auto& [field, number] : fields)
        data[nameOf(field)] = number;
    return data;
}

/// Each pass of the surface that leaves depth, without its colour.
std::vector<Style> solidShapes(const Surface& surface) {
    std::vector<Style> shapes;
    for (const Style& style : surface.styles) {
        if (!style.state.depthWrite)
            continue;
        Style& shape = shapes.emplace_back(Style{.state = style.state, .edges = style.edges});
        for (size_t index = 0; index < style.looks.size(); ++index) {
            if (!style.recipe.layers[index].pass().shapes())
                continue;
            shape.recipe.layers.emplace_back(style.recipe.layers[index]).role = Layer::Role::Shape;
            shape.looks.push_back(style.looks[index]);
        }
    }
    return shapes;
}

/// Gives one pass its styles.
class Dresser {
public:
    Dresser(const HostedGraph& graph, size_t pass, const EffectList& effects, bool hasPanorama,
            HostedPrograms& programs)
        : m_graph(graph), m_pass(graph.passes[pass]), m_job(graph.jobs[pass]), m_effects(effects),
          m_programs(programs) {
        m_always = Features(m_job.output)
                       .setFlag(HostFeature::NoColor, !m_pass.writes.color)
                       .setFlag(LightFeature::Panorama, hasPanorama && !m_pass.drawsShadows());
        for (const Switch& each : m_pass.features) {
            const auto isKnown = [&](const Test& test) { return std::ranges::count(m_pass.when, test) > 0; };
            // The blur is there whenever a surface reads it.
            if (std::ranges::all_of(each.when, isKnown) || each.feature == ReadingFeature::SceneBlur)
                m_always |= each.feature;
            else
                m_switches.push_back(each);
        }
    }

    void addTo(QJsonObject& data, const std::vector<Surface>& surfaces) {
        QJsonArray switches;
        QJsonArray styles;
        for (const Switch& each : m_switches)
            switches << toJson(each.when, m_graph);
        for (size_t bits = 0; m_pass.draws >= Draws::Screen && bits < size_t(1) << m_switches.size(); ++bits) {
            Features features = m_always;
            for (size_t bit = 0; bit < m_switches.size(); ++bit)
                features.setFlag(m_switches[bit].feature, (bits >> bit & 1) != 0);
            QJsonArray bySurface;
            for (const Surface& surface : m_pass.drawsMeshes() ? surfaces : std::vector<Surface>(1))
                bySurface << stylesOn(surface, features);
            styles << bySurface;
        }
        data["switches"] = switches;
        data["styles"] = styles;
    }

    Needs needs;
    QSet<QString> samplers{"source"}; ///< That one is a copy's.

private:
    std::vector<Style> undressed(const Surface& surface) const {
        if (!m_pass.drawsMeshes())
            return {{}};
        const bool isInQueue = m_pass.queue == surface.queue || m_job.ofTheGame;
        if (m_pass.draws == Draws::Surfaces)
            return isInQueue ? surface.styles : std::vector<Style>();
        if (m_job.ofSolids)
            return isInQueue && surface.solid ? solidShapes(surface) : std::vector<Style>();
        const bool isDrawn = m_pass.drawsShadows()                 ? surface.solid || surface.stippled
                             : m_pass.draws == Draws::Solids       ? surface.solid
                             : m_pass.draws == Draws::Glass        ? surface.glass
                             : m_pass.draws == Draws::GlassTargets ? !surface.solid
                                                                   : true;
        return isDrawn && !surface.styles.empty() ? std::vector{surface.shapeFor(m_pass, m_graph)}
                                                  : std::vector<Style>();
    }

    void dress(Style& style, Features offered) const {
        Features& features = style.recipe.features;
        style.recipe.engineFile = m_pass.engineFile;
        if (m_pass.origin) {
            const Look& look = m_effects[m_pass.origin.effect]->look;
            style.addPaint(look, m_pass.origin.pass, stateFrom(m_pass.state, look), true);
            style.recipe.layers.back().values = openSpecialisation(look);
        }
        // A mesh that lacks an attribute gives a neutral one.
        for (const MeshFeature ofMesh :
             {MeshFeature::Skinned, MeshFeature::Morphed, MeshFeature::Colors, MeshFeature::Tangents})
            features.setFlag(ofMesh, m_pass.drawsMeshes());
        features.setFlag(ScreenFeature::Screen, !m_pass.drawsMeshes())
            .setFlag(ScreenFeature::Tiles, m_pass.draws == Draws::FieldTiles)
            .setFlag(ScreenFeature::FieldTiles, m_pass.draws == Draws::FieldTiles);
        style.recipe.addFeatures(offered);
    }

    QJsonArray layersOf(const Style& style) const {
        QJsonArray layers;
        for (size_t layer = 0; layer < style.looks.size(); ++layer) {
            const auto isIts = [&](const StagedEffect* each) { return &each->look == style.looks[layer]; };
            const int effect =
                style.looks[layer] ? int(std::ranges::find_if(m_effects, isIts) - m_effects.begin()) : -1;
            const auto coat = std::ranges::find(m_graph.coats, Origin{effect, style.recipe.layers[layer].passIndex});
            layers << QJsonObject{{"effect", effect},
                                  {"coat", coat == m_graph.coats.end() ? -1 : int(coat - m_graph.coats.begin())}};
        }
        return layers;
    }

    QJsonArray stylesOn(const Surface& surface, Features features) {
        QJsonArray styles;
        if (!surface.solid) // the map is of what lies behind it
            features.setFlag(LightFeature::Occlusion, false);
        for (Style& style : undressed(surface)) {
            dress(style, features);
            const Recipe& recipe = style.recipe;
            const int program = m_programs.add(recipe);
            if (program < 0)
                continue;
            needs |= m_pass.drawsMeshes() ? recipe.needs() : Needs();
            for (const auto& sampler : std::as_const(m_programs.list[program].samplers))
                samplers << sampler.toObject().value("key").toString();
            QJsonObject data{{"program", program},
                             {"layers", layersOf(style)},
                             {"cull", int(style.state.cull)},
                             {"edges", int(style.edges)},
                             {"needsEdges", recipe.needs().testFlag(Need::Edges)},
                             {"smoothNormals", recipe.needs().testFlag(Need::SmoothNormals)},
                             {"moves", recipe.movesVertices()},
                             {"eachLamp", !recipe.layers.empty() && recipe.layers.back().pass().eachLamp},
                             {"whole", recipe.wholeProgram() != nullptr}};
            if (m_pass.draws == Draws::Surfaces)
                data["state"] = stateData(style.state);
            styles << data;
        }
        return styles;
    }

    const HostedGraph& m_graph;
    const GraphPass& m_pass;
    const HostedGraph::Job& m_job;
    const EffectList& m_effects;
    HostedPrograms& m_programs;
    Features m_always;
    std::vector<Switch> m_switches;
};

/// The resources that a later pass may read.
class Wanted {
public:
    explicit Wanted(const Graph& graph) : m_graph(graph), m_resources{graph.results.color.resource} {}

    void add(int resource) { m_resources.insert({resource, m_graph.resources[resource].standIn}); }
    bool has(const Write& write) const {
        if (!write)
            return false;
        const int standIn = m_graph.resources[write.resource].standIn;
        return m_resources.contains(write.resource) || (standIn != noResource && m_resources.contains(standIn));
    }

private:
    const Graph& m_graph;
    std::set<int> m_resources;
};

} // namespace

HostedPasses hostedPasses(const HostedGraph& graph, const EffectList& effects, const std::vector<Surface>& surfaces,
                          bool hasPanorama, HostedPrograms& programs) {
    const QJsonObject printed = toJson(graph);
    HostedPasses made{.resources = printed["resources"].toArray()};
    Wanted wanted(graph);
    for (size_t index = graph.passes.size(); index-- > 0;) {
        const GraphPass& pass = graph.passes[index];
        const HostedGraph::Job& job = graph.jobs[index];
        const bool onlyColor = job.output != Features();
        const bool hasSurfaces = pass.queue == 0 || std::ranges::count(surfaces, pass.queue, &Surface::queue) > 0;
        if (!hasSurfaces || !(wanted.has(pass.writes.color) || (!onlyColor && wanted.has(pass.writes.depth))))
            continue;
        QJsonObject data = printed["passes"][qsizetype(index)].toObject();
        Dresser dresser(graph, index, effects, hasPanorama, programs);
        dresser.addTo(data, surfaces);
        made.meshNeeds |= dresser.needs;
        QJsonArray reads;
        for (qsizetype read = 0; read < qsizetype(pass.reads.size()); ++read) {
            if (!dresser.samplers.contains(QString::fromStdString(pass.reads[read].sampler)))
                continue;
            reads << data.value("reads")[read];
            wanted.add(pass.reads[read].resource);
        }
        if (pass.writes.depth)
            wanted.add(pass.writes.depth.resource);
        data["reads"] = reads;
        data["onlyColor"] = onlyColor;
        data.remove("program");
        if (pass.origin)
            data["origin"] = QJsonObject{{"effect", pass.origin.effect}, {"pass", pass.origin.pass}};
        if (job.ofTheGame)
            data["draws"] = "gameSolids";
        made.passes.prepend(data);
    }
    return made;
}

} // namespace limn
