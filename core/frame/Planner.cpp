#include "core/frame/Planner.h"

#include "core/base/Limits.h"
#include "core/frame/Areas.h"
#include "core/frame/Lamps.h"
#include "core/frame/PlanParts.h"
#include "core/graph/Tiles.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

bool refracts(const StagedMaterial& material) {
    return std::ranges::any_of(material.look.effect->passes, [&](const Pass& pass) {
        return isActive(pass, material.look) &&
               material.queue.value_or(stateFrom(pass.surfaceState, material.look).queue) == queue::refracting;
    });
}

/// Repeats the styles of passes that are drawn for each lamp.
std::vector<Style> forEachLamp(std::vector<Style> styles, size_t lamps) {
    for (auto style = styles.begin(); style != styles.end(); ++style) {
        const std::vector<Layer>& layers = style->recipe.layers;
        if (!layers.empty() && layers.back().pass().eachLamp && size_t(style->lamp) + 1 < lamps) {
            Style next = *style;
            ++next.lamp;
            style = styles.insert(style + 1, std::move(next)) - 1;
        }
    }
    return styles;
}

/// Gives the passes that a frame runs their draws and values.
class Planner {
public:
    Planner(FramePlan& plan, MeshVariants& variants, const PlanOptions& options)
        : m_plan(plan), m_graph(*plan.graph), m_view(plan.view), m_options(options),
          m_effects(effectsInOrder(*plan.stage, options)), m_surfaces(*plan.stage, m_graph, m_effects),
          m_batcher(plan, m_surfaces, variants, options.waits),
          m_facts(plan, m_effects, m_surfaces, m_batcher, options.transparentBackground) {}

    void run() {
        for (const int part : m_surfaces.drawnParts)
            m_plan.sceneTriangles += m_plan.stage->scene->parts[part].section().triangles.count;
        m_plan.values = frameValues(m_plan);
        for (ScheduledPass& pass : schedule(m_graph, std::cref(m_facts))) {
            Step& step = m_plan.steps.emplace_back(Step{std::move(pass)});
            step.owner = step.pass->owner < 0 ? nullptr : m_effects[step.pass->owner];
            if (step.pass->draws == Draws::Casters)
                addSunCasters(step);
            else if (step.pass->draws == Draws::LampCasters)
                addLampCasters(step);
            else if (step.pass->drawsMeshes())
                step.draws = meshDraws(step, m_facts.partsOf(*step.pass), m_batcher.frustumOf(canvasOf(step)));
            else if (step.pass->draws >= Draws::Screen)
                addScreen(step);
        }
        if (m_plan.lamps.empty() && m_facts({Fact::Lamps}))
            m_plan.lamps = Lamps(m_plan, m_surfaces, 0).block;
        const bool mapsColors = exposure() != 1 || m_facts({Fact::ToneMapped});
        confineSteps(m_plan, m_facts, m_batcher, m_options.outputSize.value_or(m_view.region.size),
                     mapsColors || m_options.columnLimit || !m_graph.results.color);
        for (Step& step : m_plan.steps)
            addValues(step);
    }

private:
    double exposure() const {
        return m_options.inspection ? 1 : std::exp2(glm::clamp(m_plan.stage->light.exposure, -40.0, 40.0));
    }

    Region canvasOf(const Step& step) const {
        const int effect = m_graph.resources[step.writes.any()].size.marginOf;
        return m_view.region.grown(effect < 0 ? 0 : m_facts.of(effect).margin);
    }

    /// Adds the features that follow from what the style reads and writes in this step.
    void complete(Style& style, const Step& step) const {
        Features& features = style.recipe.features;
        const Needs needs = style.recipe.needs();
        style.recipe.addFeatures(
            Features(step.features)
                .setFlag(LightFeature::Panorama, m_plan.stage->panorama && !step.pass->drawsShadows()));
        if (style.state.depthWrite)
            features.setFlag(OutputFeature::Ids, bool(step.writes.ids))
                .setFlag(OutputFeature::Normals, bool(step.writes.normals));
        if (m_view.samples > 1 &&
            (needs.testAnyFlags(Need::SceneDepth | Need::TargetDepth) || !style.recipe.engineFile.isEmpty()))
            features |= samplingFeatures(m_view.samples);
        else
            features.setFlag(SamplingFeature::EachSample, false);
        if (!needs.testFlag(Need::Edges))
            style.edges = EdgeKind::None;
        if (const WholeProgram* program = style.recipe.wholeProgram(); program && !m_options.waits) {
            KeywordStates& variant = style.recipe.layers[0].variant;
            const KeywordStates wanted = std::exchange(variant, program->readyVariant(variant));
            m_plan.awaitsProgram = m_plan.awaitsProgram || variant != wanted;
        }
    }

