#include "core/graph/Stack.h"

namespace limn {

Stack stackOf(const Stage& stage, const std::vector<const StagedEffect*>& effects) {
    constexpr size_t wholeNumbersOfAHalf = 2048;
    Stack stack{.fewNodes = (stage.scene->nodes.size() + 1) * stage.idSteps - 1 <= wholeNumbersOfAHalf};
    for (const StagedEffect* effect : effects)
        stack.effects.push_back({effect->name, effect->look.effect, effect->everything, effect->underlay});
    for (const StagedMaterial& material : stage.materials)
        stack.materials.insert({material.look.effect, material.queue});
    return stack;
}

} // namespace limn
