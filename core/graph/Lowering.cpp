#include "core/graph/Lowering.h"

#include "core/effect/PassState.h"
#include "core/graph/EffectLowering.h"

namespace limn {
namespace {

using Load = Write::Load;

/// For each queue that a material may draw in, what its passes may need there.
std::map<int, Needs> queuesOf(const Stack& stack) {
    std::map<int, Needs> queues;
    for (const Stack::Material& material : stack.materials) {
        Needs needs;
        for (const Pass& pass : material.file->passes)
            needs |= pass.needs;
        needs.setFlag(Need::SceneBlur, false);
        for (const int index : material.file->surfacePasses()) {
            const Pass& pass = material.file->passes[index];
            for (const double queue : possibleValues(pass.surfaceState, StateField::Queue))
                queues[material.queue.value_or(int(queue))] |= needs | pass.needs;
        }
    }
    return queues;
}

std::vector<Origin> coatsOf(const Stack& stack) {
    std::vector<Origin> coats;
    for (int effect = 0; effect < int(stack.effects.size()); ++effect)
        for (int pass = 0; pass < int(stack.effects[effect].file->passes.size()); ++pass)
            if (stack.effects[effect].file->passes[pass].isCoat())
                coats.push_back({effect, pass});
    return coats;
}

class StackLowering {
public:
    explicit StackLowering(const Stack& stack) : m_graph{stack}, m_scene(m_graph), m_queues(queuesOf(stack)) {}

    Graph run() {
        const auto& inspection = m_graph.stack.inspection;
        const int count = int(m_graph.stack.effects.size()) - int(inspection.has_value());
        bool ended = false;
        for (int effect = 0; effect < count && !ended; ++effect) {
            addSurfacesUpTo(m_graph.stack.effects[effect].file->queue);
            EffectLowering lowering = addEffect(effect);
            ended = inspection && inspection->effect == effect;
            if (ended)
                lowering.inspect(count, inspection->buffer);
        }
        if (!ended)
            addSurfacesUpTo(std::numeric_limits<int>::max());
        if (!ended && inspection)
            addEffect(count);
        m_graph.coats = coatsOf(m_graph.stack);
        if (inspection)
            m_graph.inspected = m_scene.keepColorCopy();
        if (m_graph.reflection != noResource)
            keepReflection();
        addImage();
        return std::move(m_graph);
    }

private:
    void addSurfacesUpTo(int lastQueue) {
        while (!m_queues.empty() && m_queues.begin()->first <= lastQueue) {
            const auto [queue, needs] = *m_queues.begin();
            m_queues.erase(queue);
            if (queue > queue::lastOpaque && m_scene.transparentMask() == noResource)
                addEffectsBehindTransparent(queue, needs.testFlag(Need::SceneBlur));
            GraphPass pass = surfacesOf(queue, needs);
            if (queue == queue::refracting)
                addGlassLayers(std::move(pass));
            else
                m_scene.add(std::move(pass));
        }
    }

    /// Adds the copies that the pass reads, but not the pass.
    GraphPass surfacesOf(int queue, Needs needs) {
        GraphPass pass{.name = queue <= queue::lastOpaque ? tr("opaque surfaces") : tr("transparent surfaces"),
                       .draws = Draws::Surfaces,
                       .queue = queue,
                       .when = {{.fact = Fact::HasSurfaces, .queue = queue}},
                       .writes = m_graph.scene};
        if (queue == queue::refracting) {
            pass.name = tr("refracting surfaces");
            pass.writes = {.color = m_graph.scene.color, .depth = {m_scene.depthCopy(pass.when)}};
        }
        for (const Need need : {Need::SceneColor, Need::SceneBlur, Need::SceneDepth, Need::SceneIds, Need::SceneNormals,
                                Need::Reflection})
            m_scene.bind(pass, needs & need, {{.fact = Fact::SurfacesNeed, .queue = queue, .needs = need}});
        m_scene.bind(pass, Need::Lighting); // a coat may read it too
        if (needs.testAnyFlags(Need::SceneColor | Need::SceneBlur | Need::SceneDepth))
            pass.reach.reset();
        return pass;
    }

    /// Glass shows a copy of the picture, so all that is transparent behind it is drawn and copied first.
    void addGlassLayers(GraphPass glass) {
        std::vector<GraphPass> layer;
        if (const auto blended = m_queues.find(queue::transparent); blended != m_queues.end()) {
            GraphPass& behind = layer.emplace_back(surfacesOf(blended->first, blended->second));
            behind.name = tr("transparent surfaces behind glass");
            behind.when.push_back(glass.when[0]);
        }
        for (const Binding& read : glass.reads)
            if (read.sampler == "limnSceneColor" || read.sampler == "limnSceneLevels")
                layer.push_back({.name = tr("copy what is behind glass"),
                                 .draws = Draws::Copy,
                                 .reads = {{"source", m_graph.scene.color.resource}},
                                 .writes = {.color = {read.resource}},
                                 .area = {Area::Around::Planned}});
        layer.push_back(std::move(glass));
        for (GraphPass& pass : layer) {
            pass.perGlassLayer = true;
            m_scene.add(std::move(pass));
        }
    }

