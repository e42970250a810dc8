#pragma once

#include "core/base/EnumName.h"
#include "ui/fields/BoundForm.h"

namespace limn {

/// Gives the parameter the type of a field, and the field's value as its default.
template <class T>
Parameter like(const T& value, Parameter parameter) {
    if constexpr (std::is_same_v<T, QString>) {
        parameter.type = Parameter::Type::Texture;
    } else if constexpr (std::is_same_v<T, glm::dvec3>) {
        parameter.type = Parameter::Type::Vec3;
        parameter.initial = {value, 1};
    } else if constexpr (std::is_enum_v<T>) {
        parameter.type = Parameter::Type::Int;
        parameter.choices = parameter.choices.isEmpty() ? enumNames<T>() : parameter.choices;
        parameter.initial.x = int(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
        parameter.type = std::is_same_v<T, bool> ? Parameter::Type::Bool : Parameter::Type::Float;
        parameter.initial.x = value;
    } else {
        parameter.type = Parameter::Type::Vec3;
        parameter.meaning = Parameter::Meaning::Color;
        parameter.initial = std::optional<Color>(value).value_or(Color()).srgb;
    }
    return parameter;
}

} // namespace limn
