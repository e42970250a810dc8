#include "core/convert/graph/Graph.h"

#include "core/base/Json.h"
#include "core/base/Limits.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace limn::convert::graph {
namespace {

QString shortType(const QJsonObject& object) {
    return object["m_Type"].toString().section('.', -1).section('+', -1);
}

QString withoutEnding(const QString& name, const char* ending) {
    return name.endsWith(ending) ? name.chopped(qsizetype(qstrlen(ending))) : name;
}

QPointF placeOf(const QJsonValue& position) {
    return {position["x"].toDouble(), position["y"].toDouble()};
}

QString idOf(const QJsonObject& object) {
    return object["m_ObjectId"].toString(object["m_GuidSerialized"].toString());
}

class Reader {
public:
    Reader(const QString& path, QByteArray text) : m_text(std::move(text)) { m_graph.file = path; }

    Graph run() {
        readObjects();
        m_graph.isOld = m_root.contains("m_SerializableNodes");
        if (!m_graph.isOld && !m_root.value("m_Nodes").isArray())
            Source{m_graph.file, 1}.fail(tr("this is no Shader Graph: it has no list of nodes"));
        if (m_root.value(m_graph.isOld ? "m_SerializableNodes" : "m_Nodes").toArray().size() > limits::graphNodes)
            Source{m_graph.file}.fail(tr("the graph has more nodes than the limit of %1").arg(limits::graphNodes));
        for (const QJsonObject& group : listOf(m_root, {"m_GroupDatas", "m_Groups"}))
            m_groups[idOf(group)] = group["m_Title"].toString();
        for (const QJsonObject& note : listOf(m_root, {"m_StickyNoteDatas", "m_StickyNotes"}))
            m_graph.notes.push_back(
                {note["m_Title"].toString() + ": " + note["m_Content"].toString(), placeOf(note["m_Position"])});
        readProperties();
        for (const QJsonObject& node : listOf(m_root, {"m_Nodes", "m_SerializableNodes"}))
            readNode(node);
        for (const QJsonObject& edge : listOf(m_root, {"m_Edges", "m_SerializableEdges"}))
            readEdge(edge);
        joinLocalVariables();
        readOutput();
        return std::move(m_graph);
    }

private:
    /// The present format is a run of objects, with nothing around them.
    void readObjects() {
        // Unity writes these, though JSON has no such numbers.
        m_text.replace("\": NaN", "\": 0").replace("\": Infinity", "\": 3e38").replace("\": -Infinity", "\": -3e38");
        int line = 1;
        for (qsizetype start = 0; start < m_text.size();) {
            const auto rest = QByteArray::fromRawData(m_text.constData() + start, m_text.size() - start);
            QJsonParseError problem;
            QJsonDocument document = QJsonDocument::fromJson(rest, &problem);
            const qsizetype length = problem.error == QJsonParseError::NoError ? rest.size() : problem.offset;
            if (problem.error == QJsonParseError::GarbageAtEnd)
                document = QJsonDocument::fromJson(rest.first(length), &problem);
            const int lines = int(QByteArrayView(rest).first(std::min(length, rest.size())).count('\n'));
            if (!document.isObject())
                Source{m_graph.file, line + lines}.fail(
                    tr("the graph is damaged: %1")
                        .arg(document.isNull() ? problem.errorString() : tr("expected an object")));
            if (start == 0)
                m_root = document.object();
            m_objects[idOf(document.object())] = document.object();
            m_lines[idOf(document.object())] = line;
            line += lines;
            start += length;
        }
    }

    /// An object of the old format is a string in another, and one of the present format stands elsewhere in the file.
    QJsonObject resolved(const QJsonValue& entry) const {
        if (entry["JSONnodeData"].isString()) {
            const QJsonDocument inner = QJsonDocument::fromJson(entry["JSONnodeData"].toString().toUtf8());
            if (!inner.isObject())
                Source{m_graph.file}.fail(
                    tr("the graph is damaged: a %1 cannot be read").arg(entry["typeInfo"]["fullName"].toString()));
            QJsonObject object = inner.object();
            object["m_Type"] = entry["typeInfo"]["fullName"];
            return object;
        }
        const QString id = entry["m_Id"].toString();
        if (!id.isEmpty() && !m_objects.contains(id))
            Source{m_graph.file}.fail(tr("the graph is damaged: it lacks the object %1").arg(id));
        return id.isEmpty() ? entry.toObject() : m_objects[id];
    }

