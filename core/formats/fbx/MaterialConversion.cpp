#include "core/formats/MaterialValues.h"
#include "core/formats/fbx/Textures.h"

// `Maya|` leads the properties of Stingray PBS and Standard Surface, `3dsMax|Parameters|` those of Physical and
// OpenPBR, and `3dsMax|main|` those of PBR and glTF. Blender stores metalness as reflection, and a map of roughness as
// shininess.

namespace limn::fbx {
namespace {

using Content = ModelImage::Content;
using Names = std::initializer_list<const char*>;

double meanOf(const glm::dvec3& color) {
    return (color.r + color.g + color.b) / 3;
}

class MaterialReader {
public:
    MaterialReader(const Conversion& conversion, const Object& source, const QStringList& uvSets)
        : m_conversion(conversion), m_source(source), m_uvSets(uvSets), m_material{source.name},
          m_isBlenders(conversion.document.isBlenders()) {}

    ClassicMaterial read() {
        readColors();
        m_material.opacity = opacity();
        readSurface();
        readColorMaps();
        readSurfaceMaps();
        return m_material;
    }

private:
    /// The first of the properties that the material has.
    std::optional<double> number(Names properties) const {
        for (const char* property : properties)
            if (const auto value = m_source.number(property))
                return value;
        return std::nullopt;
    }

    std::optional<glm::dvec3> color(Names properties) const {
        for (const char* property : properties)
            if (const auto value = m_source.vector(property))
                return value;
        return std::nullopt;
    }

    bool storesGlossiness() const {
        return number({"3dsMax|Parameters|roughness_inv", "3dsMax|main|useGlossiness"}) == 1;
    }

    void readColors() {
        m_material.color = color({"Maya|base_color", "Maya|baseColor", "3dsMax|Parameters|base_color",
                                  "3dsMax|main|basecolor", "3dsMax|main|baseColor"});
        if (const auto diffuse = color({"DiffuseColor"}); diffuse && !m_material.color)
            m_material.color = *diffuse * number({"DiffuseFactor"}).value_or(1);
        m_material.emissive =
            color({"Maya|emissive", "3dsMax|main|emit_color", "3dsMax|main|emissionColor"})
                .value_or(color({"EmissiveColor"}).value_or(glm::dvec3(0)) * number({"EmissiveFactor"}).value_or(1));
        m_material.emissiveStrength = number({"Maya|emissive_intensity"}).value_or(1);
        // These are white at a weight of 0 unless the artist changed them.
        if (const auto weight = number({"Maya|emission", "3dsMax|Parameters|emission"}).value_or(0); weight > 0) {
            m_material.emissive = color({"Maya|emissionColor", "3dsMax|Parameters|emit_color"}).value_or(glm::dvec3(1));
            m_material.emissiveStrength = weight;
        }
    }

    double opacity() const {
        if (const auto each = color({"Maya|opacity"}))
            return meanOf(*each);
        if (const auto stated = number({"Maya|opacity", "Opacity"}))
            return *stated;
        // Maya leaves the factor at 1 and sets the color. Others set the factor, and leave the color out.
        if (!m_source.states("TransparentColor"))
            return 1 - number({"TransparencyFactor"}).value_or(0);
        return 1 -
               meanOf(color({"TransparentColor"}).value_or(glm::dvec3(0))) * number({"TransparencyFactor"}).value_or(1);
    }

    void readSurface() {
        const bool isPhong = m_source.record["ShadingModel"].text().compare("phong", Qt::CaseInsensitive) == 0;
        if (isPhong || m_source.states("ShininessExponent"))
            m_material.shininess = number({"ShininessExponent"}).value_or(0);
        m_material.metallic = m_isBlenders ? number({"ReflectionFactor"}).value_or(0)
                                           : number({"Maya|metallic", "Maya|metalness", "3dsMax|Parameters|metalness",
                                                     "3dsMax|Parameters|base_metalness", "3dsMax|main|metalness"})
                                                 .value_or(0);
        m_material.roughness =
            number({"Maya|specularRoughness", "3dsMax|Parameters|roughness", "3dsMax|Parameters|specular_roughness",
                    "3dsMax|main|roughness", "3dsMax|main|glossiness", "Maya|roughness"});
        if (m_material.roughness && storesGlossiness())
            m_material.roughness = 1 - *m_material.roughness;
        m_material.transmission =
            number({"Maya|transmission", "3dsMax|Parameters|transparency", "3dsMax|Parameters|transmission_weight"})
                .value_or(0);
        if (m_material.transmission > 0 && !color({"Maya|opacity"})) // the opacity only approximates it
            m_material.opacity = 1;
    }

