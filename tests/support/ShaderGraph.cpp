#include "tests/support/ShaderGraph.h"

#include "tests/support/Gltf.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace limn::test {
namespace {

QJsonObject objectOf(const QString& type, const QByteArray& settings) {
    QJsonObject object = json('{' + settings + '}').toObject();
    object["m_Type"] = "UnityEditor.ShaderGraph." + type;
    return object;
}

QJsonObject slotOf(int id, const QString& name, const QString& kind, bool isOutput) {
    static const QHash<QString, QString> kinds{{"D", "DynamicVector"},  {"B", "Boolean"},      {"M", "DynamicMatrix"},
                                               {"T", "Texture2DInput"}, {"S", "SamplerState"}, {"G", "GradientInput"}};
    QJsonObject slot =
        objectOf((kind[0].isDigit() ? "Vector" + kind : kinds.value(kind, kind)) + "MaterialSlot", "'m_Channel': 0");
    slot["m_Id"] = id;
    slot["m_ShaderOutputName"] = name;
    slot["m_SlotType"] = int(isOutput);
    return slot;
}

QJsonObject inString(const QJsonObject& object) {
    return {{"typeInfo", QJsonObject{{"fullName", object["m_Type"]}}},
            {"JSONnodeData", QString(QJsonDocument(object).toJson())}};
}

} // namespace

ShaderGraph::Port ShaderGraph::constant(const QString& numbers) {
    const QStringList parts = numbers.split(',');
    const Port made = add("Vector" + QString::number(parts.size()),
                          QStringList{"X:1", "Y:1", "Z:1", "W:1"}.mid(0, parts.size()).join(' ') +
                              " Out:" + QString::number(parts.size()));
    for (int index = 0; index < parts.size(); ++index)
        m_nodes[made.node].ports[index]["m_Value"] = parts[index].toDouble();
    return made;
}

ShaderGraph::Port ShaderGraph::add(const QString& type, const QString& ports, const QByteArray& settings,
                                   const QList<Port>& wires) {
    static const QRegularExpression form(R"((>?)(?:(\d+)#)?(\w+):(\w+)(?:=(\S+))?)");
    const int node = int(m_nodes.size());
    m_nodes << Node{objectOf(type + "Node", settings)};
    m_nodes[node].data["m_Name"] = m_nodes[node].data.value("m_Name").toString(type);
    Port last;
    for (const QRegularExpressionMatch& match : form.globalMatch(ports)) {
        const qsizetype place = m_nodes[node].ports.size();
        last = {node, match.hasCaptured(2) ? match.captured(2).toInt() : int(place)};
        m_nodes[node].ports << slotOf(last.slot, match.captured(3), match.captured(4),
                                      match.captured(1) == ">" || match.capturedEnd() == ports.size());
        if (match.hasCaptured(5))
            wire(constant(match.captured(5)), last);
        else if (place < wires.size())
            wire(wires[place], last);
    }
    return last;
}

ShaderGraph::Port ShaderGraph::addProperty(const QString& type, const QString& kind, const QByteArray& settings) {
    const QByteArray id = 'p' + QByteArray::number(m_properties.size());
    m_properties << objectOf(type,
                             settings + ", 'm_ObjectId': '" + id + "', 'm_Guid': {'m_GuidSerialized': '" + id + "'}");
    return add("Property", "Out:" + kind,
               "'m_Property': {'m_Id': '" + id + "'}, 'm_PropertyGuidSerialized': '" + id + "'");
}

void ShaderGraph::output(const QString& name, const QString& kind, const Port& source) {
    const int id = int(m_nodes[0].ports.size());
    m_nodes[0].ports << slotOf(id, name, kind, false);
    wire(source, {0, id});
}

void ShaderGraph::wire(const Port& from, const Port& to) {
    m_wires << std::pair(from, to);
}

QByteArray ShaderGraph::text(const QString& subTarget, const QByteArray& settings) const {
    QByteArray objects;
    const auto store = [&](QJsonObject object, const QString& id) {
        object["m_ObjectId"] = id;
        objects += '\n' + QJsonDocument(object).toJson();
        return QJsonObject{{"m_Id", id}};
    };
    QJsonArray nodes;
    const auto storeNode = [&](Node node, const QString& id) {
        QJsonArray ports;
        for (const QJsonObject& port : node.ports)
            ports << store(port, id + '.' + QString::number(ports.size()));
        node.data["m_Slots"] = ports;
        nodes << store(node.data, id);
    };
    const auto idOf = [&](const Port& port) {
        return port.node == 0 && !subTarget.isEmpty() ? 'b' + QString::number(port.slot)
                                                      : 'n' + QString::number(port.node);
    };
    for (int node = 1; node < m_nodes.size(); ++node)
        storeNode(m_nodes[node], idOf({node}));
    if (subTarget.isEmpty())
        storeNode({objectOf("SubGraphOutputNode", {}), m_nodes[0].ports}, idOf({}));
    for (const QJsonObject& port : subTarget.isEmpty() ? QList<QJsonObject>() : m_nodes[0].ports)
        storeNode({objectOf("BlockNode",
                            "'m_SerializedDescriptor': '" + port["m_ShaderOutputName"].toString().toUtf8() + "'"),
                   {port}},
                  idOf({0, port["m_Id"].toInt()}));

    QJsonArray edges;
    const auto endOf = [&](const Port& port) {
        return QJsonObject{{"m_Node", QJsonObject{{"m_Id", idOf(port)}}}, {"m_SlotId", port.slot}};
    };
    for (const auto& [from, to] : m_wires)
        edges << QJsonObject{{"m_OutputSlot", endOf(from)}, {"m_InputSlot", endOf(to)}};
    QJsonArray properties;
    for (const QJsonObject& property : m_properties)
        properties << store(property, property["m_ObjectId"].toString());
    QJsonObject target = objectOf("UniversalTarget", settings);
    target["m_ActiveSubTarget"] = store(objectOf("Universal" + subTarget + "SubTarget", {}), "sub");
    QJsonObject graph = root;
    graph["m_Nodes"] = nodes;
    graph["m_Edges"] = edges;
    graph["m_Properties"] = properties;
    graph["m_ActiveTargets"] = QJsonArray{store(target, "target")};
    return QJsonDocument(graph).toJson() + objects;
}

QByteArray ShaderGraph::oldText(const QByteArray& settings) const {
    QJsonArray nodes;
    for (Node node : m_nodes) {
        QJsonArray ports;
        for (const QJsonObject& port : node.ports)
            ports << inString(port);
        node.data = nodes.isEmpty() ? objectOf("UnlitMasterNode", settings) : node.data;
        node.data.remove("m_Property");
        node.data["m_GuidSerialized"] = QString::number(nodes.size());
        node.data["m_SerializableSlots"] = ports;
        nodes << inString(node.data);
    }
    QJsonArray edges;
    const auto endOf = [](const Port& port) {
        return QJsonObject{{"m_NodeGUIDSerialized", QString::number(port.node)}, {"m_SlotId", port.slot}};
    };
    for (const auto& [from, to] : m_wires)
        edges << inString({{"m_OutputSlot", endOf(from)}, {"m_InputSlot", endOf(to)}});
    QJsonArray properties;
    for (const QJsonObject& property : m_properties)
        properties << inString(property);
    return QJsonDocument(
               {{"m_SerializedProperties", properties}, {"m_SerializableNodes", nodes}, {"m_SerializableEdges", edges}})
        .toJson();
}

} // namespace limn::test