    std::vector<QJsonObject> listOf(const QJsonObject& owner, const QStringList& keys) const {
        std::vector<QJsonObject> objects;
        for (const QString& key : keys)
            for (const QJsonValue entry : owner[key].toArray())
                objects.push_back(resolved(entry));
        return objects;
    }

    int lineOf(const QString& id) {
        if (!m_graph.isOld)
            return m_lines.value(id);
        // Its nodes come in the order of the text.
        const qsizetype at = m_text.indexOf("m_GuidSerialized\\\": \\\"" + id.toUtf8(), m_counted.first);
        if (at >= 0)
            m_counted = {at, m_counted.second +
                                 int(QByteArrayView(m_text).sliced(m_counted.first, at - m_counted.first).count('\n'))};
        return at < 0 ? 0 : m_counted.second;
    }

    void readProperties() {
        QHash<QString, QString> categories;
        for (const QJsonObject& category : listOf(m_root, {"m_CategoryData"}))
            for (const QJsonValue child : category["m_ChildObjectList"].toArray())
                categories[child["m_Id"].toString()] = category["m_Name"].toString();
        for (const QJsonObject& data : listOf(m_root, {"m_Properties", "m_SerializedProperties", "m_Keywords",
                                                       "m_SerializedKeywords", "m_Dropdowns"})) {
            Property property{.type = withoutEnding(shortType(data), "ShaderProperty").remove("Shader"),
                              .label = data["m_Name"].toString(),
                              .reference = data["m_OverrideReferenceName"].toString(),
                              .guid = data["m_Guid"]["m_GuidSerialized"].toString(),
                              .category = categories.value(idOf(data)),
                              .data = data};
            if (property.reference.isEmpty())
                property.reference = data["m_DefaultReferenceName"].toString();
            property.source = {m_graph.file, lineOf(m_graph.isOld ? property.guid : idOf(data))};
            m_graph.properties.push_back(std::move(property));
        }
    }

    void readNode(const QJsonObject& data) {
        GraphNode node{.type = withoutEnding(shortType(data), "Node"),
                       .group =
                           m_groups.value(data["m_Group"]["m_Id"].toString(data["m_GroupGuidSerialized"].toString())),
                       .place = placeOf(data["m_DrawState"]["m_Position"]),
                       .data = data};
        node.source = {m_graph.file, lineOf(idOf(data)), data["m_Name"].toString(node.type)};
        for (const QJsonObject& slot : listOf(data, {"m_Slots", "m_SerializableSlots"}))
            node.ports.push_back({.id = slot["m_Id"].toInt(),
                                  .name = slot["m_ShaderOutputName"].toString(),
                                  .type = withoutEnding(shortType(slot), "MaterialSlot"),
                                  .isOutput = slot["m_SlotType"].toInt() == 1,
                                  .data = slot});
        m_places[idOf(data)] = int(m_graph.nodes.size());
        m_graph.nodes.push_back(std::move(node));
    }

    /// Unity drops a wire that leads nowhere too.
    void readEdge(const QJsonObject& edge) {
        const auto socketAt = [&](const QJsonValue& end) {
            return Socket{m_places.value(end["m_Node"]["m_Id"].toString(end["m_NodeGUIDSerialized"].toString()), -1),
                          end["m_SlotId"].toInt()};
        };
        const Socket from = socketAt(edge["m_OutputSlot"]);
        const Socket to = socketAt(edge["m_InputSlot"]);
        if (from.node < 0 || to.node < 0 || !m_graph.nodes[from.node].slot(QString::number(from.slot), true))
            return;
        for (Slot& slot : m_graph.nodes[to.node].ports)
            if (slot.id == to.slot && !slot.isOutput)
                slot.wire = from;
    }

