#include "core/base/Color.h"
#include "core/formats/Conversion.h"
#include "core/formats/GltfPreparation.h"
#include "core/formats/ModelFiles.h"

#include <QBuffer>
#include <QFileInfo>
#include <QJsonArray>
#include <assimp/GltfMaterial.h>

namespace limn {
namespace {

QByteArray encoded(const aiTexture& texture) {
    if (texture.mHeight == 0)
        return {reinterpret_cast<const char*>(texture.pcData), texture.mWidth};
    QBuffer buffer;
    QImage(reinterpret_cast<const uchar*>(texture.pcData), int(texture.mWidth), int(texture.mHeight),
           QImage::Format_ARGB32)
        .save(&buffer, "png");
    return buffer.data();
}

Texture::Wrap wrapOf(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror)
        return Texture::Wrap::Mirror;
    return mode == aiTextureMapMode_Clamp ? Texture::Wrap::Clamp : Texture::Wrap::Repeat;
}

QJsonArray asValue(const Color& color) {
    return {color.srgb.r, color.srgb.g, color.srgb.b, color.srgb.a};
}

class MaterialReader {
public:
    MaterialReader(const Conversion& conversion, const aiMaterial& source, QJsonValue gltf, QHash<QString, int>& images)
        : m_conversion(conversion), m_source(source), m_gltf(std::move(gltf)), m_images(images) {}

    ModelMaterial read() {
        m_material.name = textOf(m_source.GetName());
        const bool hasColorMap =
            addMap("colorMap", aiTextureType_BASE_COLOR) || addMap("colorMap", aiTextureType_DIFFUSE);
        const bool hasEmissiveMap = addMap("emissiveMap", aiTextureType_EMISSIVE);
        addMap("normalMap", aiTextureType_NORMALS);
        addMap("metallicMap", aiTextureType_METALNESS);
        addMap("roughnessMap", aiTextureType_DIFFUSE_ROUGHNESS);
        if (m_conversion.isGltf())
            readGltf();
        else
            readClassic(hasColorMap, hasEmissiveMap);
        return m_material;
    }

private:
    float number(const char* key, unsigned type, unsigned index, float otherwise) const {
        float value = otherwise;
        m_source.Get(key, type, index, value);
        return std::isfinite(value) ? value : otherwise;
    }

    glm::dvec4 color(const char* key, unsigned type, unsigned index, float grey) const {
        aiColor4D value(grey, grey, grey, 1);
        m_source.Get(key, type, index, value);
        return std::isfinite(value.r + value.g + value.b + value.a) ? glm::dvec4(value.r, value.g, value.b, value.a)
                                                                    : glm::dvec4(grey, grey, grey, 1);
    }

    /// -1 if the file is missing; the parameter then keeps its neutral default.
    int image(const aiString& name) {
        const QString written = textOf(name);
        if (m_images.contains(written))
            return m_images[written];
        std::vector<ModelImage>& images = m_conversion.out.model.images;
        if (const aiTexture* embedded = m_conversion.scene.GetEmbeddedTexture(name.C_Str())) {
            images.push_back(
                {m_conversion.path + " (" + tr("image %1").arg(images.size() + 1) + ')', encoded(*embedded)});
        } else {
            const QString path = findBesideModel(m_conversion.path, written);
            m_conversion.out.files << path;
            if (!QFileInfo(path).isFile()) {
                m_conversion.warn(tr("the texture '%1' is neither at its path nor beside the model").arg(written));
                return m_images[written] = -1;
            }
            images.push_back({path});
        }
        return m_images[written] = int(images.size()) - 1;
    }

    bool addMap(const QString& parameter, aiTextureType type) {
        constexpr int glNearest = 0x2600;
        aiString name;
        aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        if (m_source.GetTexture(type, 0, &name, nullptr, nullptr, nullptr, nullptr, modes) != AI_SUCCESS ||
            name.length == 0)
            return false;
        int filter = 0;
        m_source.Get(AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), filter);
        const int index = image(name);
        if (index >= 0)
            m_material.maps.push_back({parameter, index, {wrapOf(modes[0]), wrapOf(modes[1]), filter == glNearest}});
        return index >= 0;
    }

