#pragma once

#include <QVariantList>
#include <glm/glm.hpp>

#include <array>
#include <map>
#include <vector>

namespace limn::test {

/// Builds an FBX file in centimeters. Each `add` returns the new object's id.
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

    static Record array(const QByteArray& name, const QVariantList& values);

    struct Key {
        double seconds = 0;
        double value = 0;
        int flags = 0x4;             ///< Linear.
        std::array<float, 3> data{}; ///< Its slope, the next key's, and their packed weights.
    };
    static constexpr qint64 second = 46186158000;

    /// A node that shows the triangle (0 0 0) (100 0 0) (0 200 0). Its geometry has the next id.
    qint64 addNode(const QByteArray& name, const Vectors& properties, qint64 parent = 0,
                   const std::vector<Record>& more = {});
    /// A layer of the clip "Move", which later curves go into.
    qint64 addLayer(const std::vector<Record>& properties = {});
    /// A curve of the clip "Move". `property` is such as "Lcl Rotation".
    void animate(qint64 object, const QByteArray& property, int axis, const std::vector<Key>& keys,
                 std::vector<Record> more = {});
    /// With keys at 0 and 2 seconds.
    void animate(qint64 object, const QByteArray& property, int axis, double from, double to) {
        animate(object, property, axis, {{0, from}, {2, to}});
    }
    qint64 addMaterial(qint64 node, const std::vector<Record>& properties);
    void addTexture(qint64 material, const QByteArray& property, const QByteArray& file,
                    const std::vector<Record>& properties = {});
    qint64 add(const QByteArray& kind, const QByteArray& name, const QByteArray& type, std::vector<Record> children);
    void connect(qint64 child, qint64 parent, const QByteArray& property = {});

    QByteArray text() const;
    /// Records have 64-bit headers from version 7500 on.
    QByteArray binary(quint32 version) const;

    QByteArray creator = "Tests";
    std::vector<Record> settings;
    std::vector<Record> clipProperties;
    bool packsArrays = false; ///< In binary.

private:
    std::vector<Record> records() const;

    std::vector<Record> m_objects;
    std::vector<Record> m_connections;
    qint64 m_stack = 0;
    qint64 m_layer = 0;
    std::map<std::pair<qint64, QByteArray>, qint64> m_curveNodes;
};

} // namespace limn::test
