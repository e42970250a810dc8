#include "core/effect/Effect.h"

#include <algorithm>

namespace limn {

int Effect::parameterIndex(const QString& name) const {
    for (size_t index = 0; index < parameters.size(); ++index)
        if (parameters[index].name == name)
            return int(index);
    return -1;
}

QStringList Effect::parameterNames() const {
    QStringList names;
    for (const Parameter& parameter : parameters)
        names << parameter.name;
    return names;
}

QStringList Effect::bufferNames() const {
    QStringList names;
    for (const Buffer& buffer : buffers)
        names << buffer.name;
    return names;
}

bool Effect::hasPass(Pass::Draw draw) const {
    return std::ranges::any_of(passes, [&](const Pass& pass) { return pass.draw == draw; });
}

std::vector<int> Effect::surfacePasses() const {
    const Pass::Draw draw = hasPass(Pass::Draw::Surface) ? Pass::Draw::Surface : Pass::Draw::Targets;
    std::vector<int> found;
    for (int index = 0; index < int(passes.size()); ++index)
        if (passes[index].draw == draw && passes[index].into < 0)
            found.push_back(index);
    return found;
}

std::vector<Value> Effect::defaults() const {
    std::vector<Value> values;
    values.reserve(parameters.size());
    for (const Parameter& parameter : parameters)
        values.push_back({parameter.initial, parameter.initialTexture});
    return values;
}

KeywordStates Effect::variantFor(const std::vector<Value>& values) const {
    KeywordStates states;
    for (const Keyword& keyword : keywords)
        states.push_back((values[keyword.parameter].numbers.x == keyword.value) != keyword.negated);
    return states;
}

Look Look::withDefaults(std::shared_ptr<const Effect> effect) {
    std::vector<Value> values = effect ? effect->defaults() : std::vector<Value>();
    return {std::move(effect), std::move(values)};
}

void Look::set(const QString& name, const glm::dvec4& numbers) {
    if (const int index = effect->parameterIndex(name); index >= 0)
        values[index].numbers = numbers;
}

double Look::number(const Argument& argument) const {
    return argument.parameter < 0 ? argument.number : values[argument.parameter].numbers.x * argument.factor;
}

} // namespace limn
