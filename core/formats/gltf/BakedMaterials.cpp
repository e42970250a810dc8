#include "core/formats/gltf/BakedMaterials.h"

#include "core/base/Color.h"
#include "core/effect/Parameter.h"

#include <QBuffer>

namespace limn::unity {
namespace {

// glTF's codes.
constexpr int wrapModes[] = {10497, 33071, 33648};
constexpr int nearestFilter = 9728, linearFilter = 9729;

QJsonArray linearColor(const QJsonValue& json, int channels) {
    glm::dvec4 srgb(0, 0, 0, 1);
    decodeValue({.type = Parameter::Type::Vec4, .meaning = Parameter::Meaning::Color}, json, srgb);
    const glm::vec4 linear = glm::clamp(Color{srgb}.linear(), 0.0F, 1.0F);
    return arrayOf(&linear.x, channels);
}

class MaterialWriter {
public:
    MaterialWriter(Glb& glb, const Model& model, const QString& path, Diagnostics& diagnostics)
        : m_glb(glb), m_model(model), m_path(path), m_diagnostics(diagnostics) {}

    void addMaterial(const ModelMaterial& material) {
        const QJsonObject& values = material.values;
        QSet<int> packed;
        for (const ModelMaterial::Map& map : material.maps)
            if (map.parameter == "metallicMap" || map.parameter == "roughnessMap")
                packed << map.image;
        if (packed.size() > 1)
            m_diagnostics.warning(m_path, 0,
                                  tr("material '%1' loses its metallic map, since glTF shares one image with roughness")
                                      .arg(material.name));
        QJsonObject surface{{"metallicFactor", values["metallic"].toDouble()},
                            {"roughnessFactor", values["roughness"].toDouble(1)}};
        if (values.contains("color"))
            surface["baseColorFactor"] = linearColor(values["color"], 4);
        surface.insert("baseColorTexture", textureOf(material, "colorMap"));
        const QJsonValue roughness = textureOf(material, "roughnessMap");
        surface.insert("metallicRoughnessTexture",
                       roughness.isUndefined() ? textureOf(material, "metallicMap") : roughness);
        QJsonObject json{{"name", material.name},
                         {"pbrMetallicRoughness", surface},
                         {"doubleSided", values["twoSided"].toBool()},
                         {"emissiveFactor", linearColor(values["emissive"], 3)},
                         {"alphaMode", values["alphaMode"].toString("opaque").toUpper()}};
        if (values["alphaMode"] == "mask")
            json["alphaCutoff"] = values["alphaCutoff"].toDouble(0.5);
        json.insert("normalTexture", textureOf(material, "normalMap", {{"scale", values["normalScale"].toDouble(1)}}));
        json.insert("occlusionTexture",
                    textureOf(material, "occlusionMap", {{"strength", values["occlusionStrength"].toDouble(1)}}));
        json.insert("emissiveTexture", textureOf(material, "emissiveMap"));
        if (values["emissiveStrength"].toDouble(1) != 1)
            m_glb.extend(json, "KHR_materials_emissive_strength", {{"emissiveStrength", values["emissiveStrength"]}});
        if (!values["lit"].toBool(true))
            m_glb.extend(json, "KHR_materials_unlit", {});
        m_glb.add("materials", json);
    }

private:
    int imageOf(int index) {
        if (!m_images.contains(index)) {
            QBuffer png;
            m_model.images[index].image->pixels.mirrored().save(&png, "png");
            m_images[index] =
                m_glb.add("images", {{"mimeType", "image/png"}, {"bufferView", m_glb.addView(png.data())}});
        }
        return m_images[index];
    }

    /// Undefined if the material has no such map.
    QJsonValue textureOf(const ModelMaterial& material, const QString& parameter, QJsonObject info = {}) {
        const auto map = std::ranges::find(material.maps, parameter, &ModelMaterial::Map::parameter);
        if (map == material.maps.end() || !m_model.images[map->image].image)
            return QJsonValue::Undefined;
        const QJsonObject& values = material.values;
        const int sampler =
            m_glb.add("samplers", {{"wrapS", wrapModes[int(map->sampling.u)]},
                                   {"wrapT", wrapModes[int(map->sampling.v)]},
                                   {"magFilter", map->sampling.nearest ? nearestFilter : linearFilter}});
        info["index"] = m_glb.add("textures", {{"source", imageOf(map->image)}, {"sampler", sampler}});
        info["texCoord"] = int(values[parameter == "occlusionMap" ? "occlusionUv2" : "useUv2"].toBool());
        const double angle = glm::radians(values["rotation"].toDouble());
        const glm::dvec2 scale(values["tiling"][0].toDouble(1), values["tiling"][1].toDouble(1));
        const glm::dvec2 offset(values["offset"][0].toDouble() - std::sin(angle) * scale.y,
                                1 - std::cos(angle) * scale.y - values["offset"][1].toDouble());
        if (angle != 0 || scale != glm::dvec2(1) || offset != glm::dvec2(0))
            m_glb.extend(info, "KHR_texture_transform",
                         {{"rotation", angle},
                          {"scale", QJsonArray{scale.x, scale.y}},
                          {"offset", QJsonArray{offset.x, offset.y}}});
        return info;
    }

    Glb& m_glb;
    const Model& m_model;
    const QString& m_path;
    Diagnostics& m_diagnostics;
    std::map<int, int> m_images;
};

} // namespace

void addMaterials(Glb& glb, const Model& model, const QString& path, Diagnostics& diagnostics) {
    MaterialWriter writer(glb, model, path, diagnostics);
    for (const ModelMaterial& material : model.materials)
        writer.addMaterial(material);
}

} // namespace limn::unity
