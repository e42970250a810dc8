#include "core/frame/Planner.h"

#include "core/base/Limits.h"
#include "core/frame/Areas.h"
#include "core/frame/GlassLayers.h"
#include "core/frame/Lamps.h"
#include "core/frame/Lighting.h"
#include "core/frame/PlanParts.h"
#include "core/frame/Reflection.h"
#include "core/graph/Tiles.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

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
        m_plan.layout = chooseLayout();
        const std::vector<ScheduledPass> passes = schedule(m_graph, std::cref(m_facts));
        for (auto first = passes.begin(); first != passes.end();) {
            const auto end =
                std::find_if(first, passes.end(), [](const auto& each) { return !each.pass->perGlassLayer; });
            if (end == first)
                addStep(*first++);
            else
                addGlassLayers({std::exchange(first, end), end});
        }
        if (m_plan.lamps.empty() && m_facts({Fact::Lamps}))
            m_plan.lamps = Lamps(m_plan, m_surfaces, 0).block;
        const bool mapsColors = exposure() != 1 || m_facts({Fact::ToneMapped});
        confineSteps(m_plan, m_facts, m_batcher, m_options.outputSize.value_or(m_view.region.size),
                     mapsColors || m_options.columnLimit || !m_graph.results.color || m_view.refined || m_plan.mirror);
        for (Step& step : m_plan.steps)
            addValues(step);
    }

    /// Of a mirror that the frame shows.
    std::optional<glm::dvec4> mirrorPlane() const {
        const auto readsIt = [&](const Step& step) {
            return !step.draws.empty() && std::ranges::count(step.reads, m_graph.reflection, &Binding::resource) > 0;
        };
        return std::ranges::any_of(m_plan.steps, readsIt) ? reflectionPlane(m_plan, m_surfaces) : std::nullopt;
    }

