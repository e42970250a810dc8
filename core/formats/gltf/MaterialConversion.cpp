#include "core/formats/MaterialValues.h"
#include "core/formats/gltf/Conversion.h"
#include "core/formats/gltf/MaterialExtensions.h"

namespace limn::gltf {
namespace {

glm::dvec4 colorOf(const QJsonValue& factor, double otherwise) {
    return {factor[0].toDouble(otherwise), factor[1].toDouble(otherwise), factor[2].toDouble(otherwise),
            factor[3].toDouble(1)};
}

class MaterialReader {
public:
    MaterialReader(Conversion& conversion, QJsonValue json, int index)
        : m_conversion(conversion), m_json(std::move(json)), m_index(index), m_at(pointerTo("materials", index)) {}

    ModelMaterial read() {
        m_material.name = m_json["name"].toString();
        readCore();
        readExtensions(m_json["extensions"]);
        readMtoon(m_conversion, m_index, m_material);
        shareMapping(m_material, m_conversion.import);
        return m_material;
    }

private:
    void set(const QString& parameter, const QJsonValue& value) { m_material.values[parameter] = value; }

    void addMap(const QString& parameter, const QJsonValue& info) {
        convertMap(m_conversion, m_material, parameter, info, m_at);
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

    void readProperty(const ExtensionProperty& property, const QJsonValue& json) {
        using Kind = ExtensionProperty::Kind;
        if (property.kind == Kind::Number)
            set(property.parameter, json.toDouble(property.initial));
        else if (property.kind == Kind::Radians)
            set(property.parameter, glm::degrees(json.toDouble(property.initial)));
        else if (property.kind == Kind::Color)
            set(property.parameter, colorValue(colorOf(json, property.initial)));
        else
            addMap(property.parameter, json);
        if (property.kind == Kind::NormalMap)
            set(property.scale, json["scale"].toDouble(property.initial));
    }

    void readExtensions(const QJsonValue& extensions) {
        set("emissiveStrength", 1);
        set("lit", !extensions["KHR_materials_unlit"].isObject());
        for (const ExtensionProperty& property : extensionProperties())
            if (const QJsonValue json = extensions[QString("KHR_materials_") + property.extension]; json.isObject())
                readProperty(property, json[property.name]);
        if (const QJsonValue older = extensions["KHR_materials_pbrSpecularGlossiness"]; older.isObject())
            readSpecularGlossiness(older);
    }

    /// With an index of refraction of 0, the specular color is the whole reflectance.
    void readSpecularGlossiness(const QJsonValue& json) {
        std::erase_if(m_material.maps, [](const ModelMaterial::Map& map) {
            return QStringList{"colorMap", "metallicMap", "roughnessMap"}.contains(map.parameter);
        });
        set("color", colorValue(colorOf(json["diffuseFactor"], 1)));
        set("metallic", 0);
        set("roughness", 1 - json["glossinessFactor"].toDouble(1));
        set("ior", 0);
        set("specularColor", colorValue(colorOf(json["specularFactor"], 1)));
        addMap("colorMap", json["diffuseTexture"]);
        addMap("specularColorMap", json["specularGlossinessTexture"]);
        addMap("glossMap", json["specularGlossinessTexture"]);
    }

    Conversion& m_conversion;
    const QJsonValue m_json;
    int m_index;
    QString m_at;
    ModelMaterial m_material;
};

/// glTF's own is rough metal, which looks like a fault.
QJsonObject defaultMaterial() {
    return {
        {"pbrMetallicRoughness", QJsonObject{{"baseColorFactor", QJsonArray{defaultGray, defaultGray, defaultGray, 1}},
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
        materials.push_back(MaterialReader(conversion, json, index).read());
    }
    return entry->second;
}

void convertVariants(Conversion& conversion) {
    UniqueNames names;
    const QJsonValue extension = conversion.document.json.value("extensions")["KHR_materials_variants"];
    for (const QJsonValue& variant : extension["variants"].toArray()) {
        const QString name = variant["name"].toString();
        conversion.import.model.variants.push_back({names.take(name.isEmpty() ? "Variant" : name), {}});
    }
}

int convertChoice(Conversion& conversion, const tinygltf::Primitive& primitive, const QString& at) {
    const QJsonValue extension = extensionOf(primitive.extensions, "KHR_materials_variants");
    std::vector<Variant>& variants = conversion.import.model.variants;
    if (!extension.isObject() || variants.empty())
        return -1;
    for (Variant& variant : variants)
        variant.materials.push_back(-1);
    for (const QJsonValue& mapping : extension["mappings"].toArray()) {
        const int material = convertMaterial(conversion, mapping["material"].toInt(-1), at);
        for (const QJsonValue& index : mapping["variants"].toArray()) {
            itemOf(variants, index.toInt(-1), "variants", at);
            variants[index.toInt()].materials.back() = material;
        }
    }
    return int(variants[0].materials.size()) - 1;
}

} // namespace limn::gltf
