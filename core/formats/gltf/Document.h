#pragma once

#include "core/formats/gltf/Container.h"
#include "core/formats/gltf/Fault.h"

#include <QJsonArray>
#include <tiny_gltf.h>

namespace limn::gltf {

/// A glTF's structure as tinygltf parses it, and the bytes behind its buffer views.
class Document {
public:
    /// Takes the container's JSON.
    Document(Container& container, Import& import);

    /// Decompressed if need be. Valid while the document is.
    QByteArrayView view(int index, const QString& usedAt);
    /// The index of a new view of these bytes.
    int addView(const QByteArray& bytes);

    tinygltf::Model gltf; ///< Without buffers and images.
    /// The materials, textures, images and top-level extensions: much of what they say is in extensions, where
    /// tinygltf has no types.
    QJsonObject json;

private:
    QByteArray readBuffer(int index, const QString& usedAt);
    QByteArrayView range(int buffer, size_t offset, size_t length, const QString& at);
    QByteArray decompress(const QJsonValue& meshopt, const QString& at);

    Import& m_import;
    QJsonArray m_bufferList;
    QByteArray m_binary;
    std::map<int, QByteArray> m_buffers;   ///< Those read so far.
    std::map<int, QByteArray> m_madeViews; ///< Those that are in no buffer.
};

/// Undefined if the owner lacks the extension.
QJsonValue extensionOf(const tinygltf::ExtensionMap& extensions, const char* name);

} // namespace limn::gltf
