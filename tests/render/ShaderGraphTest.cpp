#include "tests/support/ShaderGraph.h"
#include "core/nodes/GraphReader.h"
#include "tests/render/Converted.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

namespace {

const QString baseColor = "SurfaceDescription.BaseColor";
const QByteArray firstGuid(32, 'a');
const QByteArray secondGuid(32, 'b');

QByteArray referenceTo(const QByteArray& guid) {
    return "{\\'asset\\': {\\'guid\\': \\'" + guid + "\\'}}";
}

} // namespace

/// Converted graphs draw what Unity describes.
class ShaderGraphTest : public QObject {
    Q_OBJECT

    LitStudio m_studio;

    QString writeAsset(const QString& name, const QByteArray& bytes, const QByteArray& guid,
                       const QByteArray& meta = {}) const {
        m_studio.folder.write("Assets/" + name + ".meta", "guid: " + guid + '\n' + meta);
        return m_studio.folder.write("Assets/" + name, bytes);
    }

    QString converted(const QString& source) const { return convertedInto(m_studio.folder, source); }

    Picture drawn(const QByteArray& graph, const QJsonObject& values = {}) {
        m_studio.start("sheet", converted(m_studio.folder.write("Assets/a.shadergraph", graph)));
        return m_studio.with({}, values);
    }

private slots:
    /// One graph holds all the cases, and shows the number of the last that fails.
    void nodesGiveTheirValues() {
        QFile table(LIMN_SOURCE_DIR "/tests/render/ShaderGraphNodes.txt");
        QVERIFY(table.open(QIODevice::ReadOnly));
        const QStringList cases = QString(table.readAll()).split('\n').filter(QRegularExpression("^\\w"));
        ShaderGraph graph;
        ShaderGraph::Port failed = graph.constant("0,0,1");
        for (int index = 0; index < cases.size(); ++index) {
            const QStringList cells = cases[index].split(QRegularExpression(R"(\s*\|\s*)"));
            const ShaderGraph::Port node = graph.add(cells[0], cells[2], cells[1].toUtf8());
            const ShaderGraph::Port error = graph.add("Distance", "A:4 B:4=" + cells[3] + " Out:1", {}, {node});
            const ShaderGraph::Port holds = graph.add("Comparison", "A:1 B:1=" + cells.value(4, "0.002") + " Out:B",
                                                      "'m_ComparisonType': 2", {error});
            const int across = index % 20;
            const int up = index / 20;
            failed = graph.add("Branch",
                               QString("Predicate:B True:D False:D=%1,%2,0 Out:D").arg(across / 20.0).arg(up / 20.0),
                               {}, {holds, failed});
        }
        graph.output(baseColor, "3", failed);
        m_studio.start("sheet", converted(m_studio.folder.write("Assets/a.shadergraph", graph.text())));
        m_studio.subject().position.x = 0.5;
        m_studio.shineFrom(90);
        m_studio.still = {.size = {160, 120}, .samples = 1, .seconds = 2};
        const glm::vec3 shown = m_studio.render().at(middle);
        QVERIFY2(isNear(shown, blue), qPrintable(cases.value(qRound(20 * shown.x) + 20 * qRound(20 * shown.y))));
    }

    void bothFormatsKeepPropertiesAndHoles() {
        for (const bool isOld : {false, true}) {
            ShaderGraph graph;
            const auto tint = graph.addProperty(
                "ColorShaderProperty", "4",
                "'m_Name': 'Tint', 'm_OverrideReferenceName': '_Tint', 'm_Value': {'r': 0.5, 'g': 1, 'b': 0, 'a': 1}");
            const auto cut = graph.addProperty("Vector1ShaderProperty", "1",
                                               "'m_Name': 'Cut (u)', 'm_DefaultReferenceName': 'Vector1_A01F3A73', "
                                               "'m_Value': 0.25, 'm_FloatType': 1, 'm_RangeValues': {'x': 0, 'y': 2}");
            const QString stage = isOld ? "" : "SurfaceDescription.";
            graph.output(isOld ? "Color" : baseColor, "3", tint);
            graph.output(stage + "Alpha", "1", graph.add("UV", "Out:4", "'m_OutputChannel': 0"));
            graph.output(stage + "AlphaClipThreshold", "1", cut);
            const QByteArray text = isOld ? graph.oldText() : graph.text("Unlit", "'m_AlphaClip': true");
            COMPARE_WITHIN(drawn(text).sum().g, 60 * 80, 1);
            const Picture picture = drawn(text, {{"cutU", 0.5}});
            COMPARE_WITHIN(picture.sum().g, 40 * 80, 1);
            COMPARE_COLOR(picture.at(pixelOf(0.5, 0)), {0.214, 1, 0});
            const Parameter& slider = m_studio.stage.materials[0].look.effect->parameters[1];
            QVERIFY(slider.label == "Cut [u]" && slider.range.value_or(Parameter::Range()).high == 2);
        }
    }

