#include "tests/support/Gltf.h"

#include <QBuffer>
#include <QImage>
#include <QJsonDocument>

namespace limn::test {

QJsonValue json(QByteArray text) {
    const QJsonArray list = QJsonDocument::fromJson('[' + text.replace('\'', '"') + ']').array();
    if (list.size() != 1)
        qFatal("This is not JSON: %s", text.constData());
    return list.first();
}

QByteArray png(const QList<QColor>& pixels) {
    QImage image(int(pixels.size()), 1, QImage::Format_ARGB32);
    for (int x = 0; x < image.width(); ++x)
        image.setPixelColor(x, 0, pixels[x]);
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

Gltf::Gltf() {
    set("asset", "{'version': '2.0'}").set("scene", "0").set("scenes", "[{'nodes': [0]}]");
    set("nodes", "[{'name': 'Plate', 'mesh': 0}]").primitive("{'attributes': {'POSITION': 0}}");
    floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3");
}

int Gltf::append(const QString& list, const QJsonObject& item) {
    const QJsonArray items = root.value(list).toArray() << item;
    root[list] = items;
    return int(items.size()) - 1;
}

int Gltf::view(const QByteArray& bytes) {
    const int index =
        append("bufferViews", {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer.append(bytes).append(-bytes.size() & 3, '\0');
    return index;
}

int Gltf::accessor(const QByteArray& bytes, int componentType, size_t numbers, const QString& type) {
    const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.right(1).toInt();
    return append("accessors", {{"bufferView", view(bytes)},
                                {"componentType", componentType},
                                {"count", int(numbers) / width},
                                {"type", type}});
}

int Gltf::floats(const std::vector<float>& values, const QString& type) {
    constexpr int glFloat = 5126;
    return accessor(bytesOf(values), glFloat, values.size(), type);
}

int Gltf::shorts(const std::vector<quint16>& values, const QString& type) {
    constexpr int glUnsignedShort = 5123;
    return accessor(bytesOf(values), glUnsignedShort, values.size(), type);
}

int Gltf::stored(const QByteArray& bytes, const QByteArray& more, int stride) {
    QJsonObject accessor = json('{' + more + '}').toObject();
    accessor["bufferView"] =
        append("bufferViews",
               {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}, {"byteStride", stride}});
    buffer.append(bytes).append(-bytes.size() & 3, '\0');
    return append("accessors", accessor);
}

Gltf& Gltf::set(const QString& key, const QByteArray& value) {
    root[key] = json(value);
    return *this;
}

QByteArray Gltf::glb() const {
    QJsonObject whole = root;
    whole["buffers"] = QJsonArray{QJsonObject{{"byteLength", buffer.size()}}};
    QByteArray text = QJsonDocument(whole).toJson(QJsonDocument::Compact);
    text.append(-text.size() & 3, ' ');
    const auto number = [](qsizetype value) { return bytesOf<quint32>({quint32(value)}); };
    const QByteArray chunks = number(text.size()) + "JSON" + text + number(buffer.size()) + "BIN" + '\0' + buffer;
    return "glTF" + number(2) + number(12 + chunks.size()) + chunks;
}

QByteArray Gltf::text(const QString& uri) const {
    QJsonObject whole = root;
    const QString place = uri.isEmpty() ? "data:application/octet-stream;base64," + buffer.toBase64() : uri;
    whole["buffers"] = QJsonArray{QJsonObject{{"byteLength", buffer.size()}, {"uri", place}}};
    return QJsonDocument(whole).toJson();
}

} // namespace limn::test
