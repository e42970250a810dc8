#include "core/effect/PassState.h"

#include <algorithm>

namespace limn {
namespace {

/// On, not zero, not clear, or set.
bool shows(const Parameter& parameter, const Value& value) {
    if (parameter.type == Parameter::Type::Texture)
        return value.texture.image != nullptr;
    if (parameter.meaning == Parameter::Meaning::Color && parameter.type == Parameter::Type::Vec4)
        return value.numbers.a > 0;
    for (int i = 0; i < parameter.components(); ++i)
        if (value.numbers[i] != 0)
            return true;
    return false;
}

bool isTranslucent(const Parameter& parameter, const Value& value) {
    if (parameter.type == Parameter::Type::Texture)
        return value.texture.image && value.texture.image->hasAlpha;
    return value.numbers[parameter.type == Parameter::Type::Vec4 ? 3 : 0] < 1;
}

bool allHold(const std::vector<Condition>& conditions, const Look& look) {
    return std::ranges::all_of(conditions, [&](const Condition& condition) { return holds(condition, look); });
}

void setField(PassState& state, StateField field, double number) {
    const auto set = [number = glm::clamp(number, -1e6, 1e6)]<class T>(T& member) {
        if constexpr (std::is_enum_v<T>)
            member = T(int(number));
        else
            member = T(number);
    };
    RenderState& render = state.render;
    // clang-format off
    switch (field) {
    case StateField::Cull: return set(render.cull);
    case StateField::CullsLikeMaterial: return set(state.cullsLikeMaterial);
    case StateField::DepthTest: return set(render.depthTest);
    case StateField::DepthWrite: return set(render.depthWrite);
    case StateField::SlopeBias: return set(render.slopeBias);
    case StateField::DepthBias: return set(render.depthBias);
    case StateField::Through: return set(state.throughOthers);
    case StateField::OnlyWithHoles: return set(state.onlyWithHoles);
    case StateField::ColorMask: return set(render.colorMask);
    case StateField::ColorSource: return set(render.blend.color.source);
    case StateField::ColorTarget: return set(render.blend.color.target);
    case StateField::ColorOp: return set(render.blend.color.op);
    case StateField::AlphaSource: return set(render.blend.alpha.source);
    case StateField::AlphaTarget: return set(render.blend.alpha.target);
    case StateField::AlphaOp: return set(render.blend.alpha.op);
    case StateField::StencilUse: return set(state.stencil);
    case StateField::StencilCompare: return set(render.stencil.compare);
    case StateField::StencilReference: return set(render.stencil.reference);
    case StateField::StencilReadMask: return set(render.stencil.readMask);
    case StateField::StencilWriteMask: return set(render.stencil.writeMask);
    case StateField::StencilPass: return set(render.stencil.pass);
    case StateField::StencilFail: return set(render.stencil.fail);
    case StateField::StencilDepthFail: return set(render.stencil.depthFail);
    case StateField::Sampling: return set(state.sampling);
    case StateField::Edges: return set(state.edges);
    case StateField::Queue: return set(state.queue);
    }
    // clang-format on
}

} // namespace

bool holds(const Condition& condition, const Look& look) {
    const Parameter& parameter = look.effect->parameters[condition.parameter];
    const Value& value = look.values[condition.parameter];
    if (!condition.options.isEmpty())
        return condition.options.contains(parameter.choices.value(qsizetype(value.numbers.x))) != condition.negated;
    return (condition.translucent ? isTranslucent(parameter, value) : shows(parameter, value)) != condition.negated;
}

bool isActive(const Pass& pass, const Look& look) {
    return allHold(pass.conditions, look);
}

PassState stateFrom(const StateRules& rules, const Look& look) {
    PassState state;
    for (const StateRule& rule : rules) {
        if (!allHold(rule.when, look))
            continue;
        const double number = look.number(rule.value);
        setField(state, rule.field,
                 rule.table.empty() ? number
                                    : rule.table[size_t(glm::clamp(number, 0.0, double(rule.table.size() - 1)))]);
    }
    if (state.render.blend.color == Blend::over().color) // the image's alpha is coverage
        state.render.blend = Blend::over();
    return state;
}

std::vector<double> possibleValues(const StateRules& rules, StateField field) {
    std::vector<double> values;
    for (const StateRule& rule : rules) {
        if (rule.field != field)
            continue;
        values.insert(values.end(), rule.table.begin(), rule.table.end());
        if (rule.table.empty())
            values.push_back(rule.value.parameter < 0 ? rule.value.number : std::nan(""));
    }
    return values;
}

bool mayDiffer(const StateRules& rules, StateField field, double from) {
    return std::ranges::any_of(possibleValues(rules, field), [&](double value) { return value != from; });
}

bool mayUseDepthBuffer(const StateRules& rules) {
    constexpr auto always = double(Compare::Always);
    return mayDiffer(rules, StateField::DepthTest, always) || mayDiffer(rules, StateField::StencilCompare, always) ||
           std::ranges::any_of(std::array{StateField::DepthWrite, StateField::StencilUse, StateField::StencilPass},
                               [&](StateField field) { return mayDiffer(rules, field); });
}

StateRules depthOnly() {
    return {{StateField::CullsLikeMaterial, {.number = 1}},
            {StateField::DepthTest, {.number = double(Compare::LessEqual)}},
            {StateField::DepthWrite, {.number = 1}},
            {StateField::ColorMask, {.number = 0}}};
}

Stencil stencilFor(StencilUse use, quint8 bit) {
    if (use == StencilUse::None)
        return {};
    const bool marks = use == StencilUse::Mark || use == StencilUse::Once;
    const Compare compare = use == StencilUse::Mark     ? Compare::Always
                            : use == StencilUse::Inside ? Compare::Equal
                                                        : Compare::NotEqual;
    return {compare, bit, bit, bit, marks ? StencilOp::Replace : StencilOp::Keep};
}

} // namespace limn
