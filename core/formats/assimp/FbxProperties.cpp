#include "core/formats/assimp/FbxProperties.h"

#include <QByteArrayMatcher>
#include <QtEndian>

namespace limn {
namespace {

constexpr QByteArrayView tableName = "Properties70";
constexpr QByteArrayView marker = "limn#";
constexpr int markerBase = 36;

/// A property that ends in three numbers.
struct Property {
    QByteArrayView name; ///< Within the file's bytes.
    glm::dvec3 value{0};
};

/// `P: "name", "type", "label", "flags", x, y, z`
std::optional<Property> textProperty(QByteArrayView line) {
    const qsizetype start = line.indexOf('"') + 1;
    const qsizetype end = line.indexOf('"', start);
    const QByteArrayList fields = line.sliced(line.lastIndexOf('"') + 1).toByteArray().split(',');
    if (end < 0 || fields.size() != 4)
        return std::nullopt;
    const auto number = [&](int field) { return fields[field].split(';')[0].toDouble(); }; // `;` starts a comment
    return Property{line.sliced(start, end - start), {number(1), number(2), number(3)}};
}

/// `rest` starts after the table's name.
std::vector<Property> textTable(QByteArrayView rest) {
    std::vector<Property> properties;
    for (qsizetype start = rest.indexOf('\n') + 1; start > 0 && start < rest.size();) {
        const qsizetype end = rest.indexOf('\n', start);
        const QByteArrayView line = rest.sliced(start, (end < 0 ? rest.size() : end) - start).trimmed();
        if (line.startsWith('}') || line.endsWith('{'))
            break;
        if (const auto property = line.startsWith("P:") ? textProperty(line) : std::nullopt)
            properties.push_back(*property);
        start = end + 1;
    }
    return properties;
}

/// Four strings, each an `S` and a length, then three numbers, each a `D` or an `F`.
std::optional<Property> binaryProperty(QByteArrayView fields) {
    constexpr qsizetype stringHeader = 5;
    Property property;
    for (int field = 0; field < 4; ++field) {
        if (fields.size() < stringHeader || fields[0] != 'S')
            return std::nullopt;
        const qsizetype length = qFromLittleEndian<quint32>(fields.data() + 1);
        if (length > fields.size() - stringHeader)
            return std::nullopt;
        if (field == 0)
            property.name = fields.sliced(stringHeader, length);
        fields = fields.sliced(stringHeader + length);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const bool isDouble = fields.startsWith('D');
        const qsizetype length = isDouble ? 9 : 5;
        if (fields.size() < length || (!isDouble && fields[0] != 'F'))
            return std::nullopt;
        property.value[axis] =
            isDouble ? qFromLittleEndian<double>(fields.data() + 1) : qFromLittleEndian<float>(fields.data() + 1);
        fields = fields.sliced(length);
    }
    return property;
}

/// A record starts with three words, of which the last is the length of its fields, and then its name.
std::vector<Property> binaryTable(QByteArrayView rest, qsizetype wordBytes) {
    constexpr QByteArrayView recordName = "\1P";
    const qsizetype header = 3 * wordBytes + recordName.size();
    std::vector<Property> properties;
    while (rest.size() >= header && rest.sliced(3 * wordBytes).startsWith(recordName)) {
        const qsizetype length = qFromLittleEndian<quint32>(rest.data() + 2 * wordBytes);
        if (length > rest.size() - header)
            break;
        if (const auto property = binaryProperty(rest.sliced(header, length)))
            properties.push_back(*property);
        rest = rest.sliced(header + length);
    }
    return properties;
}

/// 0 in a text file.
qsizetype wordBytesOf(const QByteArray& bytes) {
    constexpr qsizetype versionAt = 23;
    constexpr quint32 firstWideVersion = 7500;
    if (!isBinaryFbx(bytes) || bytes.size() < versionAt + 4)
        return 0;
    return qFromLittleEndian<quint32>(bytes.constData() + versionAt) >= firstWideVersion ? 8 : 4;
}

glm::dvec3 FbxPivots::*memberNamed(QByteArrayView name) {
    static const std::map<QByteArrayView, glm::dvec3 FbxPivots::*> members{
        {"RotationOffset", &FbxPivots::rotationOffset},
        {"RotationPivot", &FbxPivots::rotationPivot},
        {"PreRotation", &FbxPivots::preRotation},
        {"PostRotation", &FbxPivots::postRotation},
        {"ScalingOffset", &FbxPivots::scalingOffset},
        {"ScalingPivot", &FbxPivots::scalingPivot},
        {"GeometricTranslation", &FbxPivots::geometricTranslation},
        {"GeometricRotation", &FbxPivots::geometricRotation},
        {"GeometricScaling", &FbxPivots::geometricScaling}};
    const auto found = members.find(name);
    return found == members.end() ? nullptr : found->second;
}

/// Adds the pivots of one table, if it has any.
void take(const std::vector<Property>& table, QByteArray& bytes, std::vector<FbxPivots>& taken) {
    FbxPivots pivots;
    for (const Property& property : table)
        if (const auto member = memberNamed(property.name))
            pivots.*member = property.value;
    if (pivots == FbxPivots())
        return;
    const QByteArray newName = marker.toByteArray() + QByteArray::number(qint64(taken.size()), markerBase);
    for (const Property& property : table) {
        if (property.name == "Lcl Scaling")
            pivots.restScale = property.value;
        else if (memberNamed(property.name))
            std::ranges::copy(newName.leftJustified(property.name.size(), ' ', true),
                              bytes.data() + (property.name.data() - bytes.constData()));
    }
    taken.push_back(pivots);
}

} // namespace

bool isBinaryFbx(const QByteArray& bytes) {
    return bytes.startsWith("Kaydara FBX Binary");
}

std::vector<FbxPivots> takePivots(QByteArray& bytes) {
    bytes.detach();
    const qsizetype wordBytes = wordBytesOf(bytes);
    const QByteArrayMatcher tables(tableName);
    std::vector<FbxPivots> taken;
    for (qsizetype at = tables.indexIn(bytes); at >= 0; at = tables.indexIn(bytes, at + 1)) {
        const QByteArrayView rest = QByteArrayView(bytes).sliced(at + tableName.size());
        take(wordBytes > 0 ? binaryTable(rest, wordBytes) : textTable(rest), bytes, taken);
    }
    return taken;
}

std::optional<size_t> pivotsIndex(QByteArrayView key) {
    if (!key.startsWith(marker))
        return std::nullopt;
    return key.sliced(marker.size()).trimmed().toULongLong(nullptr, markerBase);
}

} // namespace limn
