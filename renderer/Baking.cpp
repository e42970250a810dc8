#include "renderer/Baking.h"

namespace limn {

std::vector<glm::vec4> drawTexels(Renderer& renderer, const FramePlan& plan, Diagnostics& diagnostics) {
    const std::unique_ptr<Replay> replay = renderer.replays()(plan);
    for (const Step& step : plan.steps)
        replay->run(step);
    const int result = plan.graph->results.color.resource;
    std::vector<glm::vec4> texels = replay->read(result, {{0, 0}, plan.sizes[result]});
    Diagnostics problems = replay->problems();
    problems.add(renderer.takeDriverErrors());
    diagnostics.add(problems);
    if (problems.hasErrors())
        texels.clear();
    return texels;
}

} // namespace limn
