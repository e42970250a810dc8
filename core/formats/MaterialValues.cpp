#include "core/formats/MaterialValues.h"

#include "core/base/Color.h"

#include <QJsonArray>

namespace limn {
namespace {

double roughnessOf(double shininess) {
    return shininess > 0 ? std::max(std::pow(2 / (shininess + 2), 0.25), 0.35) : 0.6;
}

const ModelMaterial::Map* leadingMap(const ModelMaterial& material) {
    for (const char* parameter : {"colorMap", "normalMap", "roughnessMap", "metallicMap", "emissiveMap"})
        if (const ModelMaterial::Map* map = material.map(parameter))
            return map;
    return material.maps.empty() ? nullptr : material.maps.data();
}

} // namespace

QJsonValue colorValue(const glm::dvec4& linear) {
    const glm::dvec4 srgb = Color::fromLinear(linear).srgb;
    return QJsonArray{srgb.r, srgb.g, srgb.b, srgb.a};
}

glm::dvec3 lightOf(const QJsonValue& color) {
    return Color{{color[0].toDouble(), color[1].toDouble(), color[2].toDouble(), 1}}.linear();
}

double peakOf(const QJsonValue& color) {
    const glm::dvec3 light = lightOf(color);
    return std::max({light.r, light.g, light.b});
}

void shareMapping(ModelMaterial& material, Import& import) {
    const ModelMaterial::Map* leader = leadingMap(material);
    if (!leader)
        return;
    for (ModelMaterial::Map& map : material.maps) {
        if (map.mapping.set > 1)
            import.warn(
                tr("material '%1' reads a UV set after the second; the second is used instead").arg(material.name));
        map.mapping.set = std::clamp(map.mapping.set, 0, 1);
    }
    const UvMapping shared = leader->mapping;
    const ModelMaterial::Map* occlusion = material.map("occlusionMap");
    const bool occlusionIsApart =
        occlusion && occlusion->mapping == UvMapping{.set = 1} && occlusion->mapping != shared;
    for (ModelMaterial::Map& map : material.maps)
        map.apart = map.mapping != shared && !(&map == occlusion && occlusionIsApart);
    QJsonObject& values = material.values;
    values["useUv2"] = shared.set > 0;
    values["occlusionUv2"] = occlusionIsApart;
    values["tiling"] = QJsonArray{shared.tiling.x, shared.tiling.y};
    values["rotation"] = shared.degrees;
    values["offset"] = QJsonArray{shared.offset.x, shared.offset.y};
}

ModelMaterial converted(const ClassicMaterial& classic, Import& import) {
    ModelMaterial material{.name = classic.name, .maps = classic.maps};
    const auto has = [&](const char* parameter) { return material.map(parameter) != nullptr; };
    // Some exporters write 0 for opaque, and nobody exports what cannot be seen.
    const bool blends = classic.opacity > 0 && classic.opacity < 1;
    const char* const unblended = has("opacityMap") ? "mask" : "opaque"; // see `settleOpacityMaps`
    const glm::dvec3 color = classic.color.value_or(glm::dvec3(classic.isOnVertexColors ? 1 : defaultGray));
    material.values = {
        {"color", colorValue({has("colorMap") ? glm::dvec3(1) : color, blends ? classic.opacity : 1})},
        {"metallic", has("metallicMap") ? 1 : classic.metallic},
        {"roughness", has("roughnessMap") ? 1 : classic.roughness.value_or(roughnessOf(classic.shininess))},
        {"emissive", colorValue({has("emissiveMap") ? glm::dvec3(1) : classic.emissive, 1})},
        {"emissiveStrength", classic.emissiveStrength},
        {"normalScale", classic.normalScale},
        {"alphaMode", blends ? "blend" : unblended},
        {"twoSided", true}};
    if (classic.transmission > 0)
        material.values["transmission"] = std::min(classic.transmission, 1.0);
    shareMapping(material, import);
    return material;
}

} // namespace limn
