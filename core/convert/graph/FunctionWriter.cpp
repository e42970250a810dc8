#include "core/convert/graph/FunctionWriter.h"

#include "core/base/Limits.h"

#include <QJsonArray>
#include <QLineF>
#include <QRegularExpression>

namespace limn::convert::graph {
namespace {

namespace types = shader::types;

const Slot& inputCalled(const GraphNode& node, const QString& key) {
    const Slot* slot = node.slot(key, false);
    if (!slot)
        node.source.fail(tr("the input '%1' is missing").arg(key));
    return *slot;
}

/// `given` is what the row says, and goes before the port's own type.
Type typeOfRow(const QString& given, const Slot* output, const Type& dynamic) {
    if (given == "column")
        return types::vector(dynamic.rows);
    const Type type = Type::named(given).value_or(output ? typeNamed(output->type) : Type());
    return type.isError() ? dynamic : type;
}

/// What to name a value after. A port such as `R` says too little by itself.
QString wordsFor(const GraphNode& node, const Slot* output) {
    if (!output || std::ranges::count(node.ports, true, &Slot::isOutput) == 1)
        return node.source.node;
    return output->name.size() > 4 ? output->name : node.source.node + ' ' + output->name;
}

QString placeHint(const QPointF& place) {
    constexpr double farthest = 1e5;
    return QString("@node(%1, %2)")
        .arg(int(std::clamp(place.x(), -farthest, farthest)))
        .arg(int(std::clamp(place.y(), -farthest, farthest)));
}

} // namespace

FunctionWriter::FunctionWriter(Globals& globals, Callees& callees, const Graph& graph, QString context,
                               std::optional<Arguments> arguments)
    : m_globals(globals), m_callees(callees), m_graph(graph), m_context(std::move(context)),
      m_arguments(std::move(arguments)) {}

Value FunctionWriter::valueAt(const Socket& socket) {
    const GraphNode& node = m_graph.nodes[socket.node];
    const std::pair key(&node, QString::number(socket.slot));
    if (const auto known = m_values.find(key); known != m_values.end())
        return known->second;
    if (!m_waiting.insert(socket).second)
        node.source.fail(tr("the wires run in a circle"));
    if (++m_callees.nodes > limits::graphNodes || ++m_callees.depth > limits::graphDepth)
        node.source.fail(tr("the graph and its sub-graphs pass the limit of %1 nodes, or of %2 in a row")
                             .arg(limits::graphNodes)
                             .arg(limits::graphDepth));
    const Value value = outputOf(node, *node.slot(key.second, true));
    --m_callees.depth;
    m_waiting.erase(socket);
    return m_values[key] = value;
}

Value FunctionWriter::outputOf(const GraphNode& node, const Slot& output) {
    const auto input = [&](const QString& key) { return inputOf(node, inputCalled(node, key), {}); };
    const Type type = typeNamed(output.type);
    if (node.type == "Property")
        return ofProperty(node);
    if (node.type == "Keyword" || node.type == "Dropdown")
        return ofChoice(node);
    if (QStringList{"RedirectNodeData", "Preview", "GetLocalVariable"}.contains(node.type) ||
        (node.type == "SplitTextureTransform" && type == textureType))
        return input("0");
    if (node.type == "BranchOnInputConnection") {
        const auto wire = inputCalled(node, "0").wire;
        const GraphNode* from = wire ? &m_graph.nodes[wire->node] : nullptr;
        const bool isWired = from && m_arguments && m_arguments->value(m_graph.propertyOf(*from).guid).isWired;
        return input(isWired ? "1" : "2");
    }
    if (node.type == "Swizzle")
        return ofSwizzle(node);
    if (node.type == "CustomInterpolator")
        return converted(m_globals.interpolator(node.data["customBlockNodeName"].toString(), node.source), type,
                         node.source);
    if (nodeRules().knows(node.type))
        return byRules(node, QString::number(output.id), &output);
    if (node.type == "SamplerState" || node.type == "Gradient" || node.type.endsWith("Asset"))
        return m_globals.defaultOf(type, node.data, node.source.node, node.source);
    if (node.type == "SubGraph" || holdsHlsl(m_globals, node))
        return ofCall(node, output);
    node.source.fail(tr("Limn has no version of the type %1").arg(node.data["m_Type"].toString()));
}

Value FunctionWriter::inputOf(const GraphNode& node, const Slot& input, const Type& dynamic, bool keepsScalar) {
    const Type own = typeNamed(input.type);
    const Type& type = own.isError() ? dynamic : own;
    if (input.wire) {
        Value value = valueAt(*input.wire);
        if (keepsScalar && value.type == types::real && !type.isMatrix())
            return value;
        // A matrix multiplies a vector of its own size.
        const bool isFactor = input.type == "DynamicValue" && type.isMatrix() && !value.type.isMatrix();
        return converted(value, isFactor ? types::vector(type.rows) : type, node.source);
    }
    if (nodeRules().knows(input.type + "Slot")) {
        const GraphNode ofMesh{.type = input.type + "Slot", .data = input.data, .source = node.source};
        const Facts facts = factsFor(ofMesh, {});
        for (const QStringList& row : nodeRules().matching(ofMesh.type, &facts))
            return {filled(row[1], ofMesh), type};
    }
    const glm::dvec4 numbers = numbersIn(input.data["m_Value"]);
    if (input.type.startsWith("Color") && input.data["m_ColorMode"].toInt() == 0)
        return {literal(type, decodedColor(numbers)), type};
    if (input.type == "DynamicValue" && type.isMatrix())
        return {literal(types::vector(type.rows), numbers), types::vector(type.rows)};
    const Value value = m_globals.defaultOf(type.isError() ? types::real : type, input.data, input.name, node.source);
    return keepsScalar && type.isVector() && !value.text.contains(',') ? Value{numberText(numbers.x), types::real}
                                                                       : value;
}

/// The narrowest that is wired to a dynamic input and is no scalar. A matrix goes before any vector.
Type FunctionWriter::dynamicTypeOf(const GraphNode& node) {
    Type found = types::real;
    for (const Slot& slot : node.ports) {
        if (slot.isOutput || !slot.type.startsWith("Dynamic"))
            continue;
        const Type type = slot.wire                      ? valueAt(*slot.wire).type
                          : slot.type == "DynamicMatrix" ? Type{Type::Kind::Float, 4, 4}
                                                         : types::real;
        if (type.rows > 1 &&
            (found.rows == 1 || (type.isMatrix() == found.isMatrix() ? type.rows < found.rows : type.isMatrix())))
            found = type;
    }
    return found;
}

Facts FunctionWriter::factsFor(const GraphNode& node, const Type& dynamic) {
    Facts facts = factsOf(node.data);
    facts << "T=" + dynamic.name();
    for (const auto& [fact, holds] : {std::pair("vertex", m_context == "v"),
                                      {"old", m_graph.isOld},
                                      {"moves", m_globals.movesVertices},
                                      {"screen", m_globals.drawsScreen}})
        if (holds)
            facts << fact;
    Value texture;
    Value sampler;
    for (const Slot& slot : node.ports) {
        const Type type = typeNamed(slot.type);
        if (!slot.isOutput && (type == textureType || type == samplerType))
            (type == textureType ? texture : sampler) = inputOf(node, slot, {});
        if (!slot.isOutput && slot.type == "DynamicValue" && !(slot.wire && valueAt(*slot.wire).type.isMatrix()))
            facts << "vectorFactor";
    }
    if (texture.type == textureType) {
        m_globals.noteRead(texture, sampler, facts.contains("TextureType=1"), node.source);
        facts << (texture.text == sceneColorTexture ? "picture" : m_globals.tiles(texture) ? "tiles" : "plain");
    }
    return facts;
}

QString FunctionWriter::filled(const QString& form, const GraphNode& node, const Type& dynamic) {
    static const QRegularExpression mark(R"(([$%@][?!]?)([A-Za-z0-9]+)|\{(sRGB )?([\w.]+)\}|\b([Tf])\b)");
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : mark.globalMatch(form)) {
        text += form.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        QString part;
        if (match.captured(1) == "@") {
            part = byRules(node, match.captured(2), node.slot(match.captured(2), true)).text;
        } else if (match.capturedLength(1) > 1 && !node.slot(match.captured(2), false)) {
            part = match.captured(1) == "$?" ? "1.0" : "0.0";
        } else if (match.hasCaptured(1)) {
            part = inputOf(node, inputCalled(node, match.captured(2)), dynamic, match.captured(1) == "%").text;
        } else if (match.hasCaptured(4)) {
            const QJsonValue field = fieldOf(node.data, match.captured(4));
            const Type type = types::vector(std::clamp(int(field.toObject().size()), 1, 4));
            part = literal(type, match.hasCaptured(3) ? decodedColor(numbersIn(field)) : numbersIn(field));
        } else {
            part = match.captured(5) == "T" ? dynamic.name() : m_context;
        }
        text += part.startsWith('-') && text.endsWith('-') ? '(' + part + ')' : part;
    }
    return text + form.mid(done);
}

