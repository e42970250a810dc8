#include "core/base/Library.h"
#include "core/effect/Effect.h"
#include "core/formats/MaterialValues.h"
#include "core/formats/gltf/Conversion.h"

namespace limn::gltf {
namespace {

/// A name in the file, and its parameter.
using Names = std::initializer_list<std::pair<const char*, const char*>>;

glm::dvec4 vectorOf(const QJsonValue& json, const glm::dvec4& otherwise) {
    return {json[0].toDouble(otherwise.x), json[1].toDouble(otherwise.y), json[2].toDouble(otherwise.z),
            json[3].toDouble(otherwise.w)};
}

class MtoonReader {
public:
    MtoonReader(Conversion& conversion, int index, ModelMaterial& material)
        : m_conversion(conversion), m_at(pointerTo("materials", index)), m_material(material) {}

    /// VRMC_materials_mtoon. What it leaves out has the specification's default, and so has `mtoon`.
    void readCurrent(const QJsonValue& json) {
        begin();
        copyNumbers(json, {{"shadingShiftFactor", "shadingShift"},
                           {"shadingToonyFactor", "shadingToony"},
                           {"giEqualizationFactor", "giEqualization"},
                           {"parametricRimFresnelPowerFactor", "rimPower"},
                           {"parametricRimLiftFactor", "rimLift"},
                           {"rimLightingMixFactor", "rimLighting"},
                           {"outlineLightingMixFactor", "outlineLighting"},
                           {"uvAnimationRotationSpeedFactor", "spinSpeed"}});
        set("shadeColor", colorValue(vectorOf(json["shadeColorFactor"], {0, 0, 0, 1})));
        set("matcapColor", colorValue(vectorOf(json["matcapFactor"], glm::dvec4(1))));
        set("rimGlow", colorValue(vectorOf(json["parametricRimColorFactor"], {0, 0, 0, 1})));
        set("outlineColor", colorValue(vectorOf(json["outlineColorFactor"], {0, 0, 0, 1})));
        set("shadingShiftScale", json["shadingShiftTexture"]["scale"].toDouble(1));
        set("scrollSpeed", QJsonArray{json["uvAnimationScrollXSpeedFactor"].toDouble(),
                                      -json["uvAnimationScrollYSpeedFactor"].toDouble()});
        const QString mode = json["outlineWidthMode"].toString();
        setOutline(int(QStringList{"none", "worldCoordinates", "screenCoordinates"}.indexOf(mode)),
                   json["outlineWidthFactor"].toDouble());
        for (const auto& [name, parameter] : Names{{"shadeMultiplyTexture", "shadeMap"},
                                                   {"shadingShiftTexture", "shadingShiftMap"},
                                                   {"matcapTexture", "matcapMap"},
                                                   {"rimMultiplyTexture", "rimMap"},
                                                   {"outlineWidthMultiplyTexture", "outlineWidthMap"},
                                                   {"uvAnimationMaskTexture", "animationMap"}})
            addMap(parameter, json[name]);
        const bool writesDepth = json["transparentWithZWrite"].toBool();
        const int offset = json["renderQueueOffsetNumber"].toInt();
        setOrder(writesDepth, writesDepth ? std::clamp(offset, 0, 9) : std::clamp(offset, -9, 0));
    }

