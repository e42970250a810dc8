#include "core/probe/Scratch.h"

namespace limn {

View withoutGrid(View view) {
    view.samples = view.profile.multisamples ? view.samples : 1;
    view.profile = {};
    return view;
}

int addScratch(FramePlan& plan, const std::vector<Resource>& resources) {
    const auto graph = std::make_shared<Graph>(*plan.graph);
    const int first = int(graph->resources.size());
    for (Resource resource : resources) {
        resource.storage = resource.name.toStdString();
        plan.sizes.push_back(resource.size.side > 0 ? glm::ivec2(resource.size.side) : plan.view.region.size);
        graph->resources.push_back(std::move(resource));
    }
    graph->passes.push_back({.name = tr("probe"), .draws = Draws::Screen, .finishes = true});
    for (Step& step : plan.steps)
        step.pass = &graph->passes[step.pass - plan.graph->passes.data()];
    plan.graph = graph;
    return first;
}

Step scratchStep(const FramePlan& plan, const Write& color, const QString& engineFile, int source) {
    Step step{{.pass = &plan.graph->passes.back(), .writes = {color}}, {{0, 0}, plan.sizes[color.resource]}};
    if (engineFile.isEmpty())
        return step;
    step.reads = {{"limnPicture", source}};
    step.draws = {{{{{}, plan.samplingFeatures().setFlag(ScreenFeature::Screen), engineFile}}}};
    return step;
}

bool paints(const FramePlan& plan, const Step& step) {
    const GraphPass& pass = *step.pass;
    if (!step.writes.color || (!pass.origin && pass.draws != Draws::Surfaces))
        return false;
    return step.writes.color.resource == plan.graph->scene.color.resource ||
           (pass.origin && plan.graph->passOf(pass.origin).into >= 0);
}

Step withoutDraws(const Step& step) {
    Step copy{static_cast<const ScheduledPass&>(step), step.area, step.tiles, step.fill, step.values, step.owner};
    for (Write* write : copy.writes.all())
        write->load = Write::Load::Keep;
    return copy;
}

RenderState withoutWrites(RenderState state) {
    state.depthWrite = false;
    state.blend = {};
    state.stencil.pass = state.stencil.fail = state.stencil.depthFail = StencilOp::Keep;
    return state;
}

} // namespace limn
