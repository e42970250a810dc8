#include "core/probe/Marks.h"

#include "core/probe/Scratch.h"

namespace limn {
namespace {

bool writesDepth(const Draw& draw) {
    return draw.style.state.depthWrite;
}

/// Lays the marks over the image, after the step that presents it.
Step overlayStep(const FramePlan& plan, int canvas, bool dims) {
    constexpr double dimming = 0.7;
    const int image = plan.graph->results.color.resource;
    Step step = scratchStep(plan, {image}, "probe/marks.frag", canvas);
    step.draws[0].style.state.blend = Blend::over();
    step.values = {{"limnPassValues", glm::vec2(plan.view.region.size) / glm::vec2(plan.sizes[image])},
                   {"limnDimming", dims ? dimming : 0.0}};
    return step;
}

} // namespace

/// Nothing if the draw has nothing to show.
std::optional<Draw> MarkPlanner::marking(Draw draw, const Questions& questions) {
    Recipe& recipe = draw.style.recipe;
    bool hasMarks = questions.watches.empty() && !recipe.wholeProgram();
    for (size_t index = 0; index < recipe.layers.size() && !questions.watches.empty(); ++index) {
        Layer& layer = recipe.layers[index];
        if (!recipe.shows(index) || !layer.effect->files.contains(questions.watches[0].file))
            continue;
        const auto made = m_instruments.of(layer.effect, questions);
        layer.effect = made->noting;
        hasMarks = hasMarks || !made->sites.empty();
    }
    recipe.features.setFlag(ProbeFeature::Marks)
        .setFlag(OutputFeature::Ids, false)
        .setFlag(OutputFeature::Normals, false);
    return hasMarks ? std::optional(std::move(draw)) : std::nullopt;
}

Step MarkPlanner::markingStep(const FramePlan& plan, const Step& step, const Questions& questions, int canvas) {
    Step marks = withoutDraws(step);
    marks.writes = {.color = {canvas}, .depth = marks.writes.depth};
    if (const glm::ivec2& size = plan.sizes[canvas]; size != plan.sizes[step.writes.color.resource]) {
        // A pass into a small buffer is shown at the picture's size.
        marks.area = {{0, 0}, size};
        marks.values.insert(marks.values.end(), {{"limnCanvasToPixel", glm::vec4(1, 1, plan.view.region.origin)},
                                                 {"limnCanvasSize", glm::vec2(size)}});
        if (marks.tiles)
            marks.tiles->rowsInTexel = 1;
    }
    for (const Draw& draw : step.draws) {
        std::optional<Draw> marked = marking(draw, questions);
        if (!marked)
            continue;
        RenderState& state = marked->style.state;
        state = withoutWrites(state);
        state.colorMask = RenderState().colorMask;
        if (writesDepth(draw)) { // it comes second, and finds its own depth
            state.depthTest = Compare::LessEqual;
            state.stencil = {};
        }
        marks.draws.push_back(std::move(*marked));
    }
    return marks;
}

FramePlan MarkPlanner::plan(const Stage& stage, double seconds, const View& view, MeshVariants& variants,
                            const PlanOptions& options, const Marks& marks) {
    Questions questions{.asPicture = true};
    if (marks.expression)
        questions.watches = {*marks.expression};
    m_prepared = m_instruments.prepare(stage.at(seconds), questions);
    FramePlan plan =
        planFrame(m_prepared.copy ? *m_prepared.copy : stage, seconds, withoutGrid(view), variants, options);
    if (problems().hasErrors())
        return plan;
    const int canvas = addScratch(plan, {{.name = "probe marks", .format = Format::Rgba8, .multisampled = true}});
    std::vector<Step> steps{scratchStep(plan, {canvas, Write::Load::Clear})};
    // An empty range would divide by 0. The least width makes it a threshold.
    const float least = std::max(std::abs(marks.range.x), 1.0F) * 1e-6F;
    const glm::vec2 range(marks.range.x, marks.range.y == marks.range.x ? marks.range.x + least : marks.range.y);
    for (const Step& step : plan.steps) {
        steps.push_back(step);
        const bool isEditors =
            std::ranges::any_of(options.overlays, [&](const auto& own) { return &own == step.owner; });
        if (!paints(plan, step) || isEditors)
            continue;
        Step marking = markingStep(plan, step, questions, canvas);
        marking.values.insert(marking.values.end(),
                              {{"limnWanted", marks.expression ? double(marks.run) : -1.0}, {"limnRange", range}});
        // Before a step that may change the stencil, but after one that settles which surface is seen.
        if (!marking.draws.empty())
            steps.insert(steps.end() - int(std::ranges::none_of(step.draws, writesDepth)), std::move(marking));
    }
    steps.push_back(overlayStep(plan, canvas, marks.expression.has_value()));
    plan.steps = std::move(steps);
    return plan;
}

} // namespace limn
