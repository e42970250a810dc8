#pragma once

#include "core/base/Image.h"
#include "core/base/UvMapping.h"

#include <QJsonValue>

#include <optional>

namespace limn {

/// What is done to an image's stored numbers before a shader reads it, in this order.
struct MapOptions {
    bool flipGreen = false;
    int channel = -1; ///< The one that stands for all, from 0 for red.
    bool invert = false;
    /// Only a file's import settings choose it, and it comes before the rest.
    enum class Alpha : quint8 { Own, Opaque, FromGray } alpha = Alpha::Own;

    auto operator<=>(const MapOptions&) const = default;
};

/// The value of a texture parameter: a path, null, or an object with `image` and options.
struct MapValue {
    std::optional<QString> path; ///< Empty for no image. Nothing keeps the model's own.
    MapOptions options;
    std::optional<UvMapping> mapping; ///< In place of the one that the material's maps share.
};

/// From 0 for "r" to 3 for "a"; else -1.
int channelIndex(const QString& name);
/// Returns what was expected instead, or nothing on success.
QString decodeMap(const QJsonValue& json, MapValue& map);
/// The shortest form that holds the map, and the unknown keys of `written`. Undefined if it says nothing.
QJsonValue encodeMap(const MapValue& map, const QJsonValue& written = {});
/// In an image of data, alpha is a channel like the others. A color keeps its alpha, or with one channel is opaque.
Image withOptions(const Image& image, const MapOptions& options, bool isData);

} // namespace limn