private:
    /// A refined image takes the grid on every driver, since there each sample is shaded.
    SampleLayout chooseLayout() const {
        const SampleProfile& profile = m_view.profile;
        int margin = 0;
        for (int effect = 0; effect < int(m_effects.size()); ++effect)
            margin = std::max(margin, m_facts.of(effect).margin);
        const bool fits =
            2 * (std::max(m_view.region.size.x, m_view.region.size.y) + 2 * margin) <= profile.largestGrid;
        const bool isDense = double(m_plan.sceneTriangles) >= profile.gridDensity * m_view.size.x * m_view.size.y;
        return m_view.samples > 1 && (!profile.multisamples || (fits && (isDense || m_view.refined)))
                   ? SampleLayout::Grid
                   : SampleLayout::Multisample;
    }

    Step& startStep(const ScheduledPass& pass) {
        Step& step = m_plan.steps.emplace_back(Step{pass});
        step.owner = step.pass->owner < 0 ? nullptr : m_effects[step.pass->owner];
        return step;
    }

    void addStep(const ScheduledPass& scheduled) {
        Step& step = startStep(scheduled);
        const GraphPass& pass = *step.pass;
        const bool followsGlass = m_inFrontOfGlass && pass.draws == Draws::Surfaces && pass.queue == queue::transparent;
        if (pass.draws == Draws::Casters)
            addSunCasters(step);
        else if (pass.draws == Draws::LampCasters)
            addLampCasters(step);
        else if (pass.drawsMeshes())
            addMeshes(step, followsGlass ? *m_inFrontOfGlass : m_facts.partsOf(pass));
        else if (pass.draws >= Draws::Screen)
            addScreen(step);
        if (m_view.refined && m_view.refined->index == 0 && step.writes.color.resource == m_graph.sum &&
            step.writes.color)
            step.writes.color.load = Write::Load::Clear;
    }

    /// `passes` draw blended surfaces, if there are any, copy the picture, and draw glass.
    void addGlassLayers(std::span<const ScheduledPass> passes) {
        const GraphPass& first = *passes.front().pass;
        GlassLayers sorted(m_plan, m_batcher, m_facts.partsOf(*passes.back().pass),
                           first.queue == queue::transparent ? m_facts.partsOf(first) : std::vector<int>());
        for (const GlassLayer& layer : sorted.layers) {
            for (const ScheduledPass& each : passes) {
                const std::vector<int>& parts = each.pass->queue == queue::refracting ? layer.glass : layer.blended;
                if (each.pass->draws == Draws::Copy && layer.changed)
                    startStep(each).area = layer.changed.value_or(Region());
                else if (each.pass->drawsMeshes() && !parts.empty())
                    addMeshes(startStep(each), parts);
            }
        }
        m_inFrontOfGlass = std::move(sorted.inFront);
    }

    void addMeshes(Step& step, std::vector<int> parts) {
        const Origin& origin = step.pass->origin;
        if (origin && stateFrom(step.pass->state, m_effects[origin.effect]->look).onlyWithHoles)
            std::erase_if(parts,
                          [&](int part) { return !m_surfaces[part].shape.recipe.needs().testFlag(Need::Discard); });
        if (m_plan.mirror)
            parts = reflectedParts(m_plan, *m_plan.mirror, m_surfaces, std::move(parts));
        const Region canvas = canvasOf(step);
        step.draws = meshDraws(step, parts, m_batcher.frustumOf(canvas));
        const auto moves = [](const Draw& draw) { return draw.style.recipe.movesVertices(); };
        if (step.pass->draws == Draws::Targets && step.writes.depth && !m_view.profile.clearsQuickly &&
            std::ranges::none_of(step.draws, moves)) {
            const Region area = m_batcher.areaOf(parts, (canvas.size.x - m_view.region.size.x) / 2);
            step.drawn = {area.origin - canvas.origin, area.size};
        }
    }

    double exposure() const {
        return m_options.inspection ? 1 : std::exp2(glm::clamp(m_plan.stage->light.exposure, -40.0, 40.0));
    }

    Region canvasOf(const Step& step) const {
        const int effect = m_graph.resources[step.writes.any()].size.marginOf;
        return m_view.region.grown(effect < 0 ? 0 : m_facts.of(effect).margin);
    }

    void addSampling(Recipe& recipe, const Step& step) const {
        const auto hasSamples = [&](const Binding& read) { return m_graph.resources[read.resource].multisampled; };
        const bool readsSamples = recipe.engineFile.isEmpty()
                                      ? recipe.needs().testAnyFlags(Need::SceneDepth | Need::TargetDepth)
                                      : std::ranges::any_of(step.reads, hasSamples);
        if (m_view.samples > 1 && readsSamples)
            recipe.features |= m_plan.samplingFeatures();
        else
            recipe.features.setFlag(SamplingFeature::EachSample, false);
        recipe.features.setFlag(SamplingFeature::WritesGrid, m_plan.isOnGrid(step.writes.any()));
    }

    /// Adds the features that follow from what the style reads and writes in this step.
    void complete(Style& style, const Step& step) const {
        Features& features = style.recipe.features;
        const Needs needs = style.recipe.needs();
        style.recipe.addFeatures(
            Features(step.features)
                .setFlag(LightFeature::Panorama, m_plan.stage->panorama && !step.pass->drawsShadows())
                .setFlag(LightFeature::Cascades,
                         !m_plan.cascades.empty() && step.features.testFlag(LightFeature::Shadows)));
        features.setFlag(MeshFeature::Clipped, m_plan.mirror && step.pass->drawsMeshes() && !step.pass->drawsShadows());
        if (style.state.depthWrite)
            features.setFlag(OutputFeature::Ids, bool(step.writes.ids))
                .setFlag(OutputFeature::Normals, bool(step.writes.normals));
        features.setFlag(SamplingFeature::Refined,
                         m_view.refined && needs.testFlag(Need::Lighting) && !step.pass->drawsShadows());
        addSampling(style.recipe, step);
        if (!needs.testFlag(Need::Edges))
            style.edges = EdgeKind::None;
        if (const WholeProgram* program = style.recipe.wholeProgram(); program && !m_options.waits) {
            KeywordStates& variant = style.recipe.layers[0].variant;
            const KeywordStates wanted = std::exchange(variant, program->readyVariant(variant));
            m_plan.awaitsProgram = m_plan.awaitsProgram || variant != wanted;
        }
    }

    /// A shape, or none for the screen, in the step's state and with its origin's function.
    Style styleFor(Style style, const Step& step) const {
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
                                            : std::vector{styleFor(surface.shapeFor(pass, m_graph), step)};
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

    void addShadows(Step& step, const std::vector<ShadowCell>& cells, const glm::ivec2& size) {
        for (const auto& [view, viewport, casters] : cells) {
            for (Draw& draw : meshDraws(step, casters->parts, view.frustum(m_view.origin))) {
                draw.cell = int(step.cells.size());
                step.draws.push_back(std::move(draw));
            }
            step.cells.push_back({viewport, view.values(m_view.origin)});
        }
        step.area = {{0, 0}, size};
        step.content = m_plan.awaitsMesh || m_plan.awaitsProgram ? 0 : shadowContent(m_plan, cells, step.draws);
    }

    void addSunCasters(Step& step) {
        SunShadow sun(m_plan, m_surfaces, mapSideOf(step));
        addShadows(step, sun.cells, sun.size);
        m_plan.values.insert(m_plan.values.end(), sun.values.begin(), sun.values.end());
        m_plan.cascades = std::move(sun.cascades);
    }

    void addLampCasters(Step& step) {
        Lamps lamps(m_plan, m_surfaces, mapSideOf(step));
        addShadows(step, lamps.cells, glm::ivec2(lamps.side));
        m_plan.lamps = std::move(lamps.block);
    }

    void addScreen(Step& step) const {
        const bool inField = step.pass->draws == Draws::FieldTiles;
        Draw draw{styleFor({}, step)};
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
        Draw& last = step.draws.back();
        // A pass that reads nothing costs less than spreading it would.
        last.spreads = !step.reads.empty() && features.testFlag(SamplingFeature::WritesGrid) &&
                       !features.testFlag(SamplingFeature::EachSample);
        if (last.spreads)
            last.style.recipe.features.setFlag(SamplingFeature::WritesGrid, false);
    }

    /// As shaders/engine/present.frag and accumulate.frag name them.
    glm::vec4 imageValues(const glm::vec2& outputToPicture) const {
        return {outputToPicture, exposure(), m_view.refined ? 1.0 / (m_view.refined->index + 1) : 1};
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
             {"limnPassValues", step.pass->fillsBackground                                ? step.fill
                                : step.pass->finishes || step.writes.any() == m_graph.sum ? imageValues(toPixel)
                                                                                          : ofField}});
    }

    FramePlan& m_plan;
    const Graph& m_graph;
    const View& m_view;
    const PlanOptions& m_options;
    EffectList m_effects;
    Surfaces m_surfaces;
    Batcher m_batcher;
    Facts m_facts;
    std::optional<std::vector<int>> m_inFrontOfGlass; ///< Set once glass has taken the blended parts behind it.
};

