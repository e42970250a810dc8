#pragma once

#include "core/base/Diagnostic.h"

#include <QJsonObject>
#include <tiny_gltf.h>

#include <optional>
#include <span>

namespace limn::gltf {

/// Returns the new item's index.
template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return int(list.size()) - 1;
}

/// A binary glTF file as it is put together. Each `add` returns the new item's index in its list.
class Glb {
public:
    /// What an accessor is for. The floats of Positions and Times are given bounds, as glTF demands.
    enum class Use { Attribute, Positions, Joints, Indices, Times, Other };

    Glb();

    int addView(std::span<const std::byte> bytes, int target = 0);
    /// Indices are 32-bit, joints 16-bit, and all else floats.
    template <class Values>
    int addAccessor(const Values& values, int components, Use use) {
        return addAccessorOfBytes(std::as_bytes(std::span(values)), components, use);
    }
    void extend(tinygltf::ExtensionMap& owner, const std::string& name, const QJsonObject& content);
    /// Nothing if it is too large. `path` is for the message.
    std::optional<QByteArray> bytes(const QString& path, Diagnostics& diagnostics) const;

    tinygltf::Model gltf; ///< With one buffer and one scene.

private:
    int addAccessorOfBytes(std::span<const std::byte> bytes, int components, Use use);
};

} // namespace limn::gltf
