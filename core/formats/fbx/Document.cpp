#include "core/formats/fbx/Document.h"

#include "core/base/Diagnostic.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <unordered_map>

namespace limn::fbx {
namespace {

constexpr size_t firstValue = 4; // a property starts with its name, type, label and flags

const Record* propertyIn(const Record& table, QByteArrayView name) {
    // Of two with one name, the later counts.
    const auto found = std::ranges::find_if(std::views::reverse(table.children),
                                            [&](const Record& row) { return row.text() == name; });
    return found == table.children.rend() ? nullptr : &*found;
}

const Record* propertyOf(const Object& object, QByteArrayView name) {
    const Record* own = propertyIn(object.record["Properties70"], name);
    return own ? own : propertyIn(object.defaults, name);
}

std::optional<double> valueOf(const Record* property, size_t index) {
    if (!property || firstValue + index >= property->fields.size())
        return std::nullopt;
    const Field& field = property->fields[firstValue + index];
    return field.kind == Field::Kind::Number && std::isfinite(field.real) ? std::optional(field.real) : std::nullopt;
}

/// Text has "Class::Name", and binary the name, the bytes 0 and 1, and the class.
QString nameOf(QByteArrayView stored) {
    if (const qsizetype end = stored.indexOf(QByteArrayView("\0\1", 2)); end >= 0)
        return QString::fromUtf8(stored.first(end));
    const qsizetype start = stored.indexOf("::");
    return QString::fromUtf8(start < 0 ? stored : stored.sliced(start + 2));
}

void checkVersion(const Record& file, const QByteArray& bytes) {
    constexpr qsizetype versionAt = 23;
    constexpr qint64 firstVersion = 7000;
    const Record& stated = file["FBXHeaderExtension"]["FBXVersion"];
    const qint64 version =
        isBinary(bytes) ? qFromLittleEndian<quint32>(bytes.constData() + versionAt) : stated.field().whole;
    if (version > 0 && version < firstVersion)
        throw Fault{tr("it is an FBX of version %1, and Limn reads 7 and later: export it as FBX 2011 or newer")
                        .arg(double(version) / 1000),
                    stated.name.data()};
}

} // namespace

std::vector<const Object*> Object::parts(QByteArrayView wantedKind, QByteArrayView wantedType) const {
    std::vector<const Object*> found;
    for (const auto& [object, property] : sources)
        if (property.isEmpty() && object->kind() == wantedKind &&
            (wantedType.isEmpty() || object->type() == wantedType))
            found.push_back(object);
    return found;
}

bool Object::states(QByteArrayView property) const {
    return propertyIn(record["Properties70"], property) != nullptr;
}

std::optional<double> Object::number(QByteArrayView property) const {
    return valueOf(propertyOf(*this, property), 0);
}

std::optional<glm::dvec3> Object::vector(QByteArrayView property) const {
    const Record* found = propertyOf(*this, property);
    const auto x = valueOf(found, 0);
    const auto y = valueOf(found, 1);
    const auto z = valueOf(found, 2);
    return x && y && z ? std::optional(glm::dvec3(*x, *y, *z)) : std::nullopt;
}

QString Object::text(QByteArrayView property) const {
    const Record* found = propertyOf(*this, property);
    return found ? QString::fromUtf8(found->text(firstValue)) : QString();
}

Document::Document(const QByteArray& bytes)
    : m_isText(!isBinary(bytes)), m_file(m_isText ? readTextRecords(bytes) : readBinaryRecords(bytes)) {
    static const Record none;
    checkVersion(m_file, bytes);
    std::map<QByteArrayView, const Record*> defaults;
    for (const Record& kind : m_file["Definitions"].children)
        defaults[kind.text()] = &kind["PropertyTemplate"]["Properties70"];
    std::unordered_map<qint64, Object*> byId{{0, &m_objects.emplace_back(Object{none, none})}};
    for (const Record& record : m_file["Objects"].children) {
        const Record* table = defaults[record.name];
        Object& added = m_objects.emplace_back(Object{record, table ? *table : none, nameOf(record.text(1))});
        if (record.field().whole != 0)
            byId[record.field().whole] = &added;
    }
    for (const Record& connection : m_file["Connections"].children) {
        const auto source = byId.find(connection.field(1).whole);
        const auto target = byId.find(connection.field(2).whole);
        if (source == byId.end() || target == byId.end() || !connection.text().startsWith('O'))
            continue;
        target->second->sources.push_back({source->second, connection.text(3)});
        source->second->targets.push_back({target->second, connection.text(3)});
    }
}

std::vector<const Object*> Document::all(QByteArrayView kind, QByteArrayView type) const {
    std::vector<const Object*> found;
    for (const Object& object : m_objects)
        if (object.kind() == kind && (type.isEmpty() || object.type() == type))
            found.push_back(&object);
    return found;
}

Object Document::settings() const {
    return {m_file["GlobalSettings"], root().defaults};
}

double Document::metersPerUnit() const {
    const double centimeters = settings().number("UnitScaleFactor").value_or(1);
    return (centimeters > 0 ? centimeters : 1) / 100;
}

double Document::ticksPerSecond() const {
    constexpr qint64 firstHeaderWithChoice = 1004;
    constexpr qint64 classicTimeCode = 127;
    const Record& header = m_file["FBXHeaderExtension"];
    const Record& timeCode = header["OtherFlags"]["TCDefinition"];
    const bool isClassic = header["FBXHeaderVersion"].field().whole < firstHeaderWithChoice || !timeCode ||
                           timeCode.field().whole == classicTimeCode;
    return isClassic ? 46'186'158'000.0 : 141'120'000.0;
}

glm::mat4 Document::toYUp() const {
    const std::array<QByteArray, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    glm::mat3 rows(0);
    for (int row = 0; row < 3; ++row) {
        const int axis = int(glm::clamp(settings().number(names.at(row)).value_or(row), 0.0, 2.0));
        rows[axis][row] = settings().number(QByteArray(names.at(row) + "Sign")).value_or(1) < 0 ? -1 : 1;
    }
    return glm::determinant(rows) == 0 ? glm::mat4(1) : glm::mat4(rows);
}

bool Document::isBlenders() const {
    return m_file["FBXHeaderExtension"]["Creator"].text().startsWith("Blender");
}

} // namespace limn::fbx
