#include "core/frame/Surfaces.h"

namespace limn {
namespace {

struct Coat {
    Origin origin;
    const StagedEffect* effect = nullptr;
    PassState state;

    const Pass& pass() const { return effect->look.effect->passes[origin.pass]; }
};

using SurfacePasses = std::vector<std::pair<int, PassState>>;

SurfacePasses passesOf(const Look& look) {
    SurfacePasses found;
    for (const int index : look.effect->surfacePasses())
        if (const Pass& pass = look.effect->passes[index]; isActive(pass, look))
            found.emplace_back(index, stateFrom(pass.surfaceState, look));
    return found;
}

bool isPlain(const SurfacePasses& passes) {
    return passes.size() == 1 && passes[0].second.render.depthWrite && passes[0].second.render.blend == Blend() &&
           passes[0].second.render.depthTest == Compare::LessEqual && passes[0].second.queue != queue::refracting;
}

/// A mesh has one set of edge coordinates.
bool takesOverlays(const StagedMaterial& material) {
    const SurfacePasses passes = passesOf(material.look);
    return isPlain(passes) && passes[0].second.edges == EdgeKind::None && !material.queue &&
           material.look.effect->takesLayers();
}

/// Whether the state gives the same picture inside a plain surface.
bool blendsOnSurface(const PassState& state) {
    const RenderState usual{.cull = Cull::Back, .depthTest = Compare::LessEqual, .blend = state.render.blend};
    return state.render == usual && state.render.blend.color.source == BlendFactor::SourceAlpha &&
           state.cullsLikeMaterial && !state.throughOthers && state.stencil == StencilUse::None;
}

std::vector<Coat> coatsOf(const Stage& stage, const Graph& graph, const EffectList& effects) {
    constexpr size_t mostFused = 2; // keeps a program within the driver's textures, and its variants few
    const auto add = [&](const Origin& origin, std::vector<Coat>& list) {
        const StagedEffect* effect = effects[origin.effect];
        const bool isOn = effect->enabled && isActive(graph.passOf(origin), effect->look);
        if (isOn)
            list.push_back({origin, effect, stateFrom(graph.passOf(origin).state, effect->look)});
    };
    std::vector<Coat> coats;
    for (const Origin& origin : graph.coats)
        add(origin, coats);
    if (graph.overlays.empty() || !std::ranges::all_of(stage.materials, takesOverlays) ||
        std::ranges::any_of(coats, [](const Coat& coat) { return coat.state.edges != EdgeKind::None; }))
        return coats;
    std::vector<Coat> above; // all that effects draw over the surfaces, in order
    for (const GraphPass& pass : graph.passes)
        if (pass.origin && graph.stack.effects[pass.origin.effect].file->queue > queue::opaque &&
            !graph.stack.effects[pass.origin.effect].underlay && (above.empty() || above.back().origin != pass.origin))
            add(pass.origin, above);
    for (const Coat& coat : std::span(above).first(std::min(above.size(), mostFused))) {
        if (std::ranges::count(graph.overlays, coat.origin) == 0 || !blendsOnSurface(coat.state) ||
            coat.state.edges != above[0].state.edges)
            break;
        coats.push_back(coat);
    }
    return coats;
}

Layer::Role roleOf(const RenderState& state) {
    if (state.colorMask == 0)
        return Layer::Role::Shape;
    if (state.blend.color.source == BlendFactor::TargetColor)
        return Layer::Role::Multiply;
    return state.blend.color.target == BlendFactor::One ? Layer::Role::Add : Layer::Role::Over;
}

void addCoats(Style& style, const std::vector<const Coat*>& coats, bool painted) {
    for (const Coat* coat : coats) {
        if (!painted && !coat->pass().shapes())
            continue;
        style.addLayer(coat->effect->look, coat->origin.pass,
                       painted ? roleOf(coat->state.render) : Layer::Role::Shape);
        style.edges = coat->state.edges == EdgeKind::None ? style.edges : coat->state.edges;
    }
}

Surface makeSurface(const StagedMaterial& material, const std::vector<const Coat*>& coats) {
    const Look& look = material.look;
    const SurfacePasses passes = passesOf(look);
    if (passes.empty())
        return {};
    // The pass that gives the object its shape, as against a shell or a glow round it.
    const auto& [body, bodyState] = *std::ranges::max_element(passes, {}, [](const auto& pass) {
        return 2 * int(pass.second.render.cull != Cull::Front) + int(pass.second.render.depthWrite);
    });
    const bool layered = look.effect->takesLayers();
    Surface surface{.shape = {.state = {.cull = bodyState.render.cull}},
                    .queue = material.queue.value_or(bodyState.queue),
                    .solid =
                        bodyState.render.depthWrite && material.queue.value_or(bodyState.queue) != queue::refracting,
                    .plain = isPlain(passes)};
    for (const auto& [index, state] : passes) {
        Style style{.state = state.render, .edges = state.edges};
        style.addLayer(look, index, Layer::Role::Paint);
        style.recipe.features.setFlag(Feature::Opaque,
                                      state.render.blend == Blend() && state.queue != queue::refracting);
        if (layered)
            addCoats(style, coats, index == body);
        // Glass shows its far side through its near one.
        if (layered && !state.render.depthWrite && state.render.cull == Cull::None &&
            state.render.blend == Blend::over()) {
            style.state.cull = Cull::Front;
            surface.styles.push_back(style);
            style.state.cull = Cull::Back;
        }
        surface.styles.push_back(style);
    }
    if (look.effect->passes[body].shapes()) {
        Style& shape = layered ? surface.shape : surface.wholeShape.emplace(surface.shape);
        shape.addLayer(look, body, Layer::Role::Shape);
        shape.edges = bodyState.edges;
    }
    surface.colored = {.state = surface.shape.state, .edges = surface.shape.edges};
    if (layered) {
        addCoats(surface.shape, coats, false);
        surface.colored.addLayer(look, body, Layer::Role::Base);
        addCoats(surface.colored, coats, false);
    }
    return surface;
}

} // namespace

Surfaces::Surfaces(const Stage& stage, const Graph& graph, const EffectList& effects) {
    const std::vector<Coat> all = coatsOf(stage, graph, effects);
    for (const Coat& coat : all)
        coats.insert(coat.origin);

    using Key = std::pair<int, std::vector<const Coat*>>;
    std::map<Key, int> made;
    Key key;
    for (int part = 0; part < int(stage.partMaterials.size()); ++part) {
        key.first = stage.partMaterials[part];
        ofPart.push_back(Stage::notDrawn);
        if (key.first == Stage::notDrawn)
            continue;
        key.second.clear();
        for (const Coat& coat : all)
            if (stage.isTarget(*coat.effect, part))
                key.second.push_back(&coat);
        const auto [entry, isNew] = made.try_emplace(key, int(list.size()));
        if (isNew)
            list.push_back(makeSurface(stage.materials[key.first], key.second));
        if (list[entry->second].styles.empty())
            continue;
        ofPart.back() = entry->second;
        drawnParts.push_back(part);
    }
}

} // namespace limn
