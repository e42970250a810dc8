#include "core/export/native/GameValues.h"

#include "core/base/EnumName.h"
#include "core/base/Flip.h"
#include "core/base/Png.h"
#include "core/export/LookQueries.h"
#include "core/export/PlainValues.h"
#include "core/project/Materials.h"

namespace limn::native {

QJsonObject parameterData(const Parameter& parameter, const QString& name) {
    QJsonObject data{{"name", name},
                     {"label", parameter.label},
                     {"type", nameOf(parameter.type)},
                     {"meaning", nameOf(parameter.meaning)},
                     {"mixing", nameOf(mixingOf(parameter))}};
    const auto addIf = [&](bool wanted, const char* key, const QJsonValue& value) {
        if (wanted)
            data[key] = value;
    };
    const Parameter::Range range = parameter.range.value_or(Parameter::Range());
    const glm::dvec4& empty = parameter.initial;
    addIf(!parameter.group.isEmpty(), "group", parameter.group);
    addIf(!parameter.tooltip.isEmpty(), "tooltip", parameter.tooltip);
    addIf(parameter.range.has_value(), "range", QJsonArray{range.low, range.high});
    addIf(parameter.step > 0, "step", parameter.step);
    addIf(!parameter.choices.isEmpty(), "choices", QJsonArray::fromStringList(parameter.choices));
    addIf(parameter.type == Parameter::Type::Texture, "empty", QJsonArray{empty.r, empty.g, empty.b, empty.a});
    return data;
}

GameValues::GameValues(Planning& planning) : m_planning(planning) {
    const Stage& stage = planning.source.stage;
    const MaterialChoices choices(planning.source.project, *stage.scene);
    for (size_t part = 0; part < stage.partMaterials.size(); ++part) {
        const int material = stage.partMaterials[part];
        const MaterialEntry* entry = choices.entryFor(stage.scene->parts[part].node, stage.scene->parts[part].slot);
        if (material != Stage::notDrawn)
            m_sources[&stage.materials[material].look] = {entry ? entry->values : QJsonObject(),
                                                          &materialCurves(stage, material)};
    }
    for (size_t effect = 0; effect < stage.effects.size(); ++effect)
        m_sources[&stage.effects[effect].look] = {planning.source.project.effects[effect].values,
                                                  &effectCurves(stage, effect)};
}

const ValueCurve* GameValues::curveOf(const Look& look, int index) const {
    const ValueCurves& curves = *m_sources.at(&look).curves;
    const auto found = std::ranges::find(curves, index, &ValueCurve::parameter);
    return found == curves.end() ? nullptr : &*found;
}

QJsonValue GameValues::plainValue(const Parameter& parameter, const Value& value, const QJsonValue& written) {
    if (parameter.type != Parameter::Type::Texture)
        return exactValue(parameter, value.numbers);
    if (!value.texture.image)
        return QJsonValue::Null;
    Ramp ramp;
    if (parameter.isRamp() &&
        decodeRamp(parameter, written.isUndefined() ? parameter.initialSource : written, ramp).isEmpty())
        return encodeRamp(parameter, ramp);
    return imageOf(parameter, value.texture).name;
}

QJsonValue GameValues::valueOf(const Look& look, int index) {
    const Parameter& parameter = look.effect->parameters[index];
    const ValueCurve* keyed = curveOf(look, index);
    if (!keyed)
        return plainValue(parameter, look.values[index], m_sources.at(&look).written.value(parameter.name));
    Keys keys = keyed->curve.keys();
    for (size_t key = 0; key < keyed->held.size(); ++key)
        keys[key].value = plainValue(parameter, keyed->held[key], keys[key].value);
    return withKeys({}, keys);
}

Ramp GameValues::rampOf(const Look& look, int index) const {
    const Parameter& parameter = look.effect->parameters[index];
    const ValueCurve* keyed = curveOf(look, index);
    const QJsonValue written = keyed ? keyed->curve.keys()[0].value : m_sources.at(&look).written.value(parameter.name);
    Ramp ramp;
    if (parameter.isRamp())
        decodeRamp(parameter, written.isUndefined() ? parameter.initialSource : written, ramp);
    return ramp;
}

const GameValues::ImageFile& GameValues::imageOf(const Parameter& parameter, const Texture& texture) {
    Texture::Sampling sampling = texture.sampling;
    sampling.isData = isDataTexture(parameter, texture);
    const auto [entry, isNew] = m_places.try_emplace({texture.image.get(), sampling}, images.size());
    if (!isNew)
        return images[entry->second];
    bool clipped = false;
    const QByteArray png = encodePng(flipped(inBytes(*texture.image, sampling.isData, clipped)));
    if (clipped)
        m_planning.warn(tr("an exported image holds only numbers from 0 to 1, so the rest of '%1' are clipped")
                            .arg(parameter.name));
    return images.emplace_back(ImageFile{m_names.take(m_planning.source.name + '-' + parameter.name), png, sampling});
}

QJsonObject GameValues::imageData() const {
    QJsonObject data;
    for (const auto& [name, png, sampling] : images)
        data[name] = QJsonObject{{"isData", sampling.isData},
                                 {"wrap", QJsonArray{nameOf(sampling.u), nameOf(sampling.v)}},
                                 {"nearest", sampling.nearest},
                                 {"nearestMinified", sampling.nearestMinified},
                                 {"nearestLevel", sampling.nearestLevel},
                                 {"mipmaps", sampling.mipmaps}};
    return data;
}

} // namespace limn::native
