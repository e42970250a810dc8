#include "core/frame/Facts.h"

#include "core/base/Limits.h"
#include "core/frame/Lamps.h"
#include "core/frame/Lighting.h"
#include "core/graph/Tiles.h"

namespace limn {
namespace {

bool readsSilhouette(const Look& look) {
    return std::ranges::any_of(look.effect->passes, [&](const Pass& pass) {
        return pass.needs.testFlag(Need::Silhouette) && isActive(pass, look);
    });
}

} // namespace

bool EffectFacts::isWide() const {
    return reach > tile::widestExact;
}

int EffectFacts::fieldReach() const {
    return isWide() ? reach + tile::coarseStep : reach;
}

Facts::Facts(const FramePlan& plan, const EffectList& effects, const Surfaces& surfaces, const Batcher& batcher,
             bool seeThrough)
    : m_plan(plan), m_effects(effects), m_surfaces(surfaces), m_seeThrough(seeThrough) {
    for (const int part : surfaces.drawnParts)
        m_queues[surfaces[part].queue].push_back(part);
    for (int index = 0; index < int(effects.size()); ++index)
        m_ofEffects.push_back(effects[index]->enabled ? factsOf(index, batcher) : EffectFacts());
}

EffectFacts Facts::factsOf(int index, const Batcher& batcher) const {
    const StagedEffect& effect = *m_effects[index];
    EffectFacts facts;
    for (const int part : m_surfaces.drawnParts) {
        const bool isTarget = m_plan.stage->isTarget(effect, part);
        (isTarget ? facts.targets : facts.others).push_back(part);
        if (isTarget && !m_surfaces[part].solid)
            facts.transparentTargets.push_back(part);
    }
    facts.shadesTransparent =
        !m_surfaces.transparentParts.empty() && std::ranges::any_of(effect.look.effect->passes, [&](const Pass& pass) {
            return pass.draw == Pass::Draw::Transparent && isActive(pass, effect.look);
        });
    // An effect that has no distance field gets the inspector's.
    const auto& inspection = m_plan.graph->stack.inspection;
    const bool borrows = inspection && inspection->effect == index && !readsSilhouette(effect.look);
    if (const Look& look = borrows ? m_effects.back()->look : effect.look; readsSilhouette(look)) {
        const double width = look.number(look.effect->silhouetteWidth) * m_plan.view.pixelScale;
        facts.reach = int(glm::clamp(std::ceil(width) + 1, 1.0, double(limits::silhouettePixels)));
        facts.separate = look.number(look.effect->silhouetteSeparate) != 0;
    }
    const auto isPlainAndDrawn = [&](const Surface& surface) {
        return surface.styles.empty() || (surface.plain && surface.queue <= effect.look.effect->queue);
    };
    const auto isAliased = [&](const Resource& resource) {
        return resource.size.marginOf == index && resource.alias != noResource;
    };
    facts.targetsAreScene = facts.others.empty() && std::ranges::any_of(m_plan.graph->resources, isAliased) &&
                            std::ranges::all_of(m_surfaces.list, isPlainAndDrawn) &&
                            (facts.reach == 0 || batcher.allInView(facts.targets));
    // Targets just outside the view still throw their line into it.
    facts.margin = facts.targetsAreScene ? 0 : (facts.reach + tile::side - 1) / tile::side * tile::side;
    return facts;
}

PassState Facts::stateOf(const Origin& origin) const {
    return stateFrom(m_plan.graph->passOf(origin).state, m_effects[origin.effect]->look);
}

bool Facts::goesThrough(const Origin& origin) const {
    const PassState own = stateOf(origin);
    if (own.throughOthers || own.render.depthTest != Compare::Always || own.render.depthWrite)
        return own.throughOthers;
    const auto& inspection = m_plan.graph->stack.inspection;
    const bool inspects = inspection && inspection->effect >= 0 && origin.effect + 1 == int(m_effects.size());
    const int effect = inspects ? inspection->effect : origin.effect;
    const Look& look = m_effects[effect]->look;
    for (int earlier = 0; earlier < (inspects ? int(look.effect->passes.size()) : origin.pass); ++earlier)
        if (const PassState state = stateOf({effect, earlier});
            state.throughOthers && state.usesDepthBuffer() && isActive(look.effect->passes[earlier], look))
            return true;
    return false;
}

bool Facts::hasBackdrop() const {
    return std::ranges::any_of(m_plan.graph->passes, [&](const GraphPass& pass) {
        return m_plan.graph->isBackdrop(pass) && std::ranges::all_of(pass.when, [&](const Test& test) {
                   return test.fact == Fact::BackgroundLast || (*this)(test) != test.negated;
               });
    });
}

bool Facts::fillsBackgroundLast() const {
    const auto hidesIt = [](const Surface& surface) {
        return surface.styles.empty() || surface.queue > queue::lastOpaque ||
               (surface.plain && surface.styles[0].state.colorMask == RenderState().colorMask &&
                !surface.styles[0].recipe.needs().testAnyFlags(Need::SceneColor | Need::SceneBlur));
    };
    return std::ranges::all_of(m_surfaces.list, hidesIt) && (!m_plan.view.profile.clearsQuickly || hasBackdrop());
}

bool Facts::operator()(const Test& test) const {
    const int effect = test.of.effect;
    const auto needs = [&](const Surface& surface) {
        return surface.queue == test.queue && std::ranges::any_of(surface.styles, [&](const Style& style) {
                   return style.recipe.needs().testAnyFlags(test.needs);
               });
    };
    // clang-format off
    switch (test.fact) {
    case Fact::Shadows: return m_plan.stage->light.shadows;
    case Fact::TransparentCasts:
        return std::ranges::any_of(m_surfaces.list, [](const Surface& each) { return each.stippled.has_value(); });
    case Fact::Lamps: return !m_plan.stage->lamps.empty();
    case Fact::LampShadows: return anyLampCasts(*m_plan.stage) || hasAmbientShadows(m_plan);
    case Fact::AmbientShadows: return hasAmbientShadows(m_plan);
    case Fact::Occlusion: return hasOcclusion(m_plan);
    case Fact::NeutralTones: return m_plan.stage->light.toneCurve == ToneCurve::Neutral;
    case Fact::AgxTones: return m_plan.stage->light.toneCurve == ToneCurve::Agx;
    case Fact::AntiAliased: return m_plan.view.samples > 1;
    case Fact::ToneMapped: return m_plan.stage->light.toneMapping && !m_plan.graph->stack.inspection;
    case Fact::Dithered: return (m_plan.stage->light.dither || m_plan.stage->backdrop) && !m_plan.graph->stack.inspection;
    case Fact::Refined: return m_plan.view.refined.has_value();
    case Fact::AddsFrame: return !m_plan.mirror && m_plan.view.refined.value_or(RefinedFrame{.adds = false}).adds;
    case Fact::ShowsImage: return !m_plan.mirror && m_plan.view.refined.value_or(RefinedFrame()).shows;
    case Fact::IsReflection: return m_plan.mirror.has_value();
    case Fact::SeeThrough: return m_seeThrough;
    case Fact::HasBackdrop: return hasBackdrop();
    case Fact::BackgroundLast: return fillsBackgroundLast();
    case Fact::AnySeparate: return std::ranges::any_of(m_ofEffects, &EffectFacts::separate);
    case Fact::HasSurfaces: return m_queues.contains(test.queue);
    case Fact::SurfacesNeed: return std::ranges::any_of(m_surfaces.list, needs);
    case Fact::Enabled: return m_effects[effect]->enabled;
    case Fact::HasTargets: return !of(effect).targets.empty();
    case Fact::HasOthers: return !of(effect).others.empty();
    case Fact::HasTransparentTargets: return !of(effect).transparentTargets.empty();
    case Fact::MayTargetTransparent:
        return m_effects[effect]->followsSelection ? !std::ranges::all_of(m_surfaces.list, &Surface::solid)
                                                   : !of(effect).transparentTargets.empty();
    case Fact::TargetsAreScene: return of(effect).targetsAreScene;
    case Fact::ShadesTransparent: return of(effect).shadesTransparent;
    case Fact::Separate: return of(effect).separate;
    case Fact::Wide: return of(effect).isWide();
    case Fact::Active: return isActive(m_plan.graph->passOf(test.of), m_effects[effect]->look);
    case Fact::Fused: return m_surfaces.coats.contains(test.of);
    case Fact::UsesDepth: return stateOf(test.of).usesDepthBuffer();
    case Fact::Through: return goesThrough(test.of);
    case Fact::SamplesEdges: return stateOf(test.of).sampling == Sampling::Edges;
    }
    // clang-format on
    Q_UNREACHABLE();
}

const std::vector<int>& Facts::partsOf(const GraphPass& pass) const {
    // clang-format off
    switch (pass.draws) {
    case Draws::Surfaces: return m_queues.at(pass.queue);
    case Draws::Targets: return of(pass.owner).targets;
    case Draws::TransparentTargets: return of(pass.owner).transparentTargets;
    case Draws::Others: return of(pass.owner).others;
    case Draws::Solids: return m_surfaces.solidParts;
    case Draws::Transparent: return m_surfaces.transparentParts;
    default: return m_surfaces.drawnParts;
    }
    // clang-format on
}

glm::vec2 reachOf(const GraphPass& pass, const EffectList& effects, float pixelScale) {
    if (!pass.origin)
        return glm::vec2(0);
    const Look& look = effects[pass.origin.effect]->look;
    glm::dvec2 reach(0);
    if (pass.reach)
        reach = glm::abs(glm::dvec2(look.number((*pass.reach)[0]), look.number((*pass.reach)[1])));
    for (size_t index = 0; !pass.reach && index < look.values.size(); ++index)
        if (look.effect->parameters[index].meaning == Parameter::Meaning::Pixels)
            reach = glm::max(reach, glm::length(glm::dvec2(look.values[index].numbers)));
    return glm::min(reach * double(pixelScale), double(limits::imageSide));
}

} // namespace limn
