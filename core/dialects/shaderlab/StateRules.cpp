#include "core/dialects/shaderlab/StateRules.h"

#include "core/effect/PassState.h"

#include <numeric>

namespace limn::unity {
namespace {

/// What each of Unity's numbers means, from 0.
using Meanings = std::vector<double>;

template <class Enum>
Meanings meanings(std::initializer_list<Enum> values) {
    Meanings numbers;
    for (const Enum value : values)
        numbers.push_back(double(value));
    return numbers;
}

Meanings themselves(size_t count) {
    Meanings numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

Meanings comparisons() {
    using enum Compare;
    return meanings({Always, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always});
}

Meanings factors() {
    using enum BlendFactor;
    return meanings({Zero, One, TargetColor, SourceColor, OneMinusTargetColor, SourceAlpha, OneMinusSourceColor,
                     TargetAlpha, OneMinusTargetAlpha, SourceAlphaSaturate, OneMinusSourceAlpha});
}

/// Unity has alpha in bit 0 and red in bit 3.
Meanings colorMasks() {
    Meanings masks;
    for (int abgr = 0; abgr < 16; ++abgr)
        masks.push_back((abgr >> 3 & 1) | (abgr >> 1 & 2) | (abgr << 1 & 4) | (abgr << 3 & 8));
    return masks;
}

StateRule ruleFor(StateField field, const Argument& setting, const Meanings& meaning, const Effect& effect) {
    const auto meant = [&](double number) {
        return meaning.empty() ? number : meaning[size_t(glm::clamp(number, 0.0, double(meaning.size() - 1)))];
    };
    if (setting.parameter < 0)
        return {field, {.number = meant(setting.number)}};
    Meanings table = effect.parameters[setting.parameter].storedNumbers;
    std::ranges::transform(table, table.begin(), meant);
    return {field, {.parameter = setting.parameter}, table.empty() ? meaning : table};
}

} // namespace

StateRules stateRules(const State& state, const Pass& pass, const Effect& effect) {
    StateRules rules{{StateField::Queue, {.number = double(effect.queue)}}};
    const auto add = [&](StateField field, const char* key, double otherwise, const Meanings& meaning) {
        const auto found = state.find(key);
        rules.push_back(
            ruleFor(field, found == state.end() ? Argument{.number = otherwise} : found->second, meaning, effect));
    };
    if (!pass.drawsScreen()) {
        add(StateField::Cull, "cull", 2, meanings({Cull::None, Cull::Front, Cull::Back}));
        add(StateField::DepthTest, "ztest", 4, comparisons());
        add(StateField::DepthWrite, "zwrite", 1, {});
    }
    add(StateField::SlopeBias, "slope", 0, {});
    add(StateField::DepthBias, "units", 0, {});
    add(StateField::ColorMask, "colormask", 15, colorMasks());
    add(StateField::ColorSource, "source", 1, factors());
    add(StateField::ColorTarget, "target", 0, factors());
    add(StateField::ColorOp, "op", 0, themselves(5));
    add(StateField::AlphaSource, "sourcealpha", 1, factors());
    add(StateField::AlphaTarget, "targetalpha", 0, factors());
    add(StateField::AlphaOp, "opalpha", 0, themselves(5));
    add(StateField::StencilCompare, "comp", 0, comparisons());
    add(StateField::StencilReference, "ref", 0, themselves(256));
    add(StateField::StencilReadMask, "readmask", 255, themselves(256));
    add(StateField::StencilWriteMask, "writemask", 255, themselves(256));
    add(StateField::StencilPass, "pass", 0, themselves(8));
    add(StateField::StencilFail, "fail", 0, themselves(8));
    add(StateField::StencilDepthFail, "zfail", 0, themselves(8));
    if (pass.needs.testFlag(Need::Edges))
        rules.push_back({StateField::Edges, {.number = double(EdgeKind::Polygons)}});
    return rules;
}

} // namespace limn::unity