    void readGltf() {
        QJsonObject& values = m_material.values;
        addMap("occlusionMap", aiTextureType_LIGHTMAP);
        const glm::dvec4 base = color(AI_MATKEY_COLOR_DIFFUSE, 1);
        // A primitive without a material would be rough metal, which looks like a fault.
        const bool isMetallic =
            m_gltf.isObject() && !m_gltf["extensions"]["KHR_materials_pbrSpecularGlossiness"].isObject();
        values["color"] = asValue(Color::fromLinear(m_gltf.isObject() ? base : glm::dvec4(0.6, 0.6, 0.6, 1)));
        values["metallic"] = isMetallic ? m_gltf["pbrMetallicRoughness"]["metallicFactor"].toDouble(1) : 0;
        values["roughness"] = isMetallic ? m_gltf["pbrMetallicRoughness"]["roughnessFactor"].toDouble(1) : 0.6;
        values["emissive"] = asValue(Color::fromLinear(color(AI_MATKEY_COLOR_EMISSIVE, 0)));
        values["emissiveStrength"] =
            m_gltf["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].toDouble(1);
        values["normalScale"] = m_gltf["normalTexture"]["scale"].toDouble(1);
        values["occlusionStrength"] = m_gltf["occlusionTexture"]["strength"].toDouble(1);
        values["occlusionUv2"] = m_gltf["occlusionTexture"]["texCoord"].toInt() > 0;
        values["alphaMode"] = m_gltf["alphaMode"].toString("opaque").toLower();
        values["alphaCutoff"] = m_gltf["alphaCutoff"].toDouble(0.5);
        values["twoSided"] = m_gltf["doubleSided"].toBool();
        values["lit"] = !m_gltf["extensions"]["KHR_materials_unlit"].isObject();
        readGltfMapping();
    }

    /// All of a material's maps follow the first one's UV set and transform.
    void readGltfMapping() {
        const QJsonValue surface = m_gltf["pbrMetallicRoughness"];
        std::vector<QJsonValue> maps{surface["baseColorTexture"], m_gltf["normalTexture"],
                                     surface["metallicRoughnessTexture"], m_gltf["emissiveTexture"]};
        std::erase_if(maps, [](const QJsonValue& map) { return !map.isObject(); });
        if (maps.empty())
            return;
        const auto transformOf = [](const QJsonValue& map) { return map["extensions"]["KHR_texture_transform"]; };
        const auto setOf = [&](const QJsonValue& map) {
            return transformOf(map)["texCoord"].toInt(map["texCoord"].toInt());
        };
        const QJsonValue transform = transformOf(maps[0]);
        for (const QJsonValue& map : maps)
            if (transformOf(map) != transform || setOf(map) != std::min(setOf(maps[0]), 1))
                m_conversion.warn(tr("the maps of material '%1' differ in UV set or transform; all follow the first")
                                      .arg(m_material.name));
        // glTF's v runs down, and Limn's up.
        const double angle = transform["rotation"].toDouble();
        const double height = transform["scale"][1].toDouble(1);
        QJsonObject& values = m_material.values;
        values["useUv2"] = setOf(maps[0]) > 0;
        values["tiling"] = QJsonArray{transform["scale"][0].toDouble(1), height};
        values["rotation"] = glm::degrees(angle);
        values["offset"] = QJsonArray{transform["offset"][0].toDouble() + std::sin(angle) * height,
                                      1 - std::cos(angle) * height - transform["offset"][1].toDouble()};
    }

    /// As in the tools that write these formats, a map replaces its colour, and both sides show.
    void readClassic(bool hasColorMap, bool hasEmissiveMap) {
        QJsonObject& values = m_material.values;
        addMap("occlusionMap", aiTextureType_AMBIENT_OCCLUSION);
        const bool isInvented = m_material.name.isEmpty() || m_material.name == AI_DEFAULT_MATERIAL_NAME;
        glm::dvec4 base = hasColorMap  ? glm::dvec4(1)
                          : isInvented ? glm::dvec4(0.6)
                                       : color(AI_MATKEY_COLOR_DIFFUSE, 0.6F);
        // Some exporters write 0 for opaque, and nobody exports what cannot be seen.
        const float opacity = number(AI_MATKEY_OPACITY, 1);
        base.a = opacity > 0 && opacity < 1 ? opacity : 1;
        const float shininess = std::max(number(AI_MATKEY_SHININESS, 0), 0.0F);
        const float roughness = shininess > 0 ? std::max(std::pow(2 / (shininess + 2), 0.25F), 0.35F) : 0.6F;
        const bool cutsOut = hasColorMap && m_source.GetTextureCount(aiTextureType_OPACITY) > 0;
        values["color"] = asValue(Color::fromLinear(base));
        values["metallic"] = number(AI_MATKEY_METALLIC_FACTOR, 0);
        values["roughness"] = roughness;
        values["emissive"] =
            asValue(Color::fromLinear(hasEmissiveMap ? glm::dvec4(1) : color(AI_MATKEY_COLOR_EMISSIVE, 0)));
        values["alphaMode"] = base.a < 1 ? "blend" : cutsOut ? "mask" : "opaque";
        values["twoSided"] = true;
        if (aiUVTransform transform; m_source.Get(AI_MATKEY_UVTRANSFORM_DIFFUSE(0), transform) == AI_SUCCESS) {
            values["tiling"] = QJsonArray{transform.mScaling.x, transform.mScaling.y};
            values["offset"] = QJsonArray{transform.mTranslation.x, transform.mTranslation.y};
        }
    }

    const Conversion& m_conversion;
    const aiMaterial& m_source;
    const QJsonValue m_gltf;
    QHash<QString, int>& m_images;
    ModelMaterial m_material;
};

} // namespace

void convertMaterials(const Conversion& conversion) {
    // Assimp lists a glTF's materials in the order of their first use, so each is found again by its tag.
    QHash<QString, QJsonValue> byName;
    for (const auto& material : conversion.gltf["materials"].toArray())
        byName.insert(material.toObject().value("name").toString(), material);
    QHash<QString, int> images;
    for (const aiMaterial* source : std::span(conversion.scene.mMaterials, conversion.scene.mNumMaterials)) {
        ModelMaterial material =
            MaterialReader(conversion, *source, byName.value(textOf(source->GetName())), images).read();
        material.name = untagged(material.name);
        conversion.out.model.materials.push_back(material);
    }
}

} // namespace limn
