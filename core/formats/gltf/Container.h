#pragma once

#include "core/formats/Import.h"

namespace limn::gltf {

/// A .gltf or .glb file, taken apart. It refers to the file's bytes, which must outlive it.
struct Container {
    QJsonObject json;
    QByteArray text;   ///< Empty in a GLB, which has no lines to show.
    QByteArray binary; ///< A GLB's own buffer.

    /// 0 if unknown.
    int lineOf(const QString& pointer) const;
};

/// Nothing after an error, or if the file is not glTF 2.
std::optional<Container> unpack(const QByteArray& bytes, Import& import);

/// The content of a `data:` URI. Nothing for any other.
std::optional<QByteArray> dataOf(const QString& uri);

} // namespace limn::gltf
