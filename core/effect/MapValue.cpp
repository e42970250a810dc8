#include "core/effect/MapValue.h"

#include <QJsonObject>
#include <glm/glm.hpp>

#include <span>

namespace limn {
namespace {

constexpr QLatin1StringView channelNames("rgba");

/// Returns whether some alpha is under `full`.
template <class Number>
bool applyOptions(QImage& pixels, const MapOptions& options, bool isData, Number full) {
    using Texel = glm::vec<4, Number>;
    bool hasAlpha = false;
    for (Texel& texel : std::span(reinterpret_cast<Texel*>(pixels.bits()), size_t(pixels.width()) * pixels.height())) {
        if (options.flipGreen)
            texel.g = Number(full - texel.g);
        const Number alpha = options.channel < 0 ? texel.a : full;
        if (options.channel >= 0)
            texel = Texel(texel[options.channel]);
        if (options.invert)
            texel = Texel(full) - texel;
        if (!isData)
            texel.a = alpha;
        hasAlpha = hasAlpha || texel.a < full;
    }
    return hasAlpha;
}

} // namespace

int channelIndex(const QString& name) {
    return name.size() == 1 ? int(channelNames.indexOf(name)) : -1;
}

QString decodeMap(const QJsonValue& json, MapValue& map) {
    if (json.isString() || json.isNull()) {
        map = {json.toString()};
        return {};
    }
    const QJsonValue image = json["image"];
    const QJsonValue channel = json["channel"];
    const QJsonValue invert = json["invert"];
    const QJsonValue flipGreen = json["flipGreen"];
    if (!image.isString() &&
        (!image.isUndefined() || (channel.isUndefined() && invert.isUndefined() && flipGreen.isUndefined())))
        return tr("the path of an image");
    if (!channel.isUndefined() && channelIndex(channel.toString()) < 0)
        return tr("a map whose 'channel' is one of r, g, b, a");
    if (!(invert.isBool() || invert.isUndefined()) || !(flipGreen.isBool() || flipGreen.isUndefined()))
        return tr("a map whose 'invert' and 'flipGreen' are true or false");
    map = {image.isString() ? std::optional(image.toString()) : std::nullopt,
           {flipGreen.toBool(), channelIndex(channel.toString()), invert.toBool()}};
    return {};
}

QJsonValue encodeMap(const MapValue& map, const QJsonValue& written) {
    QJsonObject json = written.toObject();
    const auto set = [&](const QString& key, bool present, const QJsonValue& value) {
        json.insert(key, present ? value : QJsonValue(QJsonValue::Undefined));
    };
    set("image", map.path.has_value(), map.path.value_or(QString()));
    set("channel", map.options.channel >= 0, QString(channelNames[std::max(map.options.channel, 0)]));
    set("invert", map.options.invert, true);
    set("flipGreen", map.options.flipGreen, true);
    if (map.options != MapOptions() || (map.path && json.size() > 1))
        return json;
    return json.value("image");
}

Image withOptions(const Image& image, const MapOptions& options, bool isData) {
    Image made{image.pixels.copy()};
    made.hasAlpha = image.isHdr() ? applyOptions(made.pixels, options, isData, 1.0F)
                                  : applyOptions(made.pixels, options, isData, quint8(255));
    return made;
}

} // namespace limn
