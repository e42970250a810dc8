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
    return std::any_of(passes.begin(), passes.end(), [&](const Pass& pass) { return pass.draw == draw; });
}

Look Look::withDefaults(std::shared_ptr<const Effect> effect) {
    Look look{std::move(effect)};
    if (look.effect)
        for (const Parameter& parameter : look.effect->parameters)
            look.values.push_back({parameter.initial});
    return look;
}

void Look::set(const QString& name, const glm::dvec4& numbers) {
    if (const int index = effect->parameterIndex(name); index >= 0)
        values[index].numbers = numbers;
}

double Look::number(const Argument& argument) const {
    return argument.parameter < 0 ? argument.number : values[argument.parameter].numbers.x;
}

QString Look::word(const Argument& argument) const {
    return argument.parameter < 0 ? argument.word
                                  : effect->parameters[argument.parameter].choices.value(qsizetype(number(argument)));
}

} // namespace limn