    /// VRM 0.x stores the properties of a Unity material: sRGB colors, and a mapping with v up.
    void readOlder(const QJsonValue& json) {
        begin();
        const QJsonValue numbers = json["floatProperties"];
        const QJsonValue vectors = json["vectorProperties"];
        copyNumbers(numbers, {{"_Cutoff", "alphaCutoff"},
                              {"_BumpScale", "normalScale"},
                              {"_RimFresnelPower", "rimPower"},
                              {"_RimLift", "rimLift"}});
        for (const auto& [name, parameter] : Names{{"_Color", "color"},
                                                   {"_ShadeColor", "shadeColor"},
                                                   {"_RimColor", "rimGlow"},
                                                   {"_OutlineColor", "outlineColor"}})
            if (vectors[name].isArray())
                set(parameter, vectors[name]);
        set("emissive", colorValue(vectorOf(vectors["_EmissionColor"], {0, 0, 0, 1}))); // HDR, and so linear
        // There the shift is where the light begins; here it is minus the middle of the slope.
        const double begins = numbers["_ShadeShift"].toDouble();
        const double ends = glm::mix(1.0, begins, numbers["_ShadeToony"].toDouble(0.9));
        set("shadingShift", -(begins + ends) / 2);
        set("shadingToony", std::clamp(1 - (ends - begins) / 2, 0.0, 1.0));
        set("giEqualization", 1 - numbers["_IndirectLightIntensity"].toDouble(0.1));
        set("rimLighting", numbers["_RimLightingMix"].toDouble());
        set("outlineLighting", numbers["_OutlineColorMode"] == 1 ? numbers["_OutlineLightingMix"].toDouble(1) : 0);
        set("scrollSpeed", QJsonArray{numbers["_UvAnimScrollX"].toDouble(), numbers["_UvAnimScrollY"].toDouble()});
        set("spinSpeed", glm::radians(360 * numbers["_UvAnimRotation"].toDouble()));
        set("twoSided", numbers["_CullMode"].toInt(2) == 0);
        // Centimeters, or hundredths of half the screen's height.
        const int outlineMode = numbers["_OutlineWidthMode"].toInt();
        setOutline(outlineMode, numbers["_OutlineWidth"].toDouble() / (outlineMode == 2 ? 200 : 100));
        readOlderMaps(json["textureProperties"], vectorOf(vectors["_MainTex"], {0, 0, 1, 1}));
        const int blendMode = numbers["_BlendMode"].toInt();
        set("alphaMode", QStringList{"opaque", "mask", "blend", "blend"}.value(blendMode, "opaque"));
        const int stated = json["renderQueue"].toInt(-1);
        const int usual = blendMode == 3 ? queue::lastOpaque + 1 : queue::transparent;
        setOrder(blendMode == 3, stated < 0 ? 0 : std::clamp(stated - usual, blendMode == 3 ? 0 : -50, 50));
    }

private:
    void set(const QString& parameter, const QJsonValue& value) { m_material.values[parameter] = value; }

    void begin() {
        m_material.effect = vrmMaterial();
        set("vertexColors", false);
    }

    void copyNumbers(const QJsonValue& json, Names names) {
        for (const auto& [name, parameter] : names)
            if (json[name].isDouble())
                set(parameter, json[name]);
    }

    void addMap(const QString& parameter, const QJsonValue& info) {
        convertMap(m_conversion, m_material, parameter, info, m_at);
    }

    void readOlderMaps(const QJsonValue& textures, const glm::dvec4& offsetAndTiling) {
        m_material.maps.clear();
        for (const auto& [name, parameter] : Names{{"_MainTex", "colorMap"},
                                                   {"_ShadeTexture", "shadeMap"},
                                                   {"_BumpMap", "normalMap"},
                                                   {"_EmissionMap", "emissiveMap"},
                                                   {"_SphereAdd", "matcapMap"},
                                                   {"_RimTexture", "rimMap"},
                                                   {"_OutlineWidthTexture", "outlineWidthMap"},
                                                   {"_UvAnimMaskTexture", "animationMap"}})
            addMap(parameter, QJsonObject{{"index", textures[name]}});
        for (ModelMaterial::Map& map : m_material.maps)
            map.mapping = {.tiling = {offsetAndTiling.z, offsetAndTiling.w},
                           .offset = {offsetAndTiling.x, offsetAndTiling.y}};
    }

    /// Both versions number their modes none, world, screen.
    void setOutline(int mode, double width) {
        set("outlineUnits", mode == 2 ? "screen" : "world");
        set("outlineWidth", mode == 1 || mode == 2 ? width : 0);
    }

    void setOrder(bool writesDepth, int offset) {
        if (m_material.values.value("alphaMode") != "blend")
            return;
        set("writeDepth", writesDepth);
        m_material.queue = (writesDepth ? queue::lastOpaque + 1 : queue::transparent) + offset;
    }

    Conversion& m_conversion;
    QString m_at;
    ModelMaterial& m_material;
};

} // namespace

void readMtoon(Conversion& conversion, int index, ModelMaterial& material) {
    const QJsonObject& json = conversion.document.json;
    const QJsonValue extensions = json["materials"][index]["extensions"];
    if (const QJsonValue factor = extensions["VRMC_materials_hdr_emissiveMultiplier"]["emissiveMultiplier"];
        factor.isDouble())
        material.values["emissiveStrength"] = factor;
    if (const QJsonValue current = extensions["VRMC_materials_mtoon"]; current.isObject())
        MtoonReader(conversion, index, material).readCurrent(current);
    else if (const QJsonValue older = json["extensions"]["VRM"]["materialProperties"][index];
             older["shader"] == "VRM/MToon")
        MtoonReader(conversion, index, material).readOlder(older);
}

} // namespace limn::gltf
