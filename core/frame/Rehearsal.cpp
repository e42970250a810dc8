#include "core/frame/Rehearsal.h"

#include "core/stage/Animation.h"

namespace limn {
namespace {

/// Switches on or off the passes that depend on a number or a color, and makes the silhouette as wide or as narrow
/// as its slider goes.
void moveSliders(Look& look, bool high) {
    const Effect& effect = *look.effect;
    for (const Pass& pass : effect.passes)
        for (const Condition& condition : pass.conditions)
            if (condition.options.isEmpty() && effect.parameters[condition.parameter].type != Parameter::Type::Bool)
                look.values[condition.parameter].numbers = glm::dvec4(high ? 1 : 0);
    if (const int width = effect.silhouetteWidth.parameter; width >= 0)
        look.values[width].numbers.x = high ? effect.parameters[width].range.value_or(Parameter::Range()).high : 1;
}

} // namespace

std::vector<double> rehearsedMoments(const Stage& stage) {
    constexpr size_t mostMoments = 32;
    if (!stage.animation)
        return {};
    // Switches change at keys, and numbers that are 0 at a key are not so beside it.
    const std::vector<double> times(stage.animation->times.begin(), stage.animation->times.end());
    std::vector<double> moments{times.front(), times.back()};
    for (size_t index = 1; index < times.size(); index += times.size() / mostMoments + 1)
        moments.push_back((times[index - 1] + times[index]) / 2);
    return moments;
}

void makeRehearsal(Rehearsal rehearsal, Stage& stage, PlanOptions& options) {
    options.rehearsal = true;
    for (auto* effects : {&stage.effects, &options.overlays}) {
        for (StagedEffect& effect : *effects) {
            if (effect.followsSelection)
                std::ranges::fill(effect.groups, rehearsal == Rehearsal::NothingSelected ? 0 : 1);
            if (effect.draws() && effects == &stage.effects && rehearsal >= Rehearsal::SlidersHigh)
                moveSliders(effect.look, rehearsal == Rehearsal::SlidersHigh);
        }
    }
}

} // namespace limn
