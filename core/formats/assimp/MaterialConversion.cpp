#include "core/formats/MaterialValues.h"
#include "core/formats/assimp/Conversion.h"

#include <QBuffer>
#include <assimp/commonMetaData.h>

// Assimp passes on what it does not know of an FBX's material under `$raw.` and the property's name. `Maya|` leads
// those of Stingray PBS and Standard Surface, `3dsMax|Parameters|` those of Physical and OpenPBR, and `3dsMax|main|`
// those of PBR and glTF.

namespace limn {
namespace {

using Content = ModelImage::Content;
using Names = std::initializer_list<const char*>;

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

/// Blender stores metalness as an FBX's reflection, and a map of roughness as its shininess.
bool isBlendersFbx(const Conversion& conversion) {
    aiString generator;
    return conversion.isFbx && conversion.scene.mMetaData &&
           conversion.scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator) &&
           textOf(generator).startsWith("Blender");
}

class MaterialReader {
public:
    MaterialReader(const Conversion& conversion, const aiMaterial& source)
        : m_conversion(conversion), m_source(source), m_material{textOf(source.GetName())} {}

    ClassicMaterial read() {
        readColors();
        readSurface();
        readColorMaps();
        readSurfaceMaps();
        return m_material;
    }

private:
    /// The first of the keys that the material has.
    std::optional<double> number(Names keys) const {
        for (const char* key : keys)
            if (float value = 0; m_source.Get(key, 0, 0, value) == AI_SUCCESS && std::isfinite(value))
                return value;
        return std::nullopt;
    }

    std::optional<glm::dvec3> color(Names keys) const {
        for (const char* key : keys)
            if (aiColor4D value;
                m_source.Get(key, 0, 0, value) == AI_SUCCESS && std::isfinite(value.r + value.g + value.b))
                return glm::dvec3(value.r, value.g, value.b);
        return std::nullopt;
    }

    bool storesGlossiness() const {
        return number({"$raw.3dsMax|Parameters|roughness_inv", "$raw.3dsMax|main|useGlossiness"}) == 1;
    }

    void readColors() {
        if (!m_material.name.isEmpty() && m_material.name != AI_DEFAULT_MATERIAL_NAME)
            m_material.color = color({"$clr.base", "$raw.Maya|baseColor", "$raw.3dsMax|Parameters|base_color",
                                      "$raw.3dsMax|main|basecolor", "$raw.3dsMax|main|baseColor", "$clr.diffuse"})
                                   .value_or(m_material.color);
        m_material.emissive = color({"$raw.Maya|emissive", "$raw.3dsMax|main|emit_color",
                                     "$raw.3dsMax|main|emissionColor", "$clr.emissive"})
                                  .value_or(glm::dvec3(0));
        m_material.emissiveStrength = number({"$mat.emissiveIntensity"}).value_or(1);
        // These are white at a weight of 0 unless the artist changed them.
        if (const auto weight = number({"$raw.Maya|emission", "$raw.3dsMax|Parameters|emission"}).value_or(0);
            weight > 0) {
            m_material.emissive =
                color({"$raw.Maya|emissionColor", "$raw.3dsMax|Parameters|emit_color"}).value_or(glm::dvec3(1));
            m_material.emissiveStrength = weight;
        }
        m_material.opacity = number({"$mat.opacity"}).value_or(1);
        m_material.hasOpacityMap = m_source.GetTextureCount(aiTextureType_OPACITY) > 0;
    }

    void readSurface() {
        m_material.shininess = number({"$mat.shininess"}).value_or(0);
        m_material.metallic = number({"$mat.metallicFactor", "$raw.Maya|metalness", "$raw.3dsMax|Parameters|metalness",
                                      "$raw.3dsMax|Parameters|base_metalness", "$raw.3dsMax|main|metalness"})
                                  .value_or(0);
        if (isBlendersFbx(m_conversion))
            m_material.metallic = number({"$mat.reflectivity"}).value_or(0);
        m_material.roughness = number({"$raw.Maya|specularRoughness", "$raw.3dsMax|Parameters|roughness",
                                       "$raw.3dsMax|Parameters|specular_roughness", "$raw.3dsMax|main|roughness",
                                       "$raw.3dsMax|main|glossiness"});
        if (m_material.roughness && storesGlossiness())
            m_material.roughness = 1 - *m_material.roughness;
        // Where an FBX gives none, Assimp makes a roughness up from the shininess.
        const auto stated = number({"$mat.roughnessFactor"});
        const bool isMadeUp =
            stated && number({"$mat.shininess"}) && std::abs(1 - std::sqrt(m_material.shininess) / 10 - *stated) < 1e-6;
        if (!m_material.roughness && !isMadeUp)
            m_material.roughness = stated;
    }

    /// Stingray and Physical keep maps that are switched off.
    bool isOn(Names switches) const { return number(switches).value_or(1) != 0; }