    /// An effect with a `glass` pass treats a transparent surface and what lies behind it apart.
    void addEffectsBehindTransparent(int queue, bool refracts) {
        std::vector<int> effects;
        for (int effect = 0; effect < int(m_graph.stack.effects.size()); ++effect)
            if (const Effect& file = *m_graph.stack.effects[effect].file;
                file.queue >= queue && file.hasPass(Pass::Draw::Transparent))
                effects.push_back(effect);
        if (effects.empty())
            return;
        m_scene.markTransparent();
        const int copy = refracts ? m_scene.blurredCopy() : noResource; // bent light comes from beside the glass too
        for (const int effect : effects)
            EffectLowering(m_scene, effect, 0).runBehindTransparent(copy);
        m_scene.offerBlurredCopy(copy);
    }

    EffectLowering addEffect(int effect) {
        constexpr int stencilBits = 8;
        // Lent from the top, since shaders that set raw stencil values mostly use small ones.
        const auto bit = quint8(0x80 >> m_stencilUsers % stencilBits);
        const bool usesStencil = std::ranges::any_of(m_graph.stack.effects[effect].file->passes, [](const Pass& pass) {
            return mayDiffer(pass.state, StateField::StencilUse);
        });
        if (usesStencil && m_stencilUsers++ >= stencilBits)
            m_scene.add({.name = tr("clear stencil"),
                         .owner = effect,
                         .draws = Draws::StencilClear,
                         .stencilBit = bit,
                         .when = {{Fact::Enabled, {effect}}},
                         .writes = {.depth = m_graph.scene.depth}});
        EffectLowering lowering(m_scene, effect, bit);
        lowering.run();
        return lowering;
    }

    void addImage() {
        const int image = m_graph.add({.name = "image",
                                       .format = Format::Rgba8,
                                       .size = {.isOutput = true},
                                       .filtered = true,
                                       .kept = true,
                                       .fill = Resource::Fill::EncodedBackground});
        m_graph.results.color = {image};
        const Test shows{Fact::ShowsImage};
        m_scene.add({.name = tr("clear image"),
                     .when = {shows},
                     .writes = {.color = {image, Load::Clear}},
                     .area = {Area::Around::Unpainted},
                     .finishes = true});
        addSum();
        const Test refined{Fact::Refined};
        m_scene.add({.name = tr("present"),
                     .engineFile = "present.frag",
                     .draws = Draws::Screen,
                     .when = {shows},
                     .features = {{PresentFeature::ToneMapping, {{Fact::ToneMapped}}},
                                  {PresentFeature::NeutralTones, {{Fact::NeutralTones}}},
                                  {PresentFeature::AgxTones, {{Fact::AgxTones}}},
                                  {PresentFeature::KeepAlpha, {{Fact::SeeThrough}}},
                                  {PresentFeature::Dither, {{Fact::Dithered}}}},
                     .reads = {{"limnPicture", m_graph.scene.color.resource, {!refined}},
                               {"limnPicture", m_graph.sum, {refined}}},
                     .writes = {.color = {image}},
                     .area = {Area::Around::Painted},
                     .finishes = true});
    }

    void addSum() {
        m_graph.sum = m_graph.add({.name = "sum of frames", .format = Format::Rgba32F, .kept = true});
        const Argument one{.number = double(BlendFactor::One)};
        m_scene.add({.name = tr("add frame"),
                     .engineFile = "accumulate.frag",
                     .draws = Draws::Screen,
                     .when = {{Fact::AddsFrame}},
                     .state = {{StateField::ColorTarget, one}, {StateField::AlphaTarget, one}},
                     .features = {{PresentFeature::ToneMapping, {{Fact::ToneMapped}}}},
                     .reads = {{"limnPicture", m_graph.scene.color.resource}},
                     .writes = {.color = {m_graph.sum}}});
    }

    void keepReflection() {
        m_scene.add({.name = tr("keep reflection"),
                     .draws = Draws::Copy,
                     .when = {{Fact::IsReflection}},
                     .reads = {{"source", m_graph.scene.color.resource}},
                     .writes = {.color = {m_graph.reflection, Load::Ignore}}});
    }

    Graph m_graph;
    SceneBuffers m_scene;
    std::map<int, Needs> m_queues; ///< Those still to draw.
    int m_stencilUsers = 0;
};

} // namespace

Graph lowerStack(const Stack& stack, Improvements improvements) {
    return improved(StackLowering(stack).run(), improvements);
}

Graph pickingGraph(const Stack& stack) {
    Graph graph{.stack = stack, .coats = coatsOf(stack)};
    graph.results.ids = {graph.add({.name = "picked ids", .format = Format::R32F, .kept = true}), Load::Clear};
    graph.results.depth = {graph.add({.name = "picked depth", .format = Format::DepthStencil, .kept = true}),
                           Load::Clear};
    graph.passes.push_back({.name = tr("pick"), .draws = Draws::All, .state = depthOnly(), .writes = graph.results});
    return graph;
}

std::shared_ptr<const Graph> GraphCache::graphFor(const Stack& stack) {
    constexpr size_t graphsKept = 4; // the project's, its reflection's, a snapshot's and a preview's
    const auto found = std::ranges::find(m_graphs, stack, &Graph::stack);
    if (found != m_graphs.end())
        m_graphs.splice(m_graphs.begin(), m_graphs, found);
    else
        m_graphs.push_front(std::make_shared<const Graph>(lowerStack(stack, allImprovements)));
    if (m_graphs.size() > graphsKept)
        m_graphs.pop_back();
    return m_graphs.front();
}

} // namespace limn
