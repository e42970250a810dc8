#include "tests/support/Fbx.h"

#include "tests/support/Gltf.h"

#include <bit>

namespace limn::test {
namespace {

using Record = Fbx::Record;

QByteArray textOf(const QVariant& field) {
    if (field.typeId() == QMetaType::QByteArray || field.typeId() == QMetaType::QString)
        return '"' + field.toByteArray() + '"';
    QByteArrayList items;
    for (const QVariant& item : field.toList())
        items << item.toByteArray();
    return items.empty() ? field.toByteArray()
                         : '*' + QByteArray::number(items.size()) + " {\na: " + items.join(',') + "\n}";
}

QByteArray textOf(const std::vector<Record>& records) {
    QByteArray text;
    for (const Record& record : records) {
        QByteArrayList fields;
        for (const QVariant& field : record.fields)
            fields << textOf(field);
        text += record.name + ": " + fields.join(", ");
        text += record.children.empty() ? QByteArray("\n") : " {\n" + textOf(record.children) + "}\n";
    }
    return text;
}

/// With the letter of its type.
QByteArray binaryOf(const QVariant& field, bool packs = false) {
    switch (field.typeId()) {
    case QMetaType::Int:
        return 'I' + bytesOf<qint32>({field.toInt()});
    case QMetaType::LongLong:
        return 'L' + bytesOf<qint64>({field.toLongLong()});
    case QMetaType::Double:
        return 'D' + bytesOf<double>({field.toDouble()});
    case QMetaType::QVariantList: {
        const QVariantList items = field.toList();
        QByteArray values;
        for (const QVariant& item : items)
            values += binaryOf(item).mid(1);
        if (packs)
            values = qCompress(values).mid(4);
        return binaryOf(items[0]).left(1).toLower() +
               bytesOf<qint32>({int(items.size()), int(packs), int(values.size())}) + values;
    }
    default: // "Class::Name" is stored the other way round
        QByteArray text = field.toByteArray();
        if (const qsizetype at = text.indexOf("::"); at >= 0)
            text = text.mid(at + 2) + '\0' + '\1' + text.left(at);
        return 'S' + bytesOf<qint32>({int(text.size())}) + text;
    }
}

void appendBinary(QByteArray& bytes, const std::vector<Record>& records, qsizetype wordBytes, bool packs) {
    const auto word = [&](qint64 value) { return bytesOf<qint64>({value}).left(wordBytes); };
    for (const Record& record : records) {
        QByteArray fields;
        for (const QVariant& field : record.fields)
            fields += binaryOf(field, packs);
        const qsizetype start = bytes.size();
        bytes += word(0) + word(record.fields.size()) + word(fields.size()) + char(record.name.size()) + record.name +
                 fields;
        if (!record.children.empty())
            appendBinary(bytes, record.children, wordBytes, packs);
        bytes.replace(start, wordBytes, word(bytes.size()));
    }
    bytes.append(3 * wordBytes + 1, '\0');
}

} // namespace

Record Fbx::array(const QByteArray& name, const QVariantList& values) {
    return {name, {QVariant(values)}};
}

Record Fbx::vector(const QByteArray& name, const glm::dvec3& value) {
    return {"P", {name, name.startsWith("Lcl") ? name : "Vector3D", "", "", value.x, value.y, value.z}};
}

Record Fbx::number(const QByteArray& name, const QVariant& value) {
    return {"P", {name, value.typeId() == QMetaType::Int ? "int" : "double", "", "", value}};
}

qint64 Fbx::add(const QByteArray& kind, const QByteArray& name, const QByteArray& type, std::vector<Record> children) {
    const qint64 id = qint64(m_objects.size()) + 1;
    children.push_back({"Version", {232}});
    m_objects.push_back({kind, {id, name, type}, std::move(children)});
    return id;
}

void Fbx::connect(qint64 child, qint64 parent, const QByteArray& property) {
    m_connections.push_back({"C", {property.isEmpty() ? "OO" : "OP", child, parent}});
    if (!property.isEmpty())
        m_connections.back().fields << property;
}

qint64 Fbx::addNode(const QByteArray& name, const Vectors& properties, qint64 parent, const std::vector<Record>& more) {
    Record table{"Properties70", {}, more};
    for (const auto& [key, value] : properties)
        table.children.push_back(vector(key, value));
    const Record materials{"LayerElementMaterial",
                           {0},
                           {{"MappingInformationType", {"AllSame"}},
                            {"ReferenceInformationType", {"IndexToDirect"}},
                            array("Materials", {0})}};
    const Record uvs{"LayerElementUV",
                     {0},
                     {{"MappingInformationType", {"ByVertice"}}, array("UV", {0.0, 0.0, 1.0, 0.0, 0.0, 1.0})}};
    const Record layer{"Layer", {0}, {{"LayerElement", {}, {{"Type", {"LayerElementMaterial"}}, {"TypedIndex", {0}}}}}};
    const qint64 node = add("Model", "Model::" + name, "Mesh", {table});
    connect(node, parent);
    connect(add("Geometry", "Geometry::", "Mesh",
                {array("Vertices", {0.0, 0.0, 0.0, 100.0, 0.0, 0.0, 0.0, 200.0, 0.0}),
                 array("PolygonVertexIndex", {0, 1, -3}), materials, uvs, layer}),
            node);
    return node;
}

qint64 Fbx::addLayer(const std::vector<Record>& properties) {
    if (m_stack == 0)
        m_stack = add("AnimationStack", "AnimStack::Move", "", {{"Properties70", {}, clipProperties}});
    m_layer = add("AnimationLayer", "AnimLayer::", "", {{"Properties70", {}, properties}});
    connect(m_layer, m_stack);
    m_curveNodes.clear();
    return m_layer;
}

void Fbx::animate(qint64 object, const QByteArray& property, int axis, const std::vector<Key>& keys,
                  std::vector<Record> more) {
    if (m_layer == 0)
        addLayer();
    qint64& curves = m_curveNodes[{object, property}];
    if (curves == 0) {
        curves = add("AnimationCurveNode", "AnimCurveNode::", "", {});
        connect(curves, m_layer);
        connect(curves, object, property);
    }
    QVariantList times, values, flags, data, runs;
    for (const Key& key : keys) {
        times << qRound64(key.seconds * second);
        values << key.value;
        flags << key.flags;
        for (const float number : {key.data[0], key.data[1], key.data[2], 0.0F})
            data << std::bit_cast<int>(number);
        runs << 1;
    }
    more.insert(more.end(), {array("KeyTime", times), array("KeyValueFloat", values), array("KeyAttrFlags", flags),
                             array("KeyAttrDataFloat", data), array("KeyAttrRefCount", runs)});
    connect(add("AnimationCurve", "AnimCurve::", "", std::move(more)), curves, QByteArray("d|") + "XYZ"[axis]);
}

qint64 Fbx::addMaterial(qint64 node, const std::vector<Record>& properties) {
    const qint64 material = add("Material", "Material::Paint", "", {{"Properties70", {}, properties}});
    connect(material, node);
    return material;
}

void Fbx::addTexture(qint64 material, const QByteArray& property, const QByteArray& file,
                     const std::vector<Record>& properties) {
    connect(add("Texture", "Texture::", "", {{"RelativeFilename", {file}}, {"Properties70", {}, properties}}), material,
            property);
}

std::vector<Record> Fbx::records() const {
    Record table{"Properties70", {}, settings};
    table.children.push_back(number("UnitScaleFactor", 1.0));
    return {{"FBXHeaderExtension", {}, {{"FBXVersion", {7400}}, {"Creator", {creator}}}},
            {"GlobalSettings", {}, {table}},
            {"Objects", {}, m_objects},
            {"Connections", {}, m_connections}};
}

QByteArray Fbx::text() const {
    return "; FBX 7.4.0 project file\n" + textOf(records());
}

QByteArray Fbx::binary(quint32 version) const {
    QByteArray bytes = QByteArray("Kaydara FBX Binary  \0\x1a\0", 23) + bytesOf<quint32>({version});
    appendBinary(bytes, records(), version >= 7500 ? 8 : 4, packsArrays);
    return bytes;
}

} // namespace limn::test
