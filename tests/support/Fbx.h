#pragma once

#include <QVariantList>
#include <glm/glm.hpp>

#include <map>
#include <vector>

namespace limn::test {

/// Builds an FBX file in centimetres. Each `add` returns the new object's id.
class Fbx {
public:
    struct Record {
        QByteArray name;
        QVariantList fields; ///< Strings, ints, 64-bit ids and doubles; or one list of ints, 64-bit times or doubles.
        std::vector<Record> children;
    };
    using Vectors = std::map<QByteArray, glm::dvec3>;

    static Record vector(const QByteArray& name, const glm::dvec3& value);
    static Record number(const QByteArray& name, const QVariant& value);

    /// A node that shows the triangle (0 0 0) (100 0 0) (0 200 0).
    qint64 addNode(const QByteArray& name, const Vectors& properties, qint64 parent = 0);
    /// A curve of the clip "Move", with keys at 0 and 2 seconds. `property` is such as "Lcl Rotation".
    void animate(qint64 node, const QByteArray& property, int axis, double from, double to);
    qint64 addMaterial(qint64 node, const std::vector<Record>& properties);
    void addTexture(qint64 material, const QByteArray& property, const QByteArray& file);

    QByteArray text() const;
    /// Records have 64-bit headers from version 7500 on.
    QByteArray binary(quint32 version) const;

    QByteArray creator = "Tests";
    std::vector<Record> settings;

private:
    qint64 add(const QByteArray& kind, const QByteArray& name, const QByteArray& type, std::vector<Record> children);
    void connect(qint64 child, qint64 parent, const QByteArray& property = {});
    std::vector<Record> records() const;

    std::vector<Record> m_objects;
    std::vector<Record> m_connections;
    qint64 m_layer = 0;
    std::map<std::pair<qint64, QByteArray>, qint64> m_curveNodes;
};

} // namespace limn::test