    /// A shape, or none for the screen, in the step's state and with its origin's function.
    Style dressed(Style style, const Step& step) const {
        static const Look noValues;
        const GraphPass& pass = *step.pass;
        const Look& look = pass.origin ? m_effects[pass.origin.effect]->look : noValues;
        const PassState state = stateFrom(pass.state, look);
        const Cull materialCull = std::exchange(style.state, state.render).cull;
        style.state.cull = state.cullsLikeMaterial ? materialCull : state.render.cull;
        if (state.stencil != StencilUse::None)
            style.state.stencil = stencilFor(state.stencil, pass.stencilBit);
        style.edges = state.edges == EdgeKind::None ? style.edges : state.edges;
        style.recipe.engineFile = pass.engineFile;
        if (pass.origin)
            style.addPaint(look, pass.origin.pass, state, step.writes.color.resource == m_graph.scene.color.resource);
        return style;
    }

    std::vector<Draw> meshDraws(const Step& step, const std::vector<int>& parts, const Frustum& frustum) {
        const GraphPass& pass = *step.pass;
        const auto stylesOf = [&](const Surface& surface) {
            std::vector<Style> styles = pass.draws == Draws::Surfaces
                                            ? surface.styles
                                            : std::vector{dressed(surface.shapeFor(pass, m_graph), step)};
            for (Style& style : styles) {
                complete(style, step);
                if (!surface.solid) // the map is of what lies behind it
                    style.recipe.features.setFlag(LightFeature::Occlusion, false);
            }
            return forEachLamp(std::move(styles), m_plan.stage->lamps.size());
        };
        return m_batcher.draws(parts, frustum, stylesOf,
                               pass.queue > queue::lastOpaque ? Batcher::Order::FarToNear : Batcher::Order::Any);
    }

    int mapSideOf(const Step& step) const { return m_graph.resources[step.writes.any()].size.side; }

    void finishShadows(Step& step, int side) const {
        step.area = {{0, 0}, glm::ivec2(side)};
        step.content = m_plan.awaitsMesh || m_plan.awaitsProgram ? 0 : shadowContent(m_plan, step.draws);
    }

    void addSunCasters(Step& step) {
        const Light& light = m_plan.stage->light;
        const Casters casters(m_plan, m_surfaces, false);
        const ShadowView sun = parallelView(casters.bounds, sunDirection(light), coarseness(light.shadowSoftness));
        step.draws = meshDraws(step, casters.parts, sun.frustum(m_view.origin));
        step.values = sun.values(m_view.origin);
        finishShadows(step, mapSideOf(step));
        m_plan.values.insert(m_plan.values.end(), {{"worldToShadow", glm::mat4(sun.worldToClip)},
                                                   {"shadowTexel", 2 * sun.halfWidth / mapSideOf(step)}});
    }

    void addLampCasters(Step& step) {
        Lamps lamps(m_plan, m_surfaces, mapSideOf(step));
        for (const auto& [view, viewport, casters] : lamps.views) {
            for (Draw& draw : meshDraws(step, casters->parts, view.frustum(m_view.origin))) {
                draw.cell = int(step.cells.size());
                step.draws.push_back(std::move(draw));
            }
            step.cells.push_back({viewport, view.values(m_view.origin)});
        }
        finishShadows(step, lamps.side);
        m_plan.lamps = std::move(lamps.block);
    }

    void addScreen(Step& step) const {
        const bool inField = step.pass->draws == Draws::FieldTiles;
        Draw draw{dressed({}, step)};
        Features& features = draw.style.recipe.features;
        features.setFlag(ScreenFeature::Screen).setFlag(ScreenFeature::FieldTiles, inField);
        features.setFlag(ScreenFeature::Tiles, inField || step.onceAPixel);
        complete(draw.style, step);
        draw.tiles = step.onceAPixel ? Draw::Tiles::WithEdges : Draw::Tiles::All;
        step.draws.push_back(draw);
        if (step.onceAPixel) {
            features.setFlag(SamplingFeature::EachSample, false);
            draw.tiles = Draw::Tiles::WithoutEdges;
            step.draws.push_back(draw);
        }
    }

    void addValues(Step& step) const {
        const Resource& written = m_graph.resources[step.writes.any()];
        const Region canvas = canvasOf(step);
        const glm::vec2 toPixel = glm::vec2(canvas.size) / glm::vec2(m_plan.sizes[step.writes.any()]);
        const glm::dvec4 background = m_plan.stage->background.srgb;
        if (written.fill != Resource::Fill::Zero && !m_options.transparentBackground)
            step.fill = {written.size.isOutput ? glm::vec3(background) : glm::vec3(Color{background}.linear()), 1};
        if (written.size.isOutput && m_options.columnLimit)
            step.area = step.area.within({{0, 0}, {*m_options.columnLimit, step.area.size.y}});
        if (step.pass->drawsShadows())
            return;
        static const EffectFacts none;
        const EffectFacts& facts = step.owner ? m_facts.of(step.pass->owner) : none;
        const glm::vec4 ofField(m_view.region.size + 2 * facts.margin, facts.fieldReach(),
                                facts.isWide() ? tile::exactOfWide : facts.reach);
        step.values.insert(
            step.values.end(),
            {{"limnCanvasView", m_view.worldToEye},
             {"limnCanvasProjection", m_view.projection},
             {"limnCanvasCrop", m_view.crop(canvas)},
             {"limnEyeToClip", m_view.eyeToClip(canvas)},
             {"limnPixelToClip", 2.0F / glm::vec2(canvas.size)},
             {"limnCanvasToPixel", glm::vec4(toPixel, canvas.origin)},
             {"limnCanvasSize", glm::vec2(m_plan.sizes[step.writes.any()])},
             {"limnEverything", double(!step.owner || step.owner->everything)},
             {"limnIdSteps", step.owner && !step.owner->surfaceGroups.empty() ? m_plan.stage->idSteps : 1.0},
             {"limnMargin", double(facts.margin)},
             {"limnTileBits", double(step.pass->tileBits)},
             {"limnReach", glm::ceil(reachOf(*step.pass, m_effects, m_view.pixelScale))},
             {"limnPassValues", written.size.isOutput ? glm::vec4(toPixel, exposure(), 0) : ofField}});
    }

