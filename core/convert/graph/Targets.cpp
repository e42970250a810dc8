#include "core/convert/graph/Targets.h"

#include "core/convert/graph/FunctionWriter.h"

#include <QRegularExpression>

namespace limn::convert::graph {
namespace {

/// The rules know each output by one name, whichever target or master node has it.
QString nameInRules(const Slot& slot) {
    const Facts facts = factsOf(slot.data) << "Slot=" + slot.type;
    const QString name =
        QString(slot.name).remove(' ').remove("SurfaceDescription.").replace("VertexDescription.", "Vertex");
    const auto rows = nodeRules().matching("block." + name, &facts);
    return rows.empty() ? name : rows[0][0];
}

QStringList inputsNamedIn(const QString& form) {
    static const QRegularExpression input(R"(\$([A-Za-z0-9]+))");
    QStringList names;
    for (const QRegularExpressionMatch& match : input.globalMatch(form))
        names << match.captured(1);
    return names;
}

class Converter {
public:
    Converter(Draft& draft, const QString& path, const unity::GraphMaterial* material)
        : m_draft(draft), m_globals(draft, path, material), m_graph(m_globals.graphAt(path)), m_output(m_graph.output) {
        if (material && m_output.data["m_AllowMaterialOverride"].toBool())
            overrideSettings(*material);
    }

    void run() {
        readOutput();
        for (const Property& property : m_graph.properties)
            if (const Type type = typeNamed(property.type);
                property.type == "Keyword" || type == textureType || (type.isPlain() && !type.isMatrix()))
                m_globals.parameterFor(property);
        FunctionWriter vertices(m_globals, m_callees, m_graph, "v");
        FunctionWriter fragments(m_globals, m_callees, m_graph, "f");
        QStringList moves = interpolate(vertices);
        moves += statementsOf("vertex", vertices);
        const QStringList paints = statementsOf(m_globals.drawsScreen ? "screen" : "surface", fragments);
        const Lines paint = fragments.finish(
            m_globals.drawsScreen ? "vec4 paint(Fragment f)" : "void paint(Fragment f, inout Surface s)", paints);
        Lines move = vertices.finish("void move(inout Vertex v)", moves);

        m_draft.head = m_globals.parameterLines();
        const auto assemble = [&](const QString& pragma, bool withMove) {
            m_draft.body = m_globals.functions;
            m_draft.body.insert(m_draft.body.end(), move.begin(), withMove ? move.end() : move.begin());
            m_draft.body.push_back({'\n' + pragma + paint[0].text, m_output.source});
            m_draft.body.insert(m_draft.body.end(), paint.begin() + 1, paint.end());
        };
        assemble({}, true);
        const QSet<QString> reached = m_draft.reachedNames();
        if (reached.contains("tangent") && !m_globals.drawsScreen)
            m_draft.head.push_back({tangentSwitch(m_globals.takeName("make tangents")).text()});
        if (reached.contains("objectRowX"))
            move.insert(move.begin() + 1, {"    sendObjectMatrix(v);"});
        const bool hasMove = !m_globals.drawsScreen && move.size() > 2;
        QString pragma = m_globals.drawsScreen ? "#pragma pass paint draw(screen)" : "#pragma surface paint";
        for (const QStringList& row : nodeRules().matching("key", &m_facts))
            pragma += ' ' + row[0];
        assemble(pragma + (hasMove ? " vertex(move)" : ""), hasMove);
    }

private:
    void overrideSettings(const unity::GraphMaterial& material) {
        for (const auto& [stored, field] : {std::pair("_Surface", "m_SurfaceType"),
                                            {"_Blend", "m_AlphaMode"},
                                            {"_Cull", "m_RenderFace"},
                                            {"_ZWriteControl", "m_ZWriteControl"},
                                            {"_ZTest", "m_ZTestMode"}})
            if (const auto value = material.numbers(stored, 1))
                m_output.data[field] = value->x;
        if (const auto clips = material.numbers("_AlphaClip", 1))
            m_output.data["m_AlphaClip"] = clips->x != 0;
    }

    void readOutput() {
        m_facts = factsOf(m_output.data) << m_output.type;
        for (Slot& slot : m_output.ports) {
            if (slot.name.contains('#')) // a custom interpolator, with its width
                continue;
            slot.name = nameInRules(slot);
            m_facts << slot.name + '=' + typeNamed(slot.type).name();
            if (slot.wire)
                m_facts << slot.name + ".wired";
            if (slot.wire || numbersIn(slot.data.value("m_Value")) != glm::dvec4(0))
                m_facts << slot.name + ".set";
        }
        // A fact may follow from an earlier one.
        for (qsizetype known = 0; std::exchange(known, m_facts.size()) != m_facts.size();)
            for (const QStringList& row :
                 nodeRules().matching(m_facts.contains("target") ? "fact" : "target", &m_facts))
                m_facts << row[0] << "target";
        if (!m_facts.contains("target"))
            m_output.source.fail(tr("Limn has no version of the target '%1'").arg(m_output.type));
        m_globals.drawsScreen = m_facts.contains("fullscreen");
        m_globals.movesVertices = m_facts.contains("VertexPosition.wired");
        for (const QStringList& row : nodeRules().matching("warning", &m_facts))
            m_draft.warn(m_output.source, row[0]);

        QStringList known;
        for (const char* stage : {"vertex", "surface", "screen"})
            for (const QStringList& row : nodeRules().matching(stage, nullptr))
                known += inputsNamedIn(row[0]);
        for (const Slot& slot : m_output.ports)
            if (slot.wire && !slot.name.contains('#') && !known.contains(slot.name))
                m_draft.warn(m_output.source, tr("the output '%1' is left out").arg(slot.name));
    }

    QStringList interpolate(FunctionWriter& vertices) {
        QStringList statements;
        for (const Slot& slot : m_output.ports) {
            if (!slot.name.contains('#'))
                continue;
            const QString name = slot.name.section('.', 1).section('#', 0, 0);
            const Value varying = m_globals.interpolators[name] = {m_globals.takeName(name), typeNamed(slot.type)};
            m_globals.functions.push_back(
                {"varying " + varying.type.name() + ' ' + varying.text + ';', m_output.source});
            GraphNode block = m_output;
            block.ports = {slot};
            block.ports[0].name = "In";
            statements << varying.text + vertices.filled(" = $In;", block);
        }
        return statements;
    }

    /// A row that names an output that the graph lacks is passed over.
    QStringList statementsOf(const QString& stage, FunctionWriter& writer) const {
        QStringList statements;
        for (const QStringList& row : nodeRules().matching(stage, &m_facts))
            if (std::ranges::all_of(inputsNamedIn(row[0]),
                                    [&](const QString& name) { return m_output.slot(name, false) != nullptr; }))
                statements << writer.filled(row[0], m_output);
        return statements;
    }

    Draft& m_draft;
    Globals m_globals;
    Callees m_callees;
    const Graph& m_graph;
    GraphNode m_output;
    Facts m_facts;
};

} // namespace

void convertGraph(Draft& draft, const QString& path, const unity::GraphMaterial* material) {
    draft.offer({"common.glsl", "shader-graph.glsl", "shader-graph-hlsl.glsl"},
                {"limn/math.glsl", "limn/color.glsl", "limn/uv.glsl", "limn/space.glsl", "limn/normals.glsl"});
    Converter(draft, path, material).run();
}

} // namespace limn::convert::graph