    void readColorMaps() {
        if (isOn({"$mat.useColorMap", "$raw.3dsMax|Parameters|base_color_map_on"})) {
            addMap("colorMap", aiTextureType_BASE_COLOR);
            addRawMap("colorMap", {"3dsMax|main|baseColorMap"});
            addMap("colorMap", aiTextureType_DIFFUSE);
        }
        if (isOn({"$mat.useEmissiveMap", "$raw.3dsMax|Parameters|emit_color_map_on"})) {
            addRawMap("emissiveMap", {"3dsMax|Parameters|emit_color_map", "3dsMax|Parameters|emission_color_map",
                                      "3dsMax|main|emissionMap"});
            addMap("emissiveMap", aiTextureType_EMISSION_COLOR);
            addMap("emissiveMap", aiTextureType_EMISSIVE);
        }
        if (isOn({"$mat.useAOMap"})) {
            addMap("occlusionMap", aiTextureType_AMBIENT_OCCLUSION);
            addRawMap("occlusionMap", {"3dsMax|main|ambientOcclusionMap"});
        }
    }

    void readSurfaceMaps() {
        if (isOn({"$raw.Maya|use_normal_map", "$raw.3dsMax|Parameters|bump_map_on"})) {
            addMap("normalMap", aiTextureType_NORMALS);
            addRawMap("normalMap", {"3dsMax|main|normalMap"});
            addMap("normalMap", aiTextureType_NORMAL_CAMERA, Content::Bumps);
            addMap("normalMap", aiTextureType_HEIGHT, Content::Bumps);
        }
        if (isOn({"$mat.useMetallicMap", "$raw.3dsMax|Parameters|metalness_map_on"})) {
            addRawMap("metallicMap", {"3dsMax|main|metalnessMap", "3dsMax|Parameters|base_metalness_map"});
            addMap("metallicMap", aiTextureType_METALNESS);
        }
        if (!isOn({"$mat.useRoughnessMap", "$raw.3dsMax|Parameters|roughness_map_on"}))
            return;
        const Content content = storesGlossiness() ? Content::Glossiness : Content::Plain;
        addRawMap("roughnessMap",
                  {"Maya|specularRoughness", "3dsMax|main|roughness_map", "3dsMax|main|Roughness_Map",
                   "3dsMax|main|glossiness_map", "3dsMax|main|roughnessMap",
                   "3dsMax|Parameters|specular_roughness_map"},
                  content);
        addMap("roughnessMap", aiTextureType_DIFFUSE_ROUGHNESS, content);
        if (isBlendersFbx(m_conversion))
            addMap("roughnessMap", aiTextureType_SHININESS);
    }

    /// Unless the parameter has a map already.
    void add(ModelMaterial::Map map, const aiString& file, const aiUVTransform& transform, Content content) {
        if (file.length == 0 || std::ranges::count(m_material.maps, map.parameter, &ModelMaterial::Map::parameter) > 0)
            return;
        Import& import = m_conversion.import;
        const aiTexture* embedded = m_conversion.scene.GetEmbeddedTexture(file.C_Str());
        map.image = embedded ? import.embeddedImage(
                                   textOf(file), [&] { return encoded(*embedded); }, content)
                             : import.imageFile(textOf(file), content);
        map.mapping = {.set = map.mapping.set,
                       .tiling = {transform.mScaling.x, transform.mScaling.y},
                       .offset = {transform.mTranslation.x, transform.mTranslation.y}};
        if (map.image >= 0)
            m_material.maps.push_back(map);
    }

    void addMap(const QString& parameter, aiTextureType type, Content content = Content::Plain) {
        aiString file;
        aiUVTransform transform;
        std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        unsigned set = 0;
        m_source.GetTexture(type, 0, &file, nullptr, m_conversion.isFbx ? &set : nullptr, nullptr, nullptr,
                            modes.data());
        m_source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        add({.parameter = parameter, .sampling = {wrapOf(modes[0]), wrapOf(modes[1])}, .mapping = {int(set)}}, file,
            transform, content);
    }

    void addRawMap(const QString& parameter, Names properties, Content content = Content::Plain) {
        for (const std::string property : properties) {
            aiString file;
            aiUVTransform transform;
            m_source.Get(("$raw." + property + "|file").c_str(), aiTextureType_UNKNOWN, 0, file);
            m_source.Get(("$raw." + property + "|uvtrafo").c_str(), aiTextureType_UNKNOWN, 0, transform);
            add({parameter}, file, transform, content);
        }
    }

    const Conversion& m_conversion;
    const aiMaterial& m_source;
    ClassicMaterial m_material;
};

} // namespace

void convertMaterials(const Conversion& conversion) {
    for (const aiMaterial* source : std::span(conversion.scene.mMaterials, conversion.scene.mNumMaterials))
        conversion.import.model.materials.push_back(
            converted(MaterialReader(conversion, *source).read(), conversion.import));
}

} // namespace limn