    FramePlan& m_plan;
    const Graph& m_graph;
    const View& m_view;
    const PlanOptions& m_options;
    EffectList m_effects;
    Surfaces m_surfaces;
    Batcher m_batcher;
    Facts m_facts;
};

FramePlan planned(std::shared_ptr<const Graph> graph, const Stage& stage, double seconds, const View& view,
                  MeshVariants& variants, const PlanOptions& options) {
    FramePlan plan{std::move(graph), &stage.at(seconds), view, seconds, stage.poseAt(seconds)};
    plan.rehearsal = options.rehearsal;
    Planner(plan, variants, options).run();
    return plan;
}

} // namespace

EffectList effectsInOrder(const Stage& stage, const PlanOptions& options) {
    EffectList effects;
    for (const auto* backdrop : {&stage.backdrop, &stage.shownPanorama})
        if (*backdrop && !options.transparentBackground)
            effects.push_back(&**backdrop);
    for (const auto* list : {&stage.effects, &options.overlays})
        for (const StagedEffect& effect : *list)
            if (effect.look.effect)
                effects.push_back(&effect);
    std::ranges::stable_sort(effects, {}, [](const StagedEffect* effect) { return effect->look.effect->queue; });
    if (options.inspection)
        effects.push_back(&options.inspection->inspector);
    return effects;
}

std::shared_ptr<const Graph> graphOf(const Stage& stage, const PlanOptions& options) {
    const EffectList effects = effectsInOrder(stage, options);
    Stack stack = stackOf(stage, effects);
    if (const auto& inspection = options.inspection) {
        stack.inspection = {-1, inspection->buffer};
        if (size_t(inspection->effect) < stage.effects.size() && stage.effects[inspection->effect].draws())
            stack.inspection->effect =
                int(std::ranges::find(effects, &stage.effects[inspection->effect]) - effects.begin());
    }
    return options.graphs ? options.graphs->graphFor(stack)
                          : std::make_shared<const Graph>(lowerStack(stack, options.improvements));
}

FramePlan planFrame(const Stage& stage, double seconds, const View& view, MeshVariants& variants,
                    const PlanOptions& options) {
    return planned(graphOf(stage.at(seconds), options), stage, seconds, view, variants, options);
}

FramePlan planPick(const Stage& stage, double seconds, View view, MeshVariants& variants, bool rehearsal) {
    const PlanOptions options{.waits = false, .rehearsal = rehearsal};
    view.samples = 1;
    return planned(std::make_shared<const Graph>(pickingGraph(stackOf(stage, effectsInOrder(stage, options)))), stage,
                   seconds, view, variants, options);
}

glm::ivec2 reachOfStack(const Stage& stage, float pixelScale) {
    constexpr float leastOfUnknown = 256;
    const EffectList effects = effectsInOrder(stage, {});
    const auto graph = graphOf(stage, {});
    std::vector<glm::vec2> reaches(graph->resources.size(), glm::vec2(0)); // what each one's content depends on
    bool anyUnknown = false;
    for (const GraphPass& pass : graph->passes) {
        if (pass.origin && !(effects[pass.origin.effect]->enabled &&
                             isActive(graph->passOf(pass.origin), effects[pass.origin.effect]->look)))
            continue;
        if (pass.behindGlass || (pass.draws == Draws::Surfaces && pass.queue == queue::refracting &&
                                 !std::ranges::any_of(stage.materials, refracts)))
            continue;
        anyUnknown = anyUnknown || !pass.reach;
        for (const Binding& read : pass.reads) {
            // A filtered read takes in the next texel.
            const glm::vec2 reach =
                reaches[read.resource] + reachOf(pass, effects, pixelScale) +
                glm::vec2(read.isEffects ? graph->resources[read.resource].size.divisor : glm::ivec2(0));
            if (const Write& color = pass.writes.color)
                reaches[color.resource] = glm::max(reaches[color.resource], reach);
        }
    }
    const float ofOcclusion = hasOcclusion(stage.light) ? limits::occlusionPixels * pixelScale + 4 : 0;
    return glm::ceil(glm::max(reaches[graph->results.color.resource] + ofOcclusion, anyUnknown ? leastOfUnknown : 0));
}

} // namespace limn