    /// Some editors let a name stand for a wire.
    void joinLocalVariables() {
        QHash<QString, Slot> inputs;
        for (const GraphNode& node : m_graph.nodes)
            if (const Slot* input = node.slot("0", false); input && node.type == "LocalVariableRegister")
                inputs[node.data["m_Variable"].toString()] = *input;
        for (GraphNode& node : m_graph.nodes)
            if (const QString name = node.data.value("m_Variable").toString();
                node.type == "GetLocalVariable" && inputs.contains(name))
                node.ports.push_back(inputs[name]);
    }

    void readOutput() {
        const QString active =
            m_root.value("m_OutputNode")["m_Id"].toString(m_root.value("m_ActiveOutputNodeGuidSerialized").toString());
        GraphNode& output = m_graph.output;
        for (const GraphNode& node : m_graph.nodes)
            if ((node.type.endsWith("Master") || node.type == "SubGraphOutput") &&
                (output.type.isEmpty() || idOf(node.data) == active))
                output = node;
        if (!output.type.isEmpty())
            return;
        output.source = {m_graph.file, 1};
        output.place = placeOf(m_root.value("m_FragmentContext")["m_Position"]);
        for (const GraphNode& block : m_graph.nodes) {
            if (block.type != "Block" || block.ports.empty())
                continue;
            output.ports.push_back(block.ports[0]);
            output.ports.back().name = block.data["m_SerializedDescriptor"].toString(block.source.node);
        }
        readTarget();
    }

    /// URP's is the one to take, and HDRP's the last.
    void readTarget() {
        std::vector<QJsonObject> targets = listOf(m_root, {"m_ActiveTargets"});
        std::ranges::stable_sort(targets, std::greater(), [](const QJsonObject& target) {
            return QStringList{"HDTarget", "BuiltInTarget", "UniversalTarget"}.indexOf(shortType(target));
        });
        if (targets.empty())
            Source{m_graph.file, 1}.fail(tr("the graph has no master node and no target"));
        const QJsonObject subTarget = resolved(targets[0].value("m_ActiveSubTarget"));
        std::vector<QJsonObject> parts = listOf(targets[0], {"m_Datas"});
        parts.insert(parts.end(), {subTarget, targets[0]});
        for (const QJsonObject& part : parts)
            for (const QString& key : part.keys())
                m_graph.output.data[key] = part[key];
        m_graph.output.type = shortType(subTarget.isEmpty() ? targets[0] : subTarget);
        m_graph.output.source.line = m_lines.value(idOf(targets[0]));
    }

    QByteArray m_text;
    Graph m_graph;
    QJsonObject m_root;
    QHash<QString, QJsonObject> m_objects; ///< By their ids, as are the next three.
    QHash<QString, int> m_lines;
    QHash<QString, QString> m_groups;
    QHash<QString, int> m_places;
    std::pair<qsizetype, int> m_counted{0, 1}; ///< A place in the text, and its line.
};

} // namespace

const Slot* GraphNode::slot(const QString& key, bool isOutput) const {
    for (const Slot& each : ports)
        if (each.isOutput == isOutput &&
            (QString::number(each.id) == key || QString(each.name).remove(' ').compare(key, Qt::CaseInsensitive) == 0))
            return &each;
    return nullptr;
}

const Property& Graph::propertyOf(const GraphNode& node) const {
    for (const QString key : {"m_Property", "m_Keyword", "m_Dropdown"})
        for (const Property& property : properties)
            if (node.data.contains(key) ? node.data[key]["m_Id"] == property.data["m_ObjectId"]
                                        : node.data[key + "GuidSerialized"] == property.guid)
                return property;
    node.source.fail(tr("the property is not in the graph"));
}

Graph readGraph(Draft& draft, const QString& path) {
    return Reader(path, draft.read(path, limits::graphBytes).toUtf8()).run();
}

QString guidIn(const QJsonValue& reference) {
    static const QRegularExpression guid(R"(uid\\*"\s*:\s*\\*"([0-9a-fA-F]{32}))");
    return guid.match(compactJson(reference)).captured(1);
}

} // namespace limn::convert::graph
