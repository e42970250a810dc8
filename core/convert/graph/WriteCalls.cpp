// The part of FunctionWriter that writes sub-graphs and HLSL as functions of their own.

#include "core/convert/graph/FunctionWriter.h"
#include "core/dialects/shaderlab/AssetFolder.h"

#include <QFileInfo>
#include <QJsonArray>

namespace limn::convert::graph {
namespace {

/// Null if the node was saved before its sub-graph had this property.
const Slot* slotFor(const GraphNode& node, const Property& property) {
    const qsizetype place = node.data["m_PropertyGuids"].toArray().toVariantList().indexOf(property.guid);
    if (place >= 0)
        return node.slot(QString::number(node.data["m_PropertyIds"][place].toInt()), false);
    if (const Slot* named = node.slot(property.reference, false))
        return named;
    const auto labeled = std::ranges::find_if(
        node.ports, [&](const Slot& slot) { return !slot.isOutput && slot.data["m_DisplayName"] == property.label; });
    return labeled == node.ports.end() ? nullptr : &*labeled;
}

/// Graphs are often shared without their `.meta` files, and the node is named after its sub-graph.
QString subGraphFile(Globals& globals, const GraphNode& node) {
    const QString guid = guidIn(node.data["m_SerializedSubGraph"]);
    if (QString path = globals.fileWith(guid); QFileInfo(path).isFile())
        return path;
    QStringList named = unity::filesBelow(unity::assetFolder(node.source.file), {"*.shadersubgraph"});
    named.removeIf([&](const QString& path) { return QFileInfo(path).completeBaseName() != node.source.node; });
    if (named.size() != 1)
        node.source.fail(tr("no sub-graph in the project has the GUID %1").arg(guid));
    globals.draft.warn({named[0]},
                       tr("no .meta file has the GUID %1, so this sub-graph is taken for its name").arg(guid));
    return named[0];
}

int choiceFor(const GraphNode& node, const Property& dropdown) {
    const qsizetype place = node.data["m_Dropdowns"].toArray().toVariantList().indexOf(dropdown.reference);
    const QJsonArray entries = dropdown.data["m_Entries"].toArray();
    for (int index = 0; index < entries.size() && place >= 0; ++index)
        if (entries[index]["displayName"] == node.data["m_DropdownSelectedEntries"][place])
            return index;
    return dropdown.data["m_Value"].toInt();
}

} // namespace

Value FunctionWriter::ofCall(const GraphNode& node, const Slot& output) {
    if (!m_calls.contains(&node)) {
        QStringList operands;
        const Callee callee = node.type == "SubGraph" ? subGraphOf(node, operands) : hlslOf(node, operands);
        const QString call = callee.name + '(' + operands.join(", ") + ')';
        m_calls[&node] = {callee, callee.resultType.isEmpty()
                                      ? QString()
                                      : declare(node, callee.name + " result", callee.resultType, call, {}).text};
    }
    const auto& [callee, result] = m_calls[&node];
    const auto found = callee.outputs.find(output.id);
    if (found == callee.outputs.end())
        node.source.fail(tr("the sub-graph has no output '%1' any more").arg(output.name));
    const Value& value = found->second;
    if (value.isStatic())
        return value;
    const QString text = Type::named(callee.resultType) ? result : result + '.' + value.text;
    return {value.type.isMatrix() && node.type != "SubGraph" ? "transpose(" + text + ')' : text, value.type};
}

const Callee& FunctionWriter::hlslOf(const GraphNode& node, QStringList& operands) {
    const Type dynamic = dynamicTypeOf(node);
    std::vector<Port> inputs;
    QStringList key{node.type, dynamic.name()};
    for (const char* field : {"m_FunctionName", "m_FunctionSource", "m_FunctionBody"})
        key << node.data[field].toString();
    for (const Slot& slot : node.ports) {
        key << slot.type << slot.name << QString::number(slot.id);
        if (slot.isOutput)
            continue;
        const Value& value = inputs.emplace_back(Port{slot.name, inputOf(node, slot, dynamic)}).value;
        // The HLSL reader holds a matrix's rows as columns.
        (value.isStatic() ? key : operands) << (value.type.isMatrix() ? "transpose(" + value.text + ')' : value.text);
    }
    if (!m_callees.written.contains(key.join('\n')))
        m_callees.written.insert(key.join('\n'), translateHlsl(m_globals, node, inputs, dynamic));
    return m_callees.written[key.join('\n')];
}

FunctionWriter::Argument FunctionWriter::argumentFor(const GraphNode& node, const Property& property) {
    if (property.type == "Dropdown")
        return {{QString::number(choiceFor(node, property)), Type::opaque("Dropdown")}};
    const Type type = typeNamed(property.type);
    if (const Slot* slot = slotFor(node, property))
        return {converted(inputOf(node, *slot, type), type, node.source), slot->wire.has_value()};
    return {m_globals.defaultOf(type, property.data, property.label, property.source)};
}

const Callee& FunctionWriter::subGraphOf(const GraphNode& node, QStringList& operands) {
    const QString path = subGraphFile(m_globals, node);
    if (m_callees.open.contains(path))
        node.source.fail(tr("the sub-graph %1 uses itself").arg(QFileInfo(path).fileName()));
    const Graph& inner = m_globals.graphAt(path);
    const bool asksForWires = std::ranges::count(inner.nodes, "BranchOnInputConnection", &GraphNode::type) > 0;

    QStringList key{path, m_context};
    std::set<int> outputs;
    const auto noteWires = [&](const GraphNode& reader) {
        for (const Slot& slot : reader.ports)
            if (slot.wire && &m_graph.nodes[slot.wire->node] == &node)
                outputs.insert(slot.wire->slot);
    };
    std::ranges::for_each(m_graph.nodes, noteWires);
    for (const int output : outputs)
        key << QString::number(output);
    Arguments arguments;
    operands << m_context;
    for (const Property& property : inner.properties) {
        if (property.type == "Keyword")
            continue;
        const Argument& argument = arguments[property.guid] = argumentFor(node, property);
        (argument.value.isStatic() ? key : operands) << argument.value.text;
        key << (asksForWires && argument.isWired ? "wired" : "");
    }
    if (!m_callees.written.contains(key.join('\n')))
        m_callees.written.insert(key.join('\n'), writeSubGraph(inner, arguments, outputs));
    return m_callees.written[key.join('\n')];
}

Callee FunctionWriter::writeSubGraph(const Graph& inner, Arguments arguments, const std::set<int>& outputs) {
    const QString words = QFileInfo(inner.file).completeBaseName();
    Callee callee{m_globals.takeName(words)};
    QStringList parameters{(m_context == "f" ? "Fragment " : "Vertex ") + m_context};
    for (const Property& property : inner.properties)
        if (Value& value = arguments[property.guid].value; !value.isStatic())
            parameters << value.type.name() + ' ' + (value.text = m_globals.takeName(property.label));

    m_callees.open << inner.file;
    FunctionWriter writer(m_globals, m_callees, inner, m_context, arguments);
    QStringList fields;
    QStringList values;
    for (const Slot& slot : inner.output.ports) {
        if (!outputs.contains(slot.id))
            continue;
        Value& value = callee.outputs[slot.id] = writer.inputOf(inner.output, slot, {});
        if (value.isStatic())
            continue;
        values << std::exchange(value.text, m_globals.takeName(slot.name));
        fields << (callee.resultType = value.type.name()) + ' ' + value.text + ';';
    }
    m_callees.open.removeLast();

    QString result = values.join(", ");
    if (values.size() > 1) {
        callee.resultType = m_globals.takeName(words + " outputs");
        m_globals.functions.push_back(
            {"\nstruct " + callee.resultType + " { " + fields.join(' ') + " };", inner.output.source});
        result = callee.resultType + '(' + result + ')';
    }
    if (!values.isEmpty())
        std::ranges::move(writer.finish(callee.resultType + ' ' + callee.name + '(' + parameters.join(", ") + ')',
                                        {"return " + result + ';'}),
                          std::back_inserter(m_globals.functions));
    return callee;
}

} // namespace limn::convert::graph