    void verticesMoveInUnitysMirroredSpace() {
        ShaderGraph graph;
        const auto position = graph.add("Position", "Out:3", "'m_Space': 0");
        graph.output("VertexDescription.Position", "3", graph.add("Add", "A:D B:D=0.5,0,0 Out:D", {}, {position}));
        graph.output("VertexDescription.Height#1", "1", graph.constant("0.5"));
        graph.output(baseColor, "3", graph.add("CustomInterpolator", "Out:1", "'customBlockNodeName': 'Height'"));
        const Picture picture = drawn(graph.text());
        COMPARE_COLOR(picture.at(pixelOf(-1.9F, 0)), glm::vec3(0.5));
        COMPARE_COLOR(picture.at(pixelOf(0.1F, 0)), black);
    }

    void aMatrixMultipliesByRows() {
        ShaderGraph graph;
        const auto matrix =
            graph.add("Matrix2", "Out:Matrix2", "'m_Row0': {'x': 0, 'y': 1}, 'm_Row1': {'x': 0.5, 'y': 0}");
        graph.output(baseColor, "3",
                     graph.add("Multiply", "A:DynamicValue B:DynamicValue=1,0.25,7 Out:DynamicValue", {}, {matrix}));
        COMPARE_COLOR(drawn(graph.text()).at(middle), {0.25, 0.5, 0});
    }

    void aLitGraphIsLitAsStandardIs() {
        ShaderGraph graph;
        graph.output(baseColor, "3", graph.constant("1,1,0"));
        graph.output("SurfaceDescription.Metallic", "1", graph.constant("1"));
        graph.output("SurfaceDescription.Smoothness", "1", graph.constant("0.6"));
        graph.output("SurfaceDescription.NormalTS", "3", graph.constant("0,0,1"));
        m_studio.start("sphere", "standard");
        m_studio.shineFrom(30);
        const Picture wanted = m_studio.with("'color': '#ffff00', 'metallic': 1, 'roughness': 0.4");
        m_studio.subject().material = {.effect =
                                           converted(m_studio.folder.write("Assets/a.shadergraph", graph.text("Lit")))};
        QCOMPARE(m_studio.render().differences(wanted), 0);
    }

