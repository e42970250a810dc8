#include "core/export/gltf/Materials.h"

#include "core/effect/PassState.h"
#include "core/export/PlainValues.h"
#include "core/export/bake/Eligibility.h"
#include "core/formats/MaterialValues.h"
#include "core/formats/gltf/MaterialWriter.h"

namespace limn {
namespace {

UvMapping sharedMapping(const QJsonObject& values) {
    return {int(values["useUv2"].toBool()),
            {values["tiling"][0].toDouble(1), values["tiling"][1].toDouble(1)},
            values["rotation"].toDouble(),
            {values["offset"][0].toDouble(), values["offset"][1].toDouble()}};
}

} // namespace

GltfMaterials::GltfMaterials(const ExportSource& source, bool bakes, Diagnostics& diagnostics)
    : m_source(source), m_diagnostics(diagnostics) {
    if (bakes)
        m_baker.emplace(source, bake::Baker::Uvs::Replaceable, diagnostics);
}

int GltfMaterials::add(int part, const QString& name) {
    const Stage& stage = m_source.stage;
    const int material = stage.partMaterials[part];
    if (m_baker && !m_places.contains(material) && bake::needsBaking(stage.materials[material], stage))
        return addBaked(m_baker->bake(part), name);
    return addByParameters(material, name);
}

int GltfMaterials::addName(const QString& name) {
    auto known = std::ranges::find(list, name, &ModelMaterial::name);
    if (known == list.end())
        known = list.insert(known, {name});
    return int(known - list.begin());
}

int GltfMaterials::addBaked(const std::shared_ptr<const bake::Maps>& maps, const QString& name) {
    const auto [place, isNew] = m_bakedPlaces.try_emplace(maps, int(list.size()));
    if (!isNew)
        return place->second;
    ModelMaterial& written = list.emplace_back(maps->material);
    written.name = name;
    for (ModelMaterial::Map& map : written.maps)
        map.image += int(images.size());
    images.insert(images.end(), maps->images.begin(), maps->images.end());
    m_meshes[place->second] = maps->mesh;
    return place->second;
}

void GltfMaterials::addMap(ModelMaterial& material, const QString& parameter, const Value& value) {
    auto image = std::ranges::find(images, value.texture.image, &ModelImage::image);
    if (image == images.end())
        image = images.insert(image, {.image = value.texture.image});
    const bool onSecondSet = parameter == "occlusionMap" && material.values.value("occlusionUv2").toBool();
    material.maps.push_back(
        {parameter, int(image - images.begin()), value.texture.sampling,
         value.mapping.value_or(onSecondSet ? UvMapping{.set = 1} : sharedMapping(material.values))});
}

void GltfMaterials::warnOfLosses(int material, const ModelMaterial& written) {
    if (!bake::isGltfMaterial(m_source.stage.materials[material], m_source.stage))
        return m_source.warn(m_diagnostics,
                             tr("glTF has no '%1' material, so only its glTF values and maps are written")
                                 .arg(bake::effectName(m_source.stage.materials[material])));
    const QString name = written.name.isEmpty() ? tr("an unnamed material") : '\'' + written.name + '\'';
    for (const char* tint : {"color", "sheenColor", "attenuationColor", "translucencyColor"})
        if (peakOf(written.values[tint]) > 1.001)
            m_source.warn(m_diagnostics, tr("glTF's colors end at white, so '%1' of %2 is clipped").arg(tint, name));
    const auto metal = std::ranges::find(written.maps, "metallicMap", &ModelMaterial::Map::parameter);
    const auto rough = std::ranges::find(written.maps, "roughnessMap", &ModelMaterial::Map::parameter);
    if (metal != written.maps.end() && rough != written.maps.end() && metal->mapping != rough->mapping)
        m_source.warn(m_diagnostics,
                      tr("glTF has one image for metal and roughness, so those of %1 share a tiling").arg(name));
    for (const ModelMaterial::Map& map : written.maps)
        if (!gltf::hasPlaceFor(map.parameter))
            m_source.warn(m_diagnostics, tr("glTF has no place for '%1' of %2").arg(map.parameter, name));
    if (!materialCurves(m_source.stage, material).empty())
        m_source.warn(m_diagnostics, tr("the keyed values of %1 are written as they start").arg(name));
}

int GltfMaterials::addByParameters(int material, const QString& name) {
    const auto [place, isNew] = m_places.try_emplace(material, int(list.size()));
    if (!isNew)
        return place->second;
    const Look& look = m_source.stage.materials[material].look;
    const std::vector<Parameter>& parameters = look.effect->parameters;
    ModelMaterial& written = list.emplace_back(ModelMaterial{name});
    QJsonObject& values = written.values;
    for (size_t index = 0; index < parameters.size(); ++index)
        if (parameters[index].type != Parameter::Type::Texture)
            values[parameters[index].name] = exactValue(parameters[index], look.values[index].numbers);
    for (size_t index = 0; index < parameters.size(); ++index)
        if (look.values[index].texture.image)
            addMap(written, parameters[index].name, look.values[index]);
    bool isLit = false;
    bool blends = false;
    for (const int index : look.effect->surfacePasses()) {
        if (const Pass& pass = look.effect->passes[index]; isActive(pass, look)) {
            isLit = isLit || pass.needs.testFlag(Need::Lighting);
            blends = blends || stateFrom(pass.surfaceState, look).queue >= queue::transparent;
        }
    }
    values["lit"] = isLit && values.value("lit").toBool(true);
    if (values.value("alphaMode") != "mask")
        values["alphaMode"] = blends || values.value("alphaMode") == "blend" ? "blend" : "opaque";
    warnOfLosses(material, written);
    return place->second;
}

} // namespace limn
