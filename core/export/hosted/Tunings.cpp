#include "core/export/hosted/Tunings.h"

#include "core/base/Png.h"
#include "core/graph/GraphJson.h"

#include <glm/gtc/packing.hpp>

namespace limn {
namespace {

QJsonObject parameterData(const Parameter& parameter) {
    QJsonObject data{{"name", parameter.name},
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
    QJsonArray stored;
    std::ranges::copy(parameter.storedNumbers, std::back_inserter(stored));
    addIf(!parameter.group.isEmpty(), "group", parameter.group);
    addIf(!parameter.tooltip.isEmpty(), "tooltip", parameter.tooltip);
    addIf(parameter.range.has_value(), "range", QJsonArray{range.low, range.high});
    addIf(parameter.step > 0, "step", parameter.step);
    addIf(!parameter.choices.isEmpty(), "choices", QJsonArray::fromStringList(parameter.choices));
    addIf(!stored.isEmpty(), "stored", stored);
    addIf(parameter.gammaEncoded, "gammaEncoded", true);
    addIf(parameter.hidden, "hidden", true);
    addIf(parameter.type == Parameter::Type::Texture, "empty", QJsonArray{empty.r, empty.g, empty.b, empty.a});
    return data;
}

QJsonObject fileData(const Effect& file) {
    QJsonArray parameters;
    QJsonArray passes;
    for (const Parameter& parameter : file.parameters)
        parameters << parameterData(parameter);
    for (const Pass& pass : file.passes)
        passes << QJsonObject{{"conditions", toJson(pass.conditions, file)},
                              {"state", toJson(pass.state, &file)},
                              {"silhouette", pass.needs.testFlag(Need::Silhouette)},
                              {"glass", pass.draw == Pass::Draw::Glass}};
    return {{"parameters", parameters},
            {"passes", passes},
            {"width", toJson(file.silhouetteWidth, &file)},
            {"separate", toJson(file.silhouetteSeparate, &file)}};
}

QJsonObject samplingData(const Texture::Sampling& sampling, const QSize& size, bool hasAlpha) {
    return {{"size", QJsonArray{size.width(), size.height()}},
            {"hasAlpha", hasAlpha},
            {"isData", sampling.isData},
            {"wrap", QJsonArray{nameOf(sampling.u), nameOf(sampling.v)}},
            {"nearest", sampling.nearest},
            {"nearestMinified", sampling.nearestMinified},
            {"nearestLevel", sampling.nearestLevel},
            {"mipmaps", sampling.mipmaps}};
}

QJsonObject textureData(const Image& image, const Texture::Sampling& sampling) {
    QJsonObject data = samplingData(sampling, image.pixels.size(), image.hasAlpha);
    if (image.isHdr()) {
        std::vector<qfloat16> halves(size_t(image.pixels.sizeInBytes()) / sizeof(float));
        qFloatToFloat16(halves.data(), reinterpret_cast<const float*>(image.pixels.constBits()),
                        qsizetype(halves.size()));
        data["levels"] = QJsonArray{base64Of(halves)};
    } else {
        const QImage pixels =
            image.pixels.convertToFormat(image.hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
        data["png"] = QString(encodePng(pixels).toBase64());
    }
    return data;
}

} // namespace

QJsonValue Tunings::valueOf(const Parameter& parameter, const Value& value) {
    if (parameter.type != Parameter::Type::Texture)
        return exactValue(parameter, value.numbers);
    if (!value.texture.image)
        return QJsonValue::Null;
    Texture::Sampling sampling = value.texture.sampling;
    sampling.isData = sampling.isData || parameter.meaning == Parameter::Meaning::Data;
    const auto [entry, isNew] =
        m_names.try_emplace({value.texture.image.get(), sampling}, QString("image %1").arg(m_names.size() + 1));
    if (isNew)
        m_textures[entry->second] = textureData(*value.texture.image, sampling);
    return entry->second;
}

QJsonObject Tunings::add(const Look& look, const ValueCurves& curves) {
    const std::vector<Parameter>& parameters = look.effect->parameters;
    const auto [file, isNew] = m_files.try_emplace(look.effect.get(), int(files.size()));
    if (isNew)
        files << fileData(*look.effect);
    QJsonObject values;
    QJsonObject uniforms;
    for (size_t index = 0; index < parameters.size(); ++index) {
        const QString& name = parameters[index].name;
        values[name] = valueOf(parameters[index], look.values[index]);
        if (parameters[index].type != Parameter::Type::Texture || !look.values[index].mapping)
            continue;
        const UvMapping mapping = look.values[index].mapping.value_or(UvMapping());
        const glm::dvec4 turn = mapping.columns();
        uniforms[name + "_limnTurn"] = QJsonArray{turn.x, turn.y, turn.z, turn.w};
        uniforms[name + "_limnShift"] = QJsonArray{mapping.offset.x, mapping.offset.y, mapping.set};
    }
    for (const auto& [parameter, curve, held] : curves) {
        Keys keys = curve.keys();
        for (size_t key = 0; key < held.size(); ++key)
            keys[key].value = valueOf(parameters[parameter], held[key]);
        values[parameters[parameter].name] = withKeys({}, keys);
    }
    return {{"file", file->second}, {"values", values}, {"uniforms", uniforms}};
}

QString Tunings::add(const Panorama& panorama) {
    QJsonObject data = samplingData({.v = Texture::Wrap::Clamp}, {Panorama::width, Panorama::width / 2}, false);
    QJsonArray levels;
    for (const std::vector<glm::vec3>& level : panorama.levels) {
        std::vector<glm::u16vec4> halves(level.size());
        std::ranges::transform(level, halves.begin(),
                               [](const glm::vec3& light) { return glm::packHalf(glm::vec4(light, 1)); });
        levels << base64Of(halves);
    }
    data["levels"] = levels;
    m_textures["panorama"] = data;
    return "panorama";
}

} // namespace limn
