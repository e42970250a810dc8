#pragma once

#include "core/project/Fields.h"
#include "core/stage/Animation.h"
#include "core/stage/Stage.h"

// Values in the forms of a project file, with nothing rounded.

namespace limn {

QJsonValue exactColor(const Color& color);
QJsonValue exactValue(const Parameter& parameter, const glm::dvec4& numbers);

/// Each field that can be keyed: its keys, or else its value.
template <class T>
QJsonObject keyableValues(T entry) {
    QJsonObject values;
    auto add = [&]<class Field>(const char* name, const Field& value) {
        if (entry.keys.contains(QLatin1String(name)))
            values[name] = entry.keys.value(QLatin1String(name));
        else if constexpr (std::is_same_v<Field, Color>)
            values[name] = exactColor(value);
        else
            values.insert(name, json::encode(value));
    };
    keyableFields(add, entry);
    return values;
}

const ValueCurves& materialCurves(const Stage& stage, size_t material);
const ValueCurves& effectCurves(const Stage& stage, size_t effect);

} // namespace limn
