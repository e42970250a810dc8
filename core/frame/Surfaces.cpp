#include "core/frame/Surfaces.h"

namespace limn {
namespace {

struct Coat {
    const StagedEffect* effect = nullptr;
    int index = 0;
    PassState state;

    const Pass& pass() const { return effect->look.effect->passes[index]; }
};

bool shapes(const Pass& pass) {
    return !pass.vertexFunction.isEmpty() || pass.needs.testFlag(Need::Discard);
}

Layer::Role roleOf(const RenderState& state) {
    if (state.colorMask == 0)
        return Layer::Role::Shape;
    if (state.blend.color.source == BlendFactor::TargetColor)
        return Layer::Role::Multiply;
    return state.blend.color.target == BlendFactor::One ? Layer::Role::Add : Layer::Role::Over;
}

/// Whether the pass gives the same picture when drawn inside an opaque surface.
bool isPlainOverlay(const Coat& coat) {
    const PassState& state = coat.state;
    const RenderState plain{.cull = Cull::Back, .depthTest = Compare::LessEqual, .blend = state.render.blend};
    return coat.pass().draw == Pass::Draw::Targets && coat.pass().into < 0 && coat.pass().buffersRead.empty() &&
           !shapes(coat.pass()) && !(coat.pass().needs & ~(Need::Edges | Need::SmoothNormals | Need::Lighting)) &&
           state.render == plain && state.render.blend.color.source == BlendFactor::SourceAlpha &&
           state.cullsLikeMaterial && !state.throughOthers && state.stencil == StencilUse::None;
}

std::vector<Coat> coatsOf(const std::vector<const StagedEffect*>& effects, bool fuse) {
    constexpr size_t mostFused = 2; // keeps a program within the driver's textures, and its variants few
    std::vector<Coat> coats;
    std::vector<Coat> fused;
    for (const StagedEffect* effect : effects) {
        const Effect& file = *effect->look.effect;
        for (int index = 0; index < int(file.passes.size()); ++index) {
            if (!isActive(file.passes[index], effect->look))
                continue;
            const Coat coat{effect, index, passState(file.passes[index], effect->look, false)};
            if (coat.pass().draw == Pass::Draw::Coat) {
                coats.push_back(coat);
                fuse = fuse && coat.state.edges == EdgeKind::None;
            } else if (file.queue > queue::opaque && !effect->underlay) {
                // A mesh has one set of edge coordinates.
                fuse = fuse && isPlainOverlay(coat) && fused.size() < mostFused &&
                       (fused.empty() || fused[0].state.edges == coat.state.edges);
                if (fuse)
                    fused.push_back(coat);
            }
        }
    }
    coats.insert(coats.end(), fused.begin(), fused.end());
    return coats;
}

/// A file with no surface pass lends those that draw its targets.
std::vector<std::pair<int, PassState>> surfacePasses(const Look& look) {
    std::vector<std::pair<int, PassState>> found;
    const bool lends = !look.effect->hasPass(Pass::Draw::Surface);
    for (int index = 0; index < int(look.effect->passes.size()); ++index) {
        const Pass& pass = look.effect->passes[index];
        if (pass.draw != (lends ? Pass::Draw::Targets : Pass::Draw::Surface) || pass.into >= 0 || !isActive(pass, look))
            continue;
        PassState state = passState(pass, look, true);
        if (lends && !look.effect->unity && !pass.settings.contains("blend")) {
            state.render.blend = Blend::over();
            state.queue = queue::lastOpaque;
        }
        found.emplace_back(index, state);
    }
    return found;
}

Surface makeSurface(const StagedMaterial& material, const std::vector<const Coat*>& coats) {
    Surface surface;
    const auto passes = surfacePasses(material.look);
    if (passes.empty())
        return surface;
    // The pass that gives the object its shape, as against a shell or a glow round it.
    const auto body = std::ranges::max_element(passes, {}, [](const auto& pass) {
        return 2 * int(pass.second.render.cull != Cull::Front) + int(pass.second.render.depthWrite);
    });
    surface.queue = material.queue.value_or(body->second.queue);
    surface.solid = body->second.render.depthWrite;
    surface.shape.state.cull = body->second.render.cull;

    if (material.look.effect->unity) {
        for (const auto& [index, state] : passes)
            surface.styles.emplace_back(Style{.state = state.render, .edges = state.edges})
                .addLayer(material.look, index, Layer::Role::Paint);
        surface.wholeShape = Style{.state = surface.shape.state, .edges = body->second.edges};
        surface.wholeShape->addLayer(material.look, body->first, Layer::Role::Shape);
        return surface;
    }

    const auto addCoats = [&](Style& style, bool painted) {
        for (const Coat* coat : coats) {
            if (!painted && !shapes(coat->pass()))
                continue;
            style.addLayer(coat->effect->look, coat->index, painted ? roleOf(coat->state.render) : Layer::Role::Shape);
            style.edges = coat->state.edges == EdgeKind::None ? style.edges : coat->state.edges;
        }
    };
    for (const auto& [index, state] : passes) {
        Style style{.state = state.render, .edges = state.edges};
        style.addLayer(material.look, index, Layer::Role::Paint);
        style.program.features.setFlag(Feature::Opaque, state.render.blend == Blend());
        addCoats(style, index == body->first);
        // Glass shows its far side through its near one.
        if (!state.render.depthWrite && state.render.cull == Cull::None && state.render.blend == Blend::over()) {
            style.state.cull = Cull::Front;
            surface.styles.push_back(style);
            style.state.cull = Cull::Back;
        }
        surface.styles.push_back(style);
    }
    if (shapes(material.look.effect->passes[body->first])) {
        surface.shape.addLayer(material.look, body->first, Layer::Role::Shape);
        surface.shape.edges = body->second.edges;
    }
    addCoats(surface.shape, false);
    return surface;
}

bool isPlainOpaque(const StagedMaterial& material) {
    const auto passes = surfacePasses(material.look);
    return passes.size() == 1 && passes[0].second.render.depthWrite && passes[0].second.render.blend == Blend() &&
           passes[0].second.render.depthTest == Compare::LessEqual && passes[0].second.edges == EdgeKind::None &&
           !material.queue && !material.look.effect->unity;
}

} // namespace

Surfaces::Surfaces(const Stage& stage, const std::vector<const StagedEffect*>& effects, bool fuse) {
    const std::vector<Coat> all = coatsOf(effects, fuse && std::ranges::all_of(stage.materials, isPlainOpaque));
    for (const Coat& coat : all)
        coats.emplace(coat.effect, coat.index);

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
            if (coat.effect->targets(stage.scene->parts[part].node))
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
