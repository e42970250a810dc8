#include "core/export/PlainValues.h"

namespace limn {
namespace {

const ValueCurves& curvesIn(const Stage& stage, std::map<size_t, ValueCurves> Animation::*lists, size_t index) {
    static const ValueCurves none;
    return stage.animation && (*stage.animation.*lists).contains(index) ? (*stage.animation.*lists).at(index) : none;
}

} // namespace

QJsonValue exactColor(const Color& color) {
    if (Color::fromHex(color.toHex()) == color)
        return color.toHex();
    return QJsonArray{color.srgb.r, color.srgb.g, color.srgb.b, color.srgb.a};
}

QJsonValue exactValue(const Parameter& parameter, const glm::dvec4& numbers) {
    if (parameter.meaning != Parameter::Meaning::Color)
        return encodeValue(parameter, numbers);
    return exactColor({{glm::dvec3(numbers), parameter.components() == 4 ? numbers.a : 1}});
}

const ValueCurves& materialCurves(const Stage& stage, size_t material) {
    return curvesIn(stage, &Animation::ofMaterials, material);
}

const ValueCurves& effectCurves(const Stage& stage, size_t effect) {
    return curvesIn(stage, &Animation::ofEffects, effect);
}

} // namespace limn
