#pragma once

#include "core/project/Fields.h"

// Plays the keys that stand for an entry's own fields.

namespace limn {

template <class T>
constexpr Mixing mixingOf() {
    using Field = std::remove_cvref_t<T>;
    if (std::is_same_v<Field, Color> || std::is_same_v<Field, std::optional<Color>>)
        return Mixing::Color;
    if (std::is_same_v<Field, double> || std::is_same_v<Field, std::optional<double>> ||
        std::is_same_v<Field, glm::dvec3>)
        return Mixing::Numbers;
    return Mixing::Hold;
}

struct FieldCurve {
    int field = 0; ///< Its place among the entry's keyable fields.
    Curve curve;
};
using FieldCurves = std::vector<FieldCurve>;

/// Says what a field's value should have been beyond its type, or nothing if it fits.
using FieldCheck = QString (*)(const QString& name, const QJsonValue& value);

/// Wrong keys are reported and left out.
template <class T>
FieldCurves fieldCurves(const T& entry, Diagnostics& diagnostics, FieldCheck check = nullptr) {
    FieldCurves curves;
    if (entry.keys.isEmpty())
        return curves;
    int index = 0;
    auto read = [&](const char* name, auto&& value) {
        const auto fits = [&](const QJsonValue& json) {
            const QString expected = json::decode(json, value);
            return expected.isEmpty() && check ? check(name, json) : expected;
        };
        if (entry.keys.contains(name))
            if (auto keys = readKeys(entry.keys[name], name, entry.source.child(name), fits, diagnostics))
                curves.push_back({index, Curve(std::move(*keys), mixingOf<decltype(value)>())});
        ++index;
    };
    T scratch;
    keyableFields(read, scratch);
    return curves;
}

template <class T>
void playField(const Curve& curve, double seconds, T& value) {
    if constexpr (mixingOf<T>() == Mixing::Color)
        value = Color{curve.numbersAt(seconds)};
    else if constexpr (std::is_same_v<T, glm::dvec3>)
        value = curve.numbersAt(seconds);
    else if constexpr (mixingOf<T>() == Mixing::Numbers)
        value = curve.numbersAt(seconds).x;
    else
        json::decode(curve.keys()[curve.indexAt(seconds)].value, value);
}

/// Gives the keyed fields their values at that time.
template <class T>
void playFields(const FieldCurves& curves, double seconds, T& entry) {
    int index = 0;
    auto next = curves.begin();
    auto play = [&](const char*, auto&& value) {
        if (next != curves.end() && next->field == index)
            playField(next++->curve, seconds, value);
        ++index;
    };
    keyableFields(play, entry);
}

} // namespace limn
