#include "core/formats/gltf/Conversion.h"
#include "core/formats/gltf/Textures.h"

namespace limn::gltf {
namespace {

/// Among the model's images, or -1 after a warning.
int convertImage(Conversion& conversion, int index, const QString& usedAt) {
    const QJsonArray images = conversion.document.json.value("images").toArray();
    const QJsonValue image = itemOf(images, index, "images", usedAt);
    const QString at = pointerTo("images", index);
    const QString uri = image["uri"].toString();
    if (!uri.isEmpty() && !uri.startsWith("data:", Qt::CaseInsensitive))
        return conversion.import.imageFile(uri);
    return conversion.import.embeddedImage(at, [&] {
        return uri.isEmpty() ? conversion.document.view(image["bufferView"].toInt(-1), at).toByteArray()
                             : dataOf(uri).value_or(QByteArray());
    });
}

} // namespace

void convertMap(Conversion& conversion, ModelMaterial& material, const QString& parameter, const QJsonValue& info,
                const QString& usedAt) {
    const int index = info["index"].toInt(-1);
    if (index < 0 || material.map(parameter))
        return;
    const QJsonArray textures = conversion.document.json.value("textures").toArray();
    const QJsonValue texture = itemOf(textures, index, "textures", usedAt);
    const QString at = pointerTo("textures", index);
    const int source = texture["source"].toInt(texture["extensions"]["EXT_texture_webp"]["source"].toInt(-1));
    if (source < 0)
        return conversion.import.warn(tr("%1 has no image of a format that Limn reads").arg(at.mid(1)));
    ModelMaterial::Map map{
        .parameter = parameter, .image = convertImage(conversion, source, at), .mapping = mappingOf(info)};
    if (const int sampler = texture["sampler"].toInt(-1); sampler >= 0)
        map.sampling = samplingOf(itemOf(conversion.document.gltf.samplers, sampler, "samplers", at));
    if (map.image >= 0)
        material.maps.push_back(map);
}

} // namespace limn::gltf