    void aSubGraphTakesATextureAndAMaterialGivesValues() {
        writeAsset("two colors.png", png({Qt::red, Qt::blue}), firstGuid,
                   "TextureImporter:\n  filterMode: 0\n  enableMipMap: 0\n");
        ShaderGraph inner;
        const auto map = inner.addProperty("Texture2DShaderProperty", "T", "'m_Name': 'Map'");
        const auto gain = inner.addProperty("Vector1ShaderProperty", "1", "'m_Name': 'Gain'");
        inner.output("Texel", "4", inner.add("SampleTexture2D", "1#Texture:T 2#UV:UV 0#RGBA:4", {}, {map}));
        inner.output("Twice", "1", inner.add("Add", "A:D B:D Out:D", {}, {gain, gain}));
        writeAsset("inner.shadersubgraph", inner.text({}), secondGuid);

        ShaderGraph graph;
        const auto call = graph.add(
            "SubGraph", "7#a:T 8#b:1 >0#Texel:4 1#Twice:1",
            "'m_SerializedSubGraph': '" + referenceTo(secondGuid) +
                "', 'm_PropertyGuids': ['p0', 'p1'], 'm_PropertyIds': [7, 8]",
            {graph.addProperty("Texture2DShaderProperty", "T", "'m_OverrideReferenceName': '_Map'"),
             graph.addProperty("Vector1ShaderProperty", "1", "'m_OverrideReferenceName': '_Gain', 'm_Value': 0.5")});
        graph.output(baseColor, "3", graph.add("Multiply", "A:D B:D Out:D", {}, {{call.node, 0}, call}));
        const QByteArray graphGuid(32, 'c');
        writeAsset("outer.shadergraph", graph.text(), graphGuid);
        const QString material =
            m_studio.folder.write("Assets/a.mat", "Material:\n  m_Shader: {fileID: 1, guid: " + graphGuid +
                                                      ", type: 3}\n    - _Gain: 0.25\n"
                                                      "    - _Map:\n        m_Texture: {fileID: 2800000, guid: " +
                                                      firstGuid + ", type: 3}\n");
        m_studio.start("sheet", converted(material));
        QVERIFY(QDir(m_studio.folder.path("Assets")).removeRecursively());
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(-0.1F, 0)), 0.5F * red);
        COMPARE_COLOR(picture.at(pixelOf(0.1F, 0)), 0.5F * blue);
    }

    void aMaterialCanClearTheGraphsTexture() {
        writeAsset("green.png", png({Qt::green}), secondGuid);
        ShaderGraph graph;
        const auto map =
            graph.addProperty("Texture2DShaderProperty", "T",
                              "'m_OverrideReferenceName': '_Map', 'm_Value': {'m_Guid': '" + secondGuid + "'}");
        const QByteArray read = "'m_SGVersion': 1, 'm_SourceType': 1, 'm_FunctionName': 'Read', 'm_FunctionBody': "
                                "'Out = SAMPLE_TEXTURE2D(A, A.samplerstate, 0.5).rgb;'";
        graph.output(baseColor, "3", graph.add("CustomFunction", "A:T Out:3", read, {map}));
        writeAsset("outer.shadergraph", graph.text(), firstGuid);
        const auto colorWith = [&](const QByteArray& properties) {
            const QByteArray text =
                "Material:\n  m_Shader: {fileID: 1, guid: " + firstGuid + ", type: 3}\n" + properties;
            m_studio.start("sheet", converted(m_studio.folder.write(QString("Assets/%1.mat").arg(text.size()), text)));
            return m_studio.render().at(middle);
        };
        COMPARE_COLOR(colorWith({}), green);
        COMPARE_COLOR(colorWith("    - _Map:\n        m_Texture: {fileID: 0}\n"), white);
    }

    void hlslRunsFromAStringAFileOrAScript() {
        writeAsset("green.png", png({Qt::green}), secondGuid);
        writeAsset("read.hlsl",
                   "void Read_half(UnityTexture2D map, half2x2 m, out half3 texel, out half cell) {\n"
                   "#ifndef SHADERGRAPH_PREVIEW\n texel = SAMPLE_TEXTURE2D(map, map.samplerstate, 0.5).rgb * "
                   "map.texelSize.z; cell = m[0][1];\n#endif\n}",
                   firstGuid);
        m_studio.folder.write(
            "Assets/HalveNode.cs",
            "class HalveNode : CodeFunctionNode { static string F() { return @\"{ Out = In / 2; }\"; } }");
        ShaderGraph graph;
        const auto map = graph.add("Texture2DAsset", "Out:T", "'m_Texture': {'m_Guid': '" + secondGuid + "'}");
        const auto matrix =
            graph.add("Matrix2", "Out:Matrix2", "'m_Row0': {'x': 0, 'y': 0.5}, 'm_Row1': {'x': 0, 'y': 0}");
        const auto cell = graph.add(
            "CustomFunction", "map:T m:Matrix2 >texel:3 cell:1",
            "'m_SGVersion': 1, 'm_SourceType': 0, 'm_FunctionName': 'Read', 'm_FunctionSource': '" + firstGuid + "'",
            {map, matrix});
        const auto sum = graph.add(
            "CustomFunction", "A:3 B:1 Out:3",
            "'m_SourceType': 1, 'm_FunctionName': 'Sum', 'm_FunctionBody': 'Out = A + float3(B, 0, _Time.y + 1);'",
            {{cell.node, 2}, cell});
        graph.output(baseColor, "3", graph.add("Halve", "In:3 Out:3", {}, {sum}));
        COMPARE_COLOR(drawn(graph.text()).at(middle), {0.25, 0.5, 0.5});
    }

    void aFullScreenGraphIsAnEffect() {
        ShaderGraph graph;
        const auto picture = graph.add("UniversalSampleBuffer", "UV:ScreenPosition 2#Output:4", "'m_BufferType': 2");
        graph.output(baseColor, "3", graph.add("OneMinus", "In:D Out:D", {}, {picture}));
        m_studio.reset();
        m_studio.add("Box", "cube");
        m_studio.addEffect(converted(m_studio.folder.write("Assets/a.shadergraph", graph.text("Fullscreen"))));
        COMPARE_COLOR(m_studio.render().at(middle), {0, 1, 1});
    }

    void nodesKeepTheirPlacesGroupsAndNotes() {
        ShaderGraph graph;
        graph.root = json("{'m_GroupDatas': [{'m_ObjectId': 'g', 'm_Title': 'Wave (slow)'}], "
                          "'m_StickyNoteDatas': [{'m_Title': 'Why', 'm_Content': 'a\\n*/ @node(1, 2) \\\\', "
                          "'m_Position': {'x': -400, 'y': 0}}]}")
                         .toObject();
        graph.output(baseColor, "3",
                     graph.add("Sine", "In:D=1 Out:D",
                               "'m_Group': {'m_Id': 'g'}, 'm_DrawState': {'m_Position': {'x': -400, 'y': 30}}"));
        const QString path = converted(m_studio.folder.write("Assets/a.shadergraph", graph.text()));
        const nodes::NodeFile file(path, path, readShaderText);
        const nodes::NodeGraph shown = nodes::graphOf(file, file.mainFunction());
        const auto sine = std::ranges::find(shown.nodes, "sin", &nodes::GraphNode::name);
        QVERIFY(sine != shown.nodes.end() && sine->place == QPointF(-400, 30));
        QCOMPARE(sine->frame, "Wave [slow]");
        QCOMPARE(sine->note, "Why: a */ at node(1, 2) /");
    }
};

LIMN_TEST(ShaderGraphTest)
#include "ShaderGraphTest.moc"