FramePlan planned(std::shared_ptr<const Graph> graph, const Stage& stage, double seconds, const View& view,
                  MeshVariants& variants, const PlanOptions& options, const std::optional<Mirror>& mirror = {}) {
    FramePlan plan{std::move(graph), &stage.at(seconds), view, seconds, stage.poseAt(seconds)};
    plan.isForWindow = options.outputSize.has_value();
    plan.mirror = mirror;
    plan.rehearsal = options.rehearsal;
    Planner planner(plan, variants, options);
    planner.run();
    const std::optional<glm::dvec4> plane = mirror ? mirror->plane : planner.mirrorPlane();
    if (plane)
        plan.values.emplace_back("limnReflectionPlane", planeFrom(*plane, view.origin));
    if (plane && !mirror) {
        // Where it shows nothing, the mirror has the environment.
        const PlanOptions clear{.transparentBackground = true,
                                .waits = options.waits,
                                .rehearsal = options.rehearsal,
                                .graphs = options.graphs,
                                .improvements = options.improvements};
        plan.reflection = std::make_shared<const FramePlan>(planned(graphOf(*plan.stage, clear), stage, seconds,
                                                                    reflectedView(view, *plane), variants, clear,
                                                                    Mirror{*plane, view}));
        plan.awaitsMesh = plan.awaitsMesh || plan.reflection->awaitsMesh;
    }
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

} // namespace limn
