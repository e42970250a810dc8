#include "core/base/Limits.h"
#include "core/convert/Convert.h"
#include "core/editing/CarriedFiles.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/ShaderGraph.h"
#include "tests/support/Suite.h"

#include <QtTest>

#include <random>

using namespace limn;
using namespace limn::test;

namespace {

const QString baseColor = "SurfaceDescription.BaseColor";
const QByteArray spatial = "shader_type spatial;\n";

} // namespace

/// What cannot be converted is named, and nothing is written for it.
class ConvertFaultsTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    Diagnostics saidOf(const QString& name, const QByteArray& text) const {
        const QString output = m_folder.path("out.glsl");
        QFile::remove(output);
        Diagnostics problems;
        const bool isConverted = convertFile(m_folder.write(name, text), output, problems);
        [&] {
            QVERIFY(isConverted != problems.hasErrors() && isConverted == QFile::exists(output) &&
                    m_folder.read(name) == text);
        }();
        return problems;
    }

private slots:
    void godotsFaultsNameTheirLines() {
        VERIFY_SAYS(saidOf("a.gdshader", "\nshader_type canvas_item;"),
                    "a.gdshader:2: error: only a 'spatial' shader can be converted, and this is 'canvas_item'");
        m_folder.write("b.gdshaderinc", "\n\nfloat f() { return missing; }\n");
        VERIFY_SAYS(saidOf("a.gdshader", spatial + "#include \"b.gdshaderinc\"\n"),
                    "b.gdshaderinc:3: error: there is no variable 'missing'");
        VERIFY_SAYS(saidOf("a.gdshader", spatial + "void fragment() {\n"),
                    "a.gdshader:2: error: this '{' is never closed");
        VERIFY_SAYS(saidOf("a.gdshader", spatial + "void fragment() {\nDEPTH = 0.0; }"),
                    "a.gdshader:3: warning: 'DEPTH' is left out");
        VERIFY_SAYS(saidOf("a.gdshader", spatial + "render_mode wireframe;"),
                    "a.gdshader:2: warning: the render mode 'wireframe'");
        VERIFY_SAYS(saidOf("a.gdshader", spatial + "uniform vec2 many[3];"),
                    "a.gdshader:2: warning: no parameter can have the type of 'many'");
        VERIFY_SAYS(saidOf("a.tres", "[gd_resource type=\"Curve\"]\n"), "a.tres:1: error: only a ShaderMaterial");
    }

    void anUnknownNodeMattersOnlyIfItIsUsed() {
        ShaderGraph graph;
        const auto unknown = graph.add("Mystery", "Out:3", "'m_Name': 'Magic'");
        VERIFY_SILENT(saidOf("a.shadergraph", graph.text()));
        graph.output(baseColor, "3", unknown);
        VERIFY_SAYS(saidOf("a.shadergraph", graph.text()),
                    "error: in the node 'Magic', Limn has no version of the type");
    }

    void circlesAndOversizedGraphsAreRefused() {
        ShaderGraph circle;
        circle.output(baseColor, "3", circle.add("Sine", "In:D Out:D", {}, {{1, 1}}));
        VERIFY_SAYS(saidOf("a.shadergraph", circle.text()), "the wires run in a circle");

        const QByteArray guid(32, 'a');
        ShaderGraph itself;
        itself.output(baseColor, "3",
                      itself.add("SubGraph", "Out:3", "'m_SerializedSubGraph': {'guid': '" + guid + "'}"));
        m_folder.write("b.shadersubgraph", itself.text({}));
        m_folder.write("b.shadersubgraph.meta", "guid: " + guid);
        VERIFY_SAYS(saidOf("a.shadergraph", itself.text()), "the sub-graph b.shadersubgraph uses itself");

        ShaderGraph chain;
        ShaderGraph::Port last = chain.constant("1");
        for (int link = 0; link < limits::graphDepth; ++link)
            last = chain.add("Sine", "In:D Out:D", {}, {last});
        chain.output(baseColor, "3", last);
        VERIFY_SAYS(saidOf("a.shadergraph", chain.text()), "pass the limit");
    }

    void damagedFilesGetAnErrorOrAValidResult() {
        ShaderGraph graph;
        graph.output(baseColor, "3", graph.add("Lerp", "A:D=1,2 B:D T:D Out:D"));
        const std::pair<QString, QByteArray> files[] = {
            {"a.shadergraph", graph.text()},
            {"a.shadergraph", graph.oldText()},
            {"a.gdshader", spatial +
                               "uniform vec3 c : source_color = vec3(1.0);\nvarying vec2 p;\nconst int n[1] = {1};\n"
                               "void vertex() { p = UV; }\nvoid fragment() { ALBEDO = c * p.x; }\n"}};
        std::mt19937 random(31);
        int refused = 0;
        for (const auto& [name, whole] : files)
            for (int round = 0; round < 25; ++round) {
                const qsizetype at = qsizetype(random() % whole.size());
                refused +=
                    int(saidOf(name, QByteArray(whole).remove(at, round % 2 == 0 ? whole.size() : round)).hasErrors());
            }
        QVERIFY(refused > 40);
    }

    void aDefaultImageTravelsWithItsEffect() {
        const QString image = m_folder.write("maps/a.png", png({Qt::red}));
        const QString effect =
            m_folder.write("a.glsl", "#pragma effect 1\nuniform sampler2D map; // @image(Maps\\a.png)\n"
                                     "#pragma surface paint\nvoid paint(Fragment f, inout Surface s) {}\n");
        Assets assets;
        Diagnostics problems;
        QCOMPARE(filesToCarry(effect, FileKind::Effect, assets, problems), QStringList({effect, image}));
    }
};

LIMN_TEST(ConvertFaultsTest)
#include "ConvertFaultsTest.moc"
