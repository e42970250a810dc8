#include "core/formats/gltf/Glb.h"

#include <QJsonDocument>
#include <QtEndian>

namespace limn::unity {
namespace {

QByteArray word(qsizetype value) {
    const auto little = qToLittleEndian(quint32(value));
    return {reinterpret_cast<const char*>(&little), sizeof(little)};
}

QByteArray padded(const QByteArray& bytes, char filler) {
    return bytes + QByteArray(-bytes.size() & 3, filler);
}

} // namespace

QJsonArray arrayOf(const float* numbers, int count) {
    QJsonArray array;
    for (const float number : std::span(numbers, count))
        array << number;
    return array;
}

int Glb::add(const QString& list, const QJsonObject& item) {
    m_lists[list] << item;
    return int(m_lists[list].size()) - 1;
}

void Glb::extend(QJsonObject& owner, const QString& name, const QJsonObject& content) {
    QJsonObject extensions = owner.value("extensions").toObject();
    extensions[name] = content;
    owner["extensions"] = extensions;
    if (!m_extensions.contains(name))
        m_extensions << name;
}

int Glb::addView(const QByteArray& bytes) {
    const int view = add("bufferViews", {{"buffer", 0}, {"byteOffset", m_binary.size()}, {"byteLength", bytes.size()}});
    m_binary += padded(bytes, 0);
    return view;
}

int Glb::addAccessorOfBytes(std::span<const std::byte> values, int components, Component type, bool bounded) {
    const QByteArray bytes(reinterpret_cast<const char*>(values.data()), qsizetype(values.size()));
    const qsizetype count = bytes.size() / (type == Component::UnsignedShort ? 2 : 4) / components;
    QJsonObject accessor{{"bufferView", addView(bytes)},
                         {"componentType", int(type)},
                         {"count", count},
                         {"type", components == 1    ? QString("SCALAR")
                                  : components == 16 ? QString("MAT4")
                                                     : QString("VEC%1").arg(components)}};
    if (bounded) {
        const auto* numbers = reinterpret_cast<const float*>(values.data());
        std::vector<float> low(numbers, numbers + components), high = low;
        for (qsizetype at = 0; at < count * components; ++at) {
            low[at % components] = std::min(low[at % components], numbers[at]);
            high[at % components] = std::max(high[at % components], numbers[at]);
        }
        accessor["min"] = arrayOf(low.data(), components);
        accessor["max"] = arrayOf(high.data(), components);
    }
    return add("accessors", accessor);
}

QByteArray Glb::bytes() const {
    QJsonObject root{{"asset", QJsonObject{{"version", "2.0"}, {"generator", "Limn"}}},
                     {"scene", 0},
                     {"buffers", QJsonArray{QJsonObject{{"byteLength", m_binary.size()}}}}};
    for (const auto& [name, list] : m_lists)
        root[name] = list;
    if (!m_extensions.isEmpty())
        root["extensionsUsed"] = QJsonArray::fromStringList(m_extensions);
    const QByteArray json = padded(QJsonDocument(root).toJson(QJsonDocument::Compact), ' ');
    const QByteArray chunks =
        word(json.size()) + "JSON" + json + word(m_binary.size()) + QByteArray("BIN", 4) + m_binary;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

} // namespace limn::unity
