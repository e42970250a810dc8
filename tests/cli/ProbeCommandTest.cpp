#include "tests/cli/Run.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace limn;
using namespace limn::test;

class ProbeCommandTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    Run probe(const QString& words) const { return {m_folder, "probe scene/box.limn --size 64x64 " + words}; }

private slots:
    void initTestCase() {
        m_folder.write("scene/tint.glsl", "#pragma effect 1\nuniform float share = 0.25;\n#pragma pass paint\n"
                                          "vec4 paint(Fragment f) {\n"
                                          "    if (f.world.y < 0.0) discard;\n"
                                          "    return vec4(0.0, 1.0, 0.0, share);\n}\n");
        m_folder.write("scene/box.limn",
                       "{\"limn\": 1, \"camera\": {\"position\": [0, 0, 3], \"target\": [0, 0, 0]}, \"objects\": "
                       "[{\"name\": \"Box\", \"shape\": \"cube\", \"material\": {\"effect\": \"unlit\", \"values\": "
                       "{\"color\": \"#ff0000\"}}}], \"effects\": [{\"effect\": \"tint.glsl\"}]}");
    }

    void printsJson() {
        const Run run = probe("--pixel 32,28 --json --set tint.share=0.5 --watch tint.glsl:6:share "
                              "--watch scene/tint.glsl:6:f.front?f.normal.zz:vec2(0) --watch tint:6:sqrt(-share)");
        VERIFY_STATUS(run, 0);
        const QJsonDocument answer = QJsonDocument::fromJson(run.out);
        QCOMPARE(answer["color"].toArray(), QJsonArray({0.5, 0.5, 0, 1}));
        QCOMPARE(answer["history"][0]["effect"].toString(), "unlit");
        QCOMPARE(answer["history"][1]["result"].toString(), "depth"); // the far side
        QCOMPARE(answer["history"][2]["node"].toString(), "Box");
        QCOMPARE(answer["history"][2]["color"].toArray(), QJsonArray({0, 1, 0, 0.5}));
        QCOMPARE(answer["watches"][0]["values"].toArray(), QJsonArray({0.5}));
        QVERIFY(std::abs(answer["watches"][1]["values"][0][1].toDouble() - 1) < 1e-4);
        QCOMPARE(answer["watches"][2]["values"].toArray(), QJsonArray({"NaN"}));
    }

    void printsAReport() {
        const Run run = probe("--pixel 32,36 --watch tint.glsl:6:share");
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.out, "tint: paint on Box: discarded");
        VERIFY_CONTAINS(run.out, "on Box: failed the depth test");
        VERIFY_CONTAINS(run.out, "share: the pixel never reaches this line");
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("no pixel") << "--json" << 2 << "--pixel";
        QTest::newRow("one number") << "--pixel 3" << 2 << "'3'";
        QTest::newRow("outside") << "--pixel 64,0" << 2 << "64,0";
        QTest::newRow("no line") << "--pixel 0,0 --watch tint.glsl:share" << 2 << "tint.glsl:share";
        QTest::newRow("no file") << "--pixel 0,0 --watch other.glsl:6:1" << 1 << "other.glsl";
        QTest::newRow("undrawn pixel") << "--pixel 0,0 --watch tint.glsl:6:shore" << 1
                                       << "tint.glsl:6: error: there is no variable 'shore'";
    }

    void mistakesAreNamed() {
        QFETCH(const QString, words);
        QFETCH(const int, status);
        QFETCH(const QString, message);
        const Run run = probe(words);
        VERIFY_STATUS(run, status);
        VERIFY_CONTAINS(run.said, message);
        QVERIFY(run.out.isEmpty());
    }

    void readsAsFarAsAPassSays() {
        m_folder.write("far.glsl", "#pragma effect 1\n#pragma pass p draw(screen) reach(2500, 0)\n"
                                   "vec4 p(Fragment f) { return sceneColor(f.pixel + vec2(2500.0, 0.0)); }\n");
        m_folder.write("mark.glsl", "#pragma effect 1\n#pragma pass p draw(screen)\n"
                                    "vec4 p(Fragment f) { return vec4(0.0, step(2490.0, f.pixel.x), 0.0, 1.0); }\n");
        const Run run(m_folder,
                      "probe scene/box.limn --size 8000x4 --pixel 0,0 --json --effect mark.glsl --effect far.glsl");
        VERIFY_STATUS(run, 0);
        QCOMPARE(QJsonDocument::fromJson(run.out)["color"].toArray(), QJsonArray({0, 1, 0, 1}));
    }
};

LIMN_TEST(ProbeCommandTest)
#include "ProbeCommandTest.moc"
