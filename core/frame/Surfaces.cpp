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

SurfacePasses passesOf(const Look& look, const Stage& stage) {
    SurfacePasses found;
    for (const int index : look.effect->surfacePasses())
        if (const Pass& pass = look.effect->passes[index];
            isActive(pass, look) && !(pass.eachLamp && stage.lamps.empty()))
            found.emplace_back(index, stateFrom(pass.surfaceState, look));
    return found;
}

bool isPlain(const SurfacePasses& passes) {
    return passes.size() == 1 && passes[0].second.render.depthWrite && passes[0].second.render.blend == Blend() &&
           passes[0].second.render.depthTest == Compare::LessEqual && passes[0].second.queue != queue::refracting;
}

/// A mesh has one set of edge coordinates.
bool takesOverlays(const StagedMaterial& material, const Stage& stage) {
    const SurfacePasses passes = passesOf(material.look, stage);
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
    const auto takes = [&](const StagedMaterial& material) { return takesOverlays(material, stage); };
    if (graph.overlays.empty() || !std::ranges::all_of(stage.materials, takes) ||
        std::ranges::any_of(coats, [](const Coat& coat) { return coat.state.edges != EdgeKind::None; }))
        return coats;
    std::vector<Coat> above; // all that effects draw over the surfaces, in order
    for (const GraphPass& pass : graph.passes)
        if (pass.origin && !pass.behindTransparent &&
            graph.stack.effects[pass.origin.effect].file->queue > queue::opaque &&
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

bool adds(const RenderState& state) {
    return state.blend.color.target == BlendFactor::One && state.blend.color.op == BlendOp::Add;
}

/// Of a coat on a surface in that state.
Layer::Role roleOf(const Coat& coat, const RenderState& below) {
    const RenderState& state = coat.state.render;
    if (state.colorMask == 0)
        return Layer::Role::Shape;
    if (state.blend.color.source == BlendFactor::TargetColor)
        return Layer::Role::Multiply;
    if (state.blend.color.target == BlendFactor::One)
        return Layer::Role::Add;
    if (coat.pass().draw == Pass::Draw::Transparent)
        return adds(below) ? Layer::Role::Fade : Layer::Role::Tint;
    return Layer::Role::Over;
}

void addCoats(Style& style, const std::vector<const Coat*>& coats, bool isBody, bool isPainted = false) {
    for (const Coat* coat : coats) {
        const bool painted = coat->pass().draw == Pass::Draw::Transparent ? isPainted : isBody;
        if (!painted && !coat->pass().shapes())
            continue;
        style.addLayer(coat->effect->look, coat->origin.pass,
                       painted ? roleOf(*coat, style.state) : Layer::Role::Shape);
        style.edges = coat->state.edges == EdgeKind::None ? style.edges : coat->state.edges;
    }
}

void addStyles(Surface& surface, const Look& look, int pass, const PassState& state,
               const std::vector<const Coat*>& coats, bool isBody) {
    Style style{.state = state.render, .edges = state.edges};
    style.addLayer(look, pass, Layer::Role::Paint);
    style.recipe.features.setFlag(OutputFeature::Opaque,
                                  state.render.blend == Blend() && state.queue != queue::refracting);
    addCoats(style, coats, isBody, true);
    const bool mayReorder = !look.effect->passes[pass].keepsTriangleOrder && !state.render.depthWrite &&
                            state.render.blend == Blend::over();
    style.dependsOnOrder = mayReorder && state.render.colorMask != 0;
    if (mayReorder && state.render.cull == Cull::None) { // the far side shows through the near one
        style.isOneSide = true;
        style.state.cull = Cull::Front;
        surface.styles.push_back(style);
        style.state.cull = Cull::Back;
    }
    surface.styles.push_back(style);
}

Surface makeSurface(const StagedMaterial& material, std::vector<const Coat*> coats, const Stage& stage) {
    const Look& look = material.look;
    const SurfacePasses passes = passesOf(look, stage);
    if (passes.empty())
        return {};
    // The pass that gives the object its shape, as against a shell or a glow around it.
    const auto& [body, bodyState] = *std::ranges::max_element(passes, {}, [&](const auto& pass) {
        return look.effect->passes[pass.first].eachLamp
                   ? -1
                   : 2 * int(pass.second.render.cull != Cull::Front) + int(pass.second.render.depthWrite);
    });
    const bool layered = look.effect->takesLayers();
    Surface surface{.shape = {.state = {.cull = bodyState.render.cull}},
                    .queue = material.queue.value_or(bodyState.queue),
                    .plain = isPlain(passes)};
    const bool refracts = surface.queue == queue::refracting;
    const bool blends = bodyState.render.blend == Blend::over();
    surface.solid = bodyState.render.depthWrite && !refracts;
    surface.transparent = layered && !surface.solid && surface.queue > queue::lastOpaque &&
                          (refracts || blends || adds(bodyState.render));
    std::erase_if(coats, [&](const Coat* coat) {
        return !layered || (coat->pass().draw == Pass::Draw::Transparent && !surface.transparent);
    });
    for (const auto& [index, state] : passes)
        addStyles(surface, look, index, state, coats, index == body);
    if (surface.transparent && (refracts || (blends && stage.light.transparentShadows))) {
        Style& style = surface.stippled.emplace(Style{
            .recipe = {.features = OutputFeature::Stipple}, .state = surface.shape.state, .edges = bodyState.edges});
        style.addLayer(look, body, Layer::Role::Paint);
        addCoats(style, coats, false);
    }
    if (look.effect->passes[body].shapes()) {
        surface.shape.addLayer(look, body, Layer::Role::Shape);
        surface.shape.edges = bodyState.edges;
    }
    surface.colored = layered ? Style{.state = surface.shape.state, .edges = surface.shape.edges} : surface.shape;
    if (layered) {
        addCoats(surface.shape, coats, false);
        surface.colored.addLayer(look, body, Layer::Role::Base);
        addCoats(surface.colored, coats, false);
    }
    return surface;
}

} // namespace

const Style& Surface::shapeFor(const GraphPass& pass, const Graph& graph) const {
    if (pass.drawsShadows() && stippled)
        return *stippled;
    if (pass.origin && graph.passOf(pass.origin).needs.testFlag(Need::SurfaceColor))
        return colored;
    return shape;
}

Surface surfaceOf(const StagedMaterial& material, std::span<const Origin> coats, const Stage& stage,
                  const EffectList& effects) {
    std::vector<Coat> made(coats.size());
    std::vector<const Coat*> list;
    for (const Origin& origin : coats) {
        const Look& look = effects[origin.effect]->look;
        made[list.size()] = {origin, effects[origin.effect], stateFrom(look.effect->passes[origin.pass].state, look)};
        list.push_back(&made[list.size()]);
    }
    return makeSurface(material, list, stage);
}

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
            list.push_back(makeSurface(stage.materials[key.first], key.second, stage));
        if (list[entry->second].styles.empty())
            continue;
        ofPart.back() = entry->second;
        drawnParts.push_back(part);
        if (const Surface& surface = list[entry->second]; surface.solid || surface.transparent)
            (surface.solid ? solidParts : transparentParts).push_back(part);
    }
}

} // namespace limn
