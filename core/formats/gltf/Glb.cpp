#include "core/formats/gltf/Glb.h"

#include <QJsonArray>

#include <sstream>

namespace limn::gltf {
namespace {

tinygltf::Value toValue(const QJsonValue& json) {
    if (json.isObject()) {
        tinygltf::Value::Object object;
        for (const QString& key : json.toObject().keys())
            object[key.toStdString()] = toValue(json[key]);
        return tinygltf::Value(std::move(object));
    }
    if (json.isArray()) {
        tinygltf::Value::Array array;
        for (const auto& item : json.toArray())
            array.push_back(toValue(item));
        return tinygltf::Value(std::move(array));
    }
    if (json.isString())
        return tinygltf::Value(json.toString().toStdString());
    if (json.isBool())
        return tinygltf::Value(json.toBool());
    return json.toInt() == json.toDouble() ? tinygltf::Value(json.toInt()) : tinygltf::Value(json.toDouble());
}

void addBounds(tinygltf::Accessor& accessor, std::span<const float> numbers, size_t components) {
    accessor.minValues.assign(numbers.begin(), numbers.begin() + qsizetype(components));
    accessor.maxValues = accessor.minValues;
    for (size_t at = 0; at < numbers.size(); ++at) {
        accessor.minValues[at % components] = std::min<double>(accessor.minValues[at % components], numbers[at]);
        accessor.maxValues[at % components] = std::max<double>(accessor.maxValues[at % components], numbers[at]);
    }
}

} // namespace

Glb::Glb() {
    gltf.asset.generator = "Limn";
    gltf.buffers.emplace_back();
    gltf.defaultScene = append(gltf.scenes, {});
}

int Glb::addView(std::span<const std::byte> bytes, int target) {
    std::vector<unsigned char>& buffer = gltf.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = bytes.size();
    view.target = target;
    const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
    buffer.insert(buffer.end(), first, first + bytes.size());
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return append(gltf.bufferViews, view);
}

int Glb::addAccessorOfBytes(std::span<const std::byte> bytes, int components, Use use) {
    static const std::map<int, int> otherThanVectors{{1, TINYGLTF_TYPE_SCALAR}, {16, TINYGLTF_TYPE_MAT4}};
    tinygltf::Accessor accessor;
    accessor.type = otherThanVectors.contains(components) ? otherThanVectors.at(components) : components;
    accessor.componentType =
        use == Use::Joints ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    int target = use == Use::Times || use == Use::Other ? 0 : TINYGLTF_TARGET_ARRAY_BUFFER;
    if (use == Use::Indices) {
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
    }
    accessor.bufferView = addView(bytes, target);
    accessor.count = bytes.size() / tinygltf::GetComponentSizeInBytes(accessor.componentType) / components;
    if (use == Use::Positions || use == Use::Times)
        addBounds(accessor, {reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float)}, components);
    return append(gltf.accessors, accessor);
}

void Glb::extend(tinygltf::ExtensionMap& owner, const std::string& name, const QJsonObject& content) {
    owner[name] = toValue(content);
    if (std::ranges::count(gltf.extensionsUsed, name) == 0)
        gltf.extensionsUsed.push_back(name);
}

std::optional<QByteArray> Glb::bytes(const QString& path, Diagnostics& diagnostics) const {
    constexpr size_t mostBytes = std::numeric_limits<quint32>::max();
    std::ostringstream stream;
    const bool written = gltf.buffers[0].data.size() < mostBytes &&
                         tinygltf::TinyGLTF().WriteGltfSceneToStream(&gltf, stream, false, true);
    if (!stream) // it swallows the exception, and keeps what fitted
        throw std::bad_alloc();
    if (const std::string_view all = stream.view(); written && all.size() <= mostBytes)
        return QByteArray(all.data(), qsizetype(all.size()));
    diagnostics.error(path, 0, tr("the model is larger than the 4 GB that a GLB can hold"));
    return std::nullopt;
}

} // namespace limn::gltf
