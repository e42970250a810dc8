#pragma once

#include <QJsonValue>

#include <optional>

namespace limn::gltf {

/// The bytes of a buffer view whose EXT_meshopt_compression object is `extension`. Nothing if they are damaged.
std::optional<QByteArray> decodeMeshopt(QByteArrayView packed, const QJsonValue& extension);

} // namespace limn::gltf
