#include "core/formats/gltf/MaterialWriter.h"

#include "core/base/Color.h"
#include "core/base/Flip.h"
#include "core/base/Png.h"
#include "core/effect/Parameter.h"
#include "core/formats/MaterialValues.h"
#include "core/formats/gltf/Textures.h"

#include <QJsonArray>

namespace limn::gltf {
namespace {

std::vector<double> linearColor(const QJsonValue& json, int channels, double otherwise, float most = 1) {
    glm::dvec4 srgb(glm::dvec3(otherwise), 1);
    decodeValue({.type = Parameter::Type::Vec4, .meaning = Parameter::Meaning::Color}, json, srgb);
    const glm::vec4 linear = glm::clamp(Color{srgb}.linear(), 0.0F, most);
    return {&linear.x, &linear.x + channels};
}

/// `onto` with one channel taken from `from`, at the size of the larger. Either may be null, and is then white.
QImage withChannel(const QImage& onto, const QImage& from, int channel) {
    const QSize size = onto.size().expandedTo(from.size());
    const auto fitted = [&](const QImage& image) {
        if (!image.isNull())
            return allocated(image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                 .convertToFormat(QImage::Format_RGBA8888));
        QImage white = allocated({size, QImage::Format_RGBA8888});
        white.fill(Qt::white);
        return white;
    };
    if (size.isEmpty())
        return {};
    QImage both = fitted(onto);
    const QImage source = fitted(from);
    const uchar* const taken = source.constBits();
    uchar* const to = both.bits();
    if (!to)
        throw std::bad_alloc();
    for (qsizetype at = channel, end = both.sizeInBytes(); at < end; at += 4)
        to[at] = channel == 3 ? uchar((to[at] * taken[at] + 127) / 255) : taken[at]; // alphas multiply
    return both;
}

/// glTF keeps metalness in the blue channel and roughness in the green of one image. Either may be null.
QImage packed(const QImage& metallic, const QImage& roughness) {
    return withChannel(withChannel({}, metallic, 2), roughness, 1);
}

} // namespace

bool hasPlaceFor(const QString& map) {
    const auto isIt = [&](const ExtensionProperty& property) { return map == property.parameter; };
    return QStringList{"colorMap",  "opacityMap",   "metallicMap", "roughnessMap",
                       "normalMap", "occlusionMap", "emissiveMap"}
               .contains(map) ||
           std::ranges::any_of(extensionProperties(), isIt);
}

int MaterialWriter::add(ModelMaterial material) {
    if (const double peak = peakOf(material.values.value("emissive")); peak > 1) { // glTF's color ends at white
        material.values["emissive"] = colorValue({lightOf(material.values.value("emissive")) / peak, 1});
        material.values["emissiveStrength"] = material.values.value("emissiveStrength").toDouble(1) * peak;
    }
    const QJsonObject& values = material.values;
    tinygltf::Material written;
    tinygltf::PbrMetallicRoughness& surface = written.pbrMetallicRoughness;
    written.name = material.name.toStdString();
    surface.baseColorFactor = linearColor(values["color"], 4, 1);
    surface.metallicFactor = std::clamp(values["metallic"].toDouble(), 0.0, 1.0);
    surface.roughnessFactor = std::clamp(values["roughness"].toDouble(1), 0.0, 1.0);
    written.emissiveFactor = linearColor(values["emissive"], 3, 0);
    written.doubleSided = values["twoSided"].toBool();
    written.alphaMode = values["alphaMode"].toString("opaque").toUpper().toStdString();
    if (values["alphaMode"] == "mask")
        written.alphaCutoff = values["alphaCutoff"].toDouble(0.5);
    written.normalTexture.scale = values["normalScale"].toDouble(1);
    written.occlusionTexture.strength = values["occlusionStrength"].toDouble(1);
    addBaseColor(surface.baseColorTexture, material.map("colorMap"), material.map("opacityMap"));
    addMetallicRoughness(surface.metallicRoughnessTexture, material.map("metallicMap"), material.map("roughnessMap"));
    addMap(written.normalTexture, material.map("normalMap"));
    addMap(written.occlusionTexture, material.map("occlusionMap"));
    addMap(written.emissiveTexture, material.map("emissiveMap"), true);
    addExtensions(written.extensions, material);
    if (!values["lit"].toBool(true))
        m_glb.extend(written.extensions, "KHR_materials_unlit", {});
    return append(m_glb.gltf.materials, written);
}

const Image* MaterialWriter::imageOf(const Map* map) const {
    return map ? m_images[map->image].image.get() : nullptr;
}

QImage MaterialWriter::bytesOf(const Map* map, bool isColor) {
    const Image* const image = imageOf(map);
    if (!image)
        return {};
    bool clipped = false;
    QImage bytes = inBytes(*image, !isColor, clipped);
    if (clipped)
        warnings
            << tr("glTF's images hold only numbers from 0 to 1, so the rest of '%1' are clipped").arg(map->parameter);
    return bytes;
}

int MaterialWriter::addImage(const QImage& bottomUp) {
    const QByteArray png = encodePng(flipped(bottomUp));
    tinygltf::Image image;
    image.mimeType = "image/png";
    image.bufferView = m_glb.addView(std::as_bytes(std::span(png.constData(), png.size())));
    return append(m_glb.gltf.images, image);
}

template <class Info>
void MaterialWriter::refer(Info& info, const Map& map, int image) {
    tinygltf::Texture texture;
    texture.source = image;
    texture.sampler = append(m_glb.gltf.samplers, samplerOf(map.sampling));
    info.index = append(m_glb.gltf.textures, texture);
    info.texCoord = std::clamp(map.mapping.set, 0, 1);
    if (const QJsonObject transform = textureTransformOf(map.mapping); !transform.isEmpty())
        m_glb.extend(info.extensions, "KHR_texture_transform", transform);
}

template <class Info>
void MaterialWriter::addMap(Info& info, const Map* map, bool isColor) {
    const Image* const image = imageOf(map);
    if (!image)
        return;
    const std::tuple key(image, image, isColor && image->isHdr());
    if (!m_written.contains(key))
        m_written[key] = addImage(bytesOf(map, isColor));
    refer(info, *map, m_written[key]);
}

void MaterialWriter::addBaseColor(tinygltf::TextureInfo& info, const Map* color, const Map* opacity) {
    if (!opacity || !imageOf(opacity))
        return addMap(info, color, true);
    if (color && color->mapping != opacity->mapping)
        warnings << tr("glTF has one image for color and opacity, so they share a tiling");
    const std::tuple key(imageOf(color), imageOf(opacity), true);
    if (!m_written.contains(key))
        m_written[key] = addImage(withChannel(bytesOf(color, true), bytesOf(opacity, false), 3));
    refer(info, color && imageOf(color) ? *color : *opacity, m_written[key]);
}

QJsonValue MaterialWriter::valueOf(const ExtensionProperty& property, const ModelMaterial& material) {
    using Kind = ExtensionProperty::Kind;
    const QJsonValue value = material.values[property.parameter];
    if (property.kind == Kind::Color) {
        const std::vector<double> rgb =
            linearColor(value, 3, property.initial, QString(property.extension) == "specular" ? INFINITY : 1);
        const bool isUsual =
            std::ranges::all_of(rgb, [&](double part) { return std::abs(part - property.initial) < 1e-6; });
        return isUsual ? QJsonValue(QJsonValue::Undefined) : QJsonArray{rgb[0], rgb[1], rgb[2]};
    }
    if (property.kind == Kind::Number || property.kind == Kind::Radians) {
        const double number = value.toDouble(property.initial);
        if (number == property.initial)
            return QJsonValue::Undefined;
        return property.kind == Kind::Radians ? glm::radians(number) : number;
    }
    const Map* const map = material.map(property.parameter);
    if (!imageOf(map))
        return QJsonValue::Undefined;
    tinygltf::TextureInfo info;
    addMap(info, map, QLatin1String(property.name).endsWith(QLatin1String("ColorTexture")));
    QJsonObject json{{"index", info.index}, {"texCoord", info.texCoord}};
    if (!info.extensions.empty())
        json["extensions"] = QJsonObject{{"KHR_texture_transform", textureTransformOf(map->mapping)}};
    if (property.kind == Kind::NormalMap)
        json["scale"] = material.values[property.scale].toDouble(property.initial);
    return json;
}

void MaterialWriter::addExtensions(tinygltf::ExtensionMap& extensions, const ModelMaterial& material) {
    std::map<std::string, QJsonObject> contents;
    for (const ExtensionProperty& property : extensionProperties())
        if (const QJsonValue value = valueOf(property, material); !value.isUndefined())
            contents[property.extension][property.name] = value;
    for (const auto& [name, content] : contents)
        m_glb.extend(extensions, "KHR_materials_" + name, content);
}

void MaterialWriter::addMetallicRoughness(tinygltf::TextureInfo& info, const Map* metallic, const Map* roughness) {
    if (imageOf(metallic) == imageOf(roughness))
        return addMap(info, roughness);
    const std::tuple key(imageOf(metallic), imageOf(roughness), false);
    if (!m_written.contains(key))
        m_written[key] = addImage(packed(bytesOf(metallic, false), bytesOf(roughness, false)));
    if (const Map* const placed = imageOf(roughness) ? roughness : metallic)
        refer(info, *placed, m_written[key]);
}

} // namespace limn::gltf