Value FunctionWriter::declare(const GraphNode& node, const QString& words, const QString& type, const QString& code,
                              const Type& as) {
    constexpr double rowHeight = 110; // of each further statement of one node
    const auto earlier = std::ranges::count(m_statements, &node, &Statement::node);
    const QString name = m_globals.takeName(words);
    m_statements.push_back(
        {type + ' ' + name + " = " + code + ';', node.place + QPointF(0, rowHeight * double(earlier)), &node});
    return {name, as};
}

/// `output` is null for a value that only other rows use.
Value FunctionWriter::byRules(const GraphNode& node, const QString& key, const Slot* output) {
    const std::pair known(&node, output ? QString::number(output->id) : key);
    if (const auto found = m_values.find(known); found != m_values.end())
        return found->second;
    const Type dynamic = dynamicTypeOf(node);
    const Facts facts = factsFor(node, dynamic);
    for (const QStringList& row : nodeRules().matching(node.type, &facts)) {
        if (row[0] == "warning")
            m_globals.draft.warn(node.source, row[1]);
        const QStringList names = row[0].split(' ');
        const auto named = std::ranges::find_if(names, [&](const QString& each) {
            const QString name = each.section(':', 0, 0);
            return output ? name == "*" || node.slot(name, true) == output : name == key;
        });
        if (named == names.end())
            continue;
        const Type type = typeOfRow(named->section(':', 1), output, dynamic);
        return m_values[known] =
                   declare(node, wordsFor(node, output), type.name(), filled(row[1], node, dynamic), type);
    }
    node.source.fail(tr("Limn has no version of the output '%1' with these settings").arg(output ? output->name : key));
}