    /// Stingray and Physical keep maps that are switched off.
    bool isOn(Names switches) const { return number(switches).value_or(1) != 0; }

    void readColorMaps() {
        if (isOn({"Maya|use_color_map", "3dsMax|Parameters|base_color_map_on"}))
            addMap("colorMap",
                   {"Maya|baseColor", "Maya|TEX_color_map", "3dsMax|Parameters|base_color_map",
                    "3dsMax|main|base_color_map", "3dsMax|main|baseColorMap", "Maya|DiffuseTexture", "DiffuseColor"});
        if (isOn({"3dsMax|Parameters|cutout_map_on", "3dsMax|Parameters|geometry_opacity_map_on"}))
            addMap("opacityMap",
                   {"Maya|opacity", "3dsMax|Parameters|cutout_map", "3dsMax|Parameters|geometry_opacity_map",
                    "3dsMax|main|opacity_map", "3dsMax|main|AlphaMap", "TransparencyFactor", "TransparentColor"});
        if (isOn({"Maya|use_emissive_map", "3dsMax|Parameters|emit_color_map_on"}))
            addMap("emissiveMap",
                   {"3dsMax|Parameters|emit_color_map", "3dsMax|Parameters|emission_color_map",
                    "3dsMax|main|emissionMap", "3dsMax|main|emit_color_map", "3dsMax|Parameters|emission_map",
                    "Maya|TEX_emissive_map", "Maya|emissionColor", "EmissiveFactor", "EmissiveColor"});
        if (isOn({"Maya|use_ao_map"}))
            addMap("occlusionMap", {"Maya|TEX_ao_map", "3dsMax|main|ao_map", "3dsMax|main|ambientOcclusionMap"});
    }

    void readSurfaceMaps() {
        if (isOn({"Maya|use_normal_map", "3dsMax|Parameters|bump_map_on"})) {
            addMap("normalMap", {"Maya|NormalTexture", "NormalMap", "3dsMax|main|normalMap"});
            addMap("normalMap",
                   {"3dsMax|main|norm_map", "3dsMax|Parameters|bump_map", "Maya|TEX_normal_map", "Maya|normalCamera",
                    "Bump"},
                   Content::Bumps);
        }
        if (isOn({"Maya|use_metallic_map", "3dsMax|Parameters|metalness_map_on"}))
            addMap("metallicMap",
                   {"3dsMax|main|metalnessMap", "3dsMax|Parameters|base_metalness_map", "3dsMax|main|metalness_map",
                    "3dsMax|Parameters|metalness_map", "Maya|TEX_metallic_map", "Maya|metalness", "ReflectionFactor"});
        if (isOn({"Maya|use_roughness_map", "3dsMax|Parameters|roughness_map_on"}))
            addMap("roughnessMap",
                   {"Maya|specularRoughness", "3dsMax|main|roughness_map", "3dsMax|main|Roughness_Map",
                    "3dsMax|main|glossiness_map", "3dsMax|main|roughnessMap",
                    "3dsMax|Parameters|specular_roughness_map", "3dsMax|Parameters|roughness_map",
                    "Maya|TEX_roughness_map", "Maya|diffuseRoughness"},
                   storesGlossiness() ? Content::Glossiness : Content::Plain);
        if (m_isBlenders)
            addMap("roughnessMap", {"ShininessExponent"});
    }

    /// From the first of the properties whose image is found, unless the parameter has a map already.
    void addMap(const QString& parameter, Names properties, Content content = Content::Plain) {
        for (const char* property : properties) {
            const Object* texture = textureAt(m_source, property);
            if (!texture || std::ranges::count(m_material.maps, parameter, &ModelMaterial::Map::parameter) > 0)
                continue;
            ModelMaterial::Map map = mapOf(m_conversion, *texture, m_uvSets, content);
            map.parameter = parameter;
            if (map.image >= 0)
                m_material.maps.push_back(map);
        }
    }

    const Conversion& m_conversion;
    const Object& m_source;
    const QStringList& m_uvSets;
    ClassicMaterial m_material;
    bool m_isBlenders;
};

} // namespace

int convertMaterial(Conversion& conversion, const Object* source, const QStringList& uvSets, bool onVertexColors) {
    std::vector<ModelMaterial>& materials = conversion.import.model.materials;
    const auto [entry, isNew] = conversion.materials.try_emplace({source, !source && onVertexColors}, materials.size());
    if (isNew) {
        ClassicMaterial classic =
            source ? MaterialReader(conversion, *source, uvSets).read() : ClassicMaterial{"DefaultMaterial"};
        classic.isOnVertexColors = onVertexColors;
        materials.push_back(converted(classic, conversion.import));
    }
    return entry->second;
}

} // namespace limn::fbx
