#include "core/frame/StackReach.h"

#include "core/base/Limits.h"
#include "core/frame/Facts.h"
#include "core/frame/Lighting.h"
#include "core/frame/Planner.h"

namespace limn {
namespace {

bool refracts(const StagedMaterial& material) {
    return std::ranges::any_of(material.look.effect->passes, [&](const Pass& pass) {
        return isActive(pass, material.look) &&
               material.queue.value_or(stateFrom(pass.surfaceState, material.look).queue) == queue::refracting;
    });
}

} // namespace

glm::ivec2 reachOfStack(const Stage& stage, float pixelScale) {
    const EffectList effects = effectsInOrder(stage, {});
    const auto graph = graphOf(stage, {});
    std::vector<glm::vec2> reaches(graph->resources.size(), glm::vec2(0)); // what each one's content depends on
    bool anyUnknown = graph->reflection != noResource;
    for (const GraphPass& pass : graph->passes) {
        if (pass.origin && !(effects[pass.origin.effect]->enabled &&
                             isActive(graph->passOf(pass.origin), effects[pass.origin.effect]->look)))
            continue;
        if (pass.behindTransparent || (pass.perGlassLayer && !std::ranges::any_of(stage.materials, refracts)))
            continue;
        anyUnknown = anyUnknown || !pass.reach;
        for (const Binding& read : pass.reads) {
            // A filtered read takes in the next texel.
            const glm::vec2 reach =
                reaches[read.resource] + reachOf(pass, effects, pixelScale) +
                glm::vec2(read.isEffectBuffer ? graph->resources[read.resource].size.divisor : glm::ivec2(0));
            if (const Write& color = pass.writes.color)
                reaches[color.resource] = glm::max(reaches[color.resource], reach);
        }
    }
    const float ofOcclusion = hasOcclusion(stage.light) ? limits::occlusionPixels * pixelScale + 4 : 0;
    return glm::ceil(
        glm::max(reaches[graph->results.color.resource] + ofOcclusion, anyUnknown ? float(unknownReach) : 0));
}

} // namespace limn