Value FunctionWriter::ofProperty(const GraphNode& node) {
    const Property& property = m_graph.propertyOf(node);
    const Value value = m_arguments ? m_arguments->value(property.guid).value : m_globals.parameterFor(property);
    return value.isStatic() ? value
                            : declare(node, property.label + " value", value.type.name(), value.text, value.type);
}

/// A keyword chooses as the shader runs, and a dropdown where its sub-graph is called.
Value FunctionWriter::ofChoice(const GraphNode& node) {
    const Property& property = m_graph.propertyOf(node);
    QStringList slotIds{"1", "2"}; // on and off
    if (const QJsonArray entries = property.data["m_Entries"].toArray(); property.data["m_KeywordType"] != 0) {
        slotIds.clear();
        for (const QJsonValue entry : entries)
            slotIds << QString::number(entry["id"].toInt());
    }
    if (node.type == "Dropdown") {
        const int chosen =
            m_arguments ? m_arguments->value(property.guid).value.text.toInt() : property.data["m_Value"].toInt();
        return inputOf(node, inputCalled(node, slotIds.value(chosen)), {});
    }
    const Value keyword = m_globals.parameterFor(property);
    const Type type = dynamicTypeOf(node);
    QString code;
    for (qsizetype index = 0; index + 1 < slotIds.size(); ++index)
        code += keyword.text + (keyword.type == types::boolean ? "" : " == " + QString::number(index)) + " ? $" +
                slotIds[index] + " : ";
    return declare(node, property.label + " choice", type.name(),
                   filled(code + '$' + slotIds.value(slotIds.size() - 1, "1"), node, type), type);
}

Value FunctionWriter::ofSwizzle(const GraphNode& node) {
    const Value input = inputOf(node, inputCalled(node, "0"), {});
    QString mask = node.data["_maskInput"].toString();
    if (node.data["m_SGVersion"].toInt() == 0) { // it has a field for each channel, and keeps its input's width
        mask.clear();
        for (const char* channel : {"m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"})
            mask += QString("xyzw").mid(std::min(node.data[channel].toInt(), input.type.rows - 1), 1);
        mask.truncate(input.type.rows);
    }
    for (QChar& letter : mask) {
        const qsizetype place = QString("xyzwrgba").indexOf(letter.toLower()) % 4;
        if (place < 0 || place >= input.type.rows || mask.size() > 4)
            node.source.fail(tr("the mask does not suit a %1").arg(input.type.name()));
        letter = QString("xyzw")[place];
    }
    const Type type = types::vector(std::max(int(mask.size()), 1));
    return declare(node, "swizzle", type.name(),
                   input.type.isVector() ? input.text + '.' + mask : converted(input, type, node.source).text, type);
}

Lines FunctionWriter::finish(const QString& signature, const QStringList& ending) {
    for (const StickyNote& note : m_graph.notes) {
        const auto nearest = std::ranges::min_element(
            m_statements, {}, [&](const Statement& each) { return QLineF(each.place, note.place).length(); });
        if (nearest != m_statements.end() && (m_context == "f" || m_arguments))
            nearest->note += ' ' + asComment(note.text);
    }
    Lines lines{{'\n' + signature + " { // " + placeHint(m_graph.output.place), m_graph.output.source}};
    for (const auto& [code, place, node, note] : m_statements)
        lines.push_back(
            {("    " + code + " // " + (placeHint(place) + ' ' + hint("frame", node->group) + note).simplified()),
             node->source});
    for (const QString& statement : ending)
        lines.push_back({"    " + statement, m_graph.output.source});
    lines.push_back({"}"});
    return lines;
}

} // namespace limn::convert::graph
