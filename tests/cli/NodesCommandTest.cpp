#include "tests/cli/Run.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace limn;
using namespace limn::test;

class NodesCommandTest : public QObject {
    Q_OBJECT

    Folder m_folder;

private slots:
    void aConvertedShaderHasNodes() {
        m_folder.write("a.gdshader", "shader_type spatial;\nvoid fragment() { ALBEDO = vec3(sin(TIME)); }");
        VERIFY_STATUS(Run(m_folder, "convert a.gdshader -o a.txt"), 2);
        VERIFY_STATUS(Run(m_folder, "convert missing.gdshader -o a.glsl"), 1);
        VERIFY_STATUS(Run(m_folder, "convert a.gdshader -o a.glsl"), 0);
        QVERIFY(Run(m_folder, "nodes a.glsl").out.contains("call sin"));
        VERIFY_STATUS(Run(m_folder, "check a.gdshader"), 0);
    }

    void printsEachFunctionsGraph() {
        m_folder.write("rough.glsl", "#pragma effect 1\nuniform float rough = 0.5;\n#pragma surface paint\n"
                                     "void paint(Fragment f, inout Surface s) { s.roughness = rough; }\n");
        const Run run(m_folder, "nodes rough.glsl --json");
        VERIFY_STATUS(run, 0);
        const QJsonValue graph = QJsonDocument::fromJson(run.out)["functions"][0];
        QCOMPARE(graph["name"].toString(), "paint");
        QMap<int, QString> names;
        for (const QJsonValue node : graph["nodes"].toArray())
            names[node["id"].toInt()] = node["kind"].toString() + ' ' + node["name"].toString();
        QCOMPARE(graph["links"].toArray().size(), 1);
        const QJsonValue link = graph["links"][0];
        QCOMPARE(names[link["from"].toInt()], "parameter rough");
        QCOMPARE(names[link["to"].toInt()], "output Surface");
        QCOMPARE(link["port"].toString(), "roughness");
        VERIFY_CONTAINS(Run(m_folder, "nodes rough.glsl").out, "output Surface (roughness: #");
    }

    void anErrorNamesItsLine() {
        m_folder.write("bad.glsl", "#pragma effect 1\n#pragma pass p\nvec4 p(Fragment f) { return nothing; }\n");
        const Run run(m_folder, "nodes bad.glsl --json");
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "bad.glsl:3: error");
        QVERIFY(run.out.isEmpty());
    }
};

LIMN_TEST(NodesCommandTest)
#include "NodesCommandTest.moc"
