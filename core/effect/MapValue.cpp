#include "core/effect/MapValue.h"

#include <QJsonArray>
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
        if (options.alpha != MapOptions::Alpha::Own)
            texel.a = options.alpha == MapOptions::Alpha::Opaque ? full : Number((texel.r + texel.g + texel.b) / 3);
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

bool decodePair(const QJsonValue& json, glm::dvec2& pair) {
    if (json.isUndefined())
        return true;
    pair = {json[0].toDouble(), json[1].toDouble()};
    return json.toArray().size() == 2 && json[0].isDouble() && json[1].isDouble();
}

/// Whether what the map says of its mapping, if anything, is well formed.
bool decodeMapping(const QJsonObject& json, std::optional<UvMapping>& mapping) {
    if (std::ranges::none_of(std::array{"uv", "tiling", "rotation", "offset"},
                             [&](const char* key) { return json.contains(key); }))
        return true;
    const QJsonValue set = json.contains("uv") ? json["uv"] : 1;
    UvMapping& found = mapping.emplace(UvMapping{.set = set == 2 ? 1 : 0, .degrees = json["rotation"].toDouble()});
    return (set == 1 || set == 2) && (json["rotation"].isDouble() || !json.contains("rotation")) &&
           decodePair(json["tiling"], found.tiling) && decodePair(json["offset"], found.offset);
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
    std::optional<UvMapping> mapping;
    if (!decodeMapping(json.toObject(), mapping))
        return tr("a map whose 'uv' is 1 or 2, 'rotation' a number, and 'tiling' and 'offset' two numbers each");
    if (!image.isString() && (!image.isUndefined() ||
                              (!mapping && channel.isUndefined() && invert.isUndefined() && flipGreen.isUndefined())))
        return tr("the path of an image");
    if (!channel.isUndefined() && channelIndex(channel.toString()) < 0)
        return tr("a map whose 'channel' is one of r, g, b, a");
    if (!(invert.isBool() || invert.isUndefined()) || !(flipGreen.isBool() || flipGreen.isUndefined()))
        return tr("a map whose 'invert' and 'flipGreen' are true or false");
    map = {image.isString() ? std::optional(image.toString()) : std::nullopt,
           {flipGreen.toBool(), channelIndex(channel.toString()), invert.toBool()},
           mapping};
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
    const UvMapping mapping = map.mapping.value_or(UvMapping());
    set("uv", map.mapping.has_value(), mapping.set + 1);
    set("tiling", mapping.tiling != glm::dvec2(1), QJsonArray{mapping.tiling.x, mapping.tiling.y});
    set("rotation", mapping.degrees != 0, mapping.degrees);
    set("offset", mapping.offset != glm::dvec2(0), QJsonArray{mapping.offset.x, mapping.offset.y});
    if (map.options != MapOptions() || map.mapping || (map.path && json.size() > 1))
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
