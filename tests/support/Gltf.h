#pragma once

#include <QColor>
#include <QJsonArray>
#include <QJsonObject>

#include <vector>

namespace limn::test {

/// Reads JSON in which `'` stands for `"`, so that it fits in a plain string literal.
QJsonValue json(QByteArray text);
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
    int append(const QString& list, const QJsonObject& item);
    int accessor(const QByteArray& bytes, int componentType, size_t numbers, const QString& type);
};

} // namespace limn::test
