#include "core/formats/MaterialValues.h"
#include "core/formats/gltf/Conversion.h"

namespace limn::gltf {
namespace {

glm::dvec4 colorOf(const QJsonValue& factor, double otherwise) {
    return {factor[0].toDouble(otherwise), factor[1].toDouble(otherwise), factor[2].toDouble(otherwise),
            factor[3].toDouble(1)};
}

class MaterialReader {
public:
    MaterialReader(Conversion& conversion, QJsonValue json, QString at)
        : m_conversion(conversion), m_json(std::move(json)), m_at(std::move(at)) {}

    ModelMaterial read() {
        m_material.name = m_json["name"].toString();
        readCore();
        readExtensions(m_json["extensions"]);
        shareMapping(m_material, m_conversion.import);
        return m_material;
    }

private:
    void set(const QString& parameter, const QJsonValue& value) { m_material.values[parameter] = value; }

    void addMap(const QString& parameter, const QJsonValue& info) {
        if (auto map = m_material.map(parameter) ? std::nullopt : convertMap(m_conversion, info, m_at)) {
            map->parameter = parameter;
            m_material.maps.push_back(*map);
        }
    }

    void readCore() {
        const QJsonValue surface = m_json["pbrMetallicRoughness"];
        set("color", colorValue(colorOf(surface["baseColorFactor"], 1)));
        set("metallic", surface["metallicFactor"].toDouble(1));
        set("roughness", surface["roughnessFactor"].toDouble(1));
        set("emissive", colorValue(colorOf(m_json["emissiveFactor"], 0)));
        set("normalScale", m_json["normalTexture"]["scale"].toDouble(1));
        set("occlusionStrength", m_json["occlusionTexture"]["strength"].toDouble(1));
        set("alphaMode", m_json["alphaMode"].toString("opaque").toLower());
        set("alphaCutoff", m_json["alphaCutoff"].toDouble(0.5));
        set("twoSided", m_json["doubleSided"].toBool());
        addMap("colorMap", surface["baseColorTexture"]);
        addMap("emissiveMap", m_json["emissiveTexture"]);
        addMap("normalMap", m_json["normalTexture"]);
        addMap("metallicMap", surface["metallicRoughnessTexture"]);
        addMap("roughnessMap", surface["metallicRoughnessTexture"]);
        addMap("occlusionMap", m_json["occlusionTexture"]);
    }

    void readExtensions(const QJsonValue& extensions) {
        set("emissiveStrength", extensions["KHR_materials_emissive_strength"]["emissiveStrength"].toDouble(1));
        set("lit", !extensions["KHR_materials_unlit"].isObject());
        // Only its diffuse part is drawn.
        if (const QJsonValue older = extensions["KHR_materials_pbrSpecularGlossiness"]; older.isObject()) {
            set("color", colorValue(colorOf(older["diffuseFactor"], 1)));
            set("metallic", 0);
            set("roughness", 0.6);
            addMap("colorMap", older["diffuseTexture"]);
        }
    }

    Conversion& m_conversion;
    const QJsonValue m_json;
    QString m_at;
    ModelMaterial m_material;
};

/// glTF's own is rough metal, which looks like a fault.
QJsonObject defaultMaterial() {
    return {{"pbrMetallicRoughness", QJsonObject{{"baseColorFactor", QJsonArray{0.6, 0.6, 0.6, 1}},
                                                 {"metallicFactor", 0},
                                                 {"roughnessFactor", 0.6}}}};
}

} // namespace

int convertMaterial(Conversion& conversion, int index, const QString& usedAt) {
    std::vector<ModelMaterial>& materials = conversion.import.model.materials;
    const auto [entry, isNew] = conversion.materials.try_emplace(index, int(materials.size()));
    if (isNew) {
        const QJsonArray list = conversion.document.json.value("materials").toArray();
        const QJsonValue json = index < 0 ? defaultMaterial() : itemOf(list, index, "materials", usedAt);
        materials.push_back(MaterialReader(conversion, json, pointerTo("materials", index)).read());
    }
    return entry->second;
}

} // namespace limn::gltf
