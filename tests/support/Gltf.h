#pragma once

#include <QColor>
#include <QJsonArray>
#include <QJsonObject>

#include <vector>

namespace limn::test {

/// Reads JSON in which `'` stands for `"`, so that it fits in a plain string literal.
QJsonValue json(QByteArray text);
template <class T>
QByteArray bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), qsizetype(values.size() * sizeof(T))};
}
/// An image of one row.
QByteArray png(const QList<QColor>& pixels);

/// Builds a glTF 2 file. It starts as one node, "Plate", that shows the triangle (0 0 0) (1 0 0) (0 1 0) with
/// accessor 0 for its positions.
class Gltf {
public:
    Gltf();

    /// Each returns the index of what it adds.
    int view(const QByteArray& bytes);
    int floats(const std::vector<float>& values, const QString& type);
    int shorts(const std::vector<quint16>& values, const QString& type);

    /// An accessor of a new view. `more` holds its other keys, such as `'type': 'VEC2'`.
    int stored(const QByteArray& bytes, const QByteArray& more, int stride = 0);
    int append(const QString& list, const QJsonObject& item);

    /// Replaces a top-level key; see `json`.
    Gltf& set(const QString& key, const QByteArray& value);
    /// Replaces the meshes by one of a single primitive.
    Gltf& primitive(const QByteArray& value) {
        return set("meshes", "[{'name': 'Sheet', 'primitives': [" + value + "]}]");
    }

    QByteArray glb() const;
    /// The JSON alone. Its buffer is the file `uri`, or inside it if that is empty.
    QByteArray text(const QString& uri = {}) const;

    QJsonObject root;
    QByteArray buffer;

private:
    int accessor(const QByteArray& bytes, int componentType, size_t numbers, const QString& type);
};

} // namespace limn::test
