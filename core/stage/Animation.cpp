#include "core/stage/Animation.h"

namespace limn {

Mixing mixingOf(const Parameter& parameter) {
    using Type = Parameter::Type;
    if (parameter.type == Type::Texture || parameter.type == Type::Bool || !parameter.choices.isEmpty())
        return Mixing::Hold;
    if (parameter.meaning == Parameter::Meaning::Color)
        return Mixing::Color;
    return parameter.type == Type::Int ? Mixing::WholeNumbers : Mixing::Numbers;
}

ValueCheck checkFor(const Parameter& parameter) {
    return [&parameter](const QJsonValue& json) {
        glm::dvec4 numbers(0);
        return isKeyed(json) ? tr("a plain value") : decodeValue(parameter, json, numbers);
    };
}

void playValues(const ValueCurves& curves, double seconds, Look& look) {
    for (const auto& [parameter, curve, held] : curves) {
        if (held.empty())
            look.values[parameter].numbers = curve.numbersAt(seconds);
        else
            look.values[parameter] = held[curve.indexAt(seconds)];
    }
}

} // namespace limn
