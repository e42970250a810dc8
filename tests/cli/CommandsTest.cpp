#include "tests/cli/Run.h"

#include <QJsonArray>
#include <QJsonDocument>

#ifndef Q_OS_WIN
#include <sys/resource.h>
#endif

using namespace limn;
using test::Run;

namespace {

const QString samples = LIMN_SOURCE_DIR "/tests/samples/format-1/";

} // namespace

/// The command line as a whole, and `info`, `check` and `bench`.
class CommandsTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

private slots:
    void initTestCase() {
        for (QDirIterator walk(samples, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
            QFile file(walk.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            m_folder.write("samples/" + QDir(samples).relativeFilePath(file.fileName()), file.readAll());
        }
        m_folder.write("a.obj", "o Sail\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n");
    }

    /// Scripts rely on these. Add to the lists; never take from them.
    void releasedFlagsStay_data() {
        QTest::addColumn<QString>("flags");
        const QString shared = "-o, --output --size --samples --time --effect --preset --set --frames";
        QTest::newRow("render") << shared + " --transparent --fps --duration --turntable";
        QTest::newRow("bench") << shared;
        QTest::newRow("info") << "--json";
        QTest::newRow("check") << "--help";
        QTest::newRow("bake") << "-o, --output --edges";
    }

    void releasedFlagsStay() {
        QFETCH(QString, flags);
        const QString command = QTest::currentDataTag();
        VERIFY_CONTAINS(Run(m_folder, "--help").out, "limn " + command + ' ');
        const Run run(m_folder, command + " --help");
        VERIFY_STATUS(run, 0);
        for (const QString& flag : flags.split(' '))
            VERIFY_CONTAINS(run.out, ' ' + flag + ' ');
    }

#ifndef Q_OS_WIN // it always has a display, and Wine does not hand these variables to the driver
    void saysWhatTheMachineLacks() {
        for (const char* display : {"", "nonsense"}) {
            const Run editor(m_folder, "a.obj", Run::withVariable("DISPLAY", display));
            VERIFY_STATUS(editor, 1);
            VERIFY_CONTAINS(editor.said, "the editor needs a display");
        }
        for (const auto& [name, value] :
             {std::pair("MESA_GL_VERSION_OVERRIDE", "2.1"), {"__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"}}) {
            const Run render(m_folder, "render a.obj -o a.png", Run::withVariable(name, value));
            VERIFY_STATUS(render, 1);
            VERIFY_CONTAINS(render.said, "Limn needs OpenGL 3.3");
        }
    }
#endif

    void everyFlagIsDocumented() {
        QFile page(LIMN_SOURCE_DIR "/docs/command-line.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        const QString text = page.readAll();
        for (const QString command : {"render", "bench", "info", "check"})
            for (const auto& flag :
                 QRegularExpression("--[a-z]+").globalMatch(QString(Run(m_folder, command + " --help").out)))
                QVERIFY2(text.contains(flag.captured()), qPrintable(flag.captured()));
    }

    void controlCharactersStayText_data() {
        QTest::addColumn<int>("status");
        QTest::newRow("check wrong.limn") << 1;
        QTest::newRow("render wrong.limn -o a.png") << 1;
        QTest::newRow("info named.limn") << 0;
        QTest::newRow("info named.limn --json") << 0;
        QTest::newRow("bake A@.obj -o a.glb") << 1;
        QTest::newRow("bench a.obj --size A@") << 2;
        QTest::newRow("A@") << 2;
    }

    void controlCharactersStayText() {
        QFETCH(const int, status);
        const QByteArray spelled = R"(\u001b[2J\u0007\u009b\u007f\u202e\u000d\u000aB)";
        const QString raw = QJsonDocument::fromJson("[\"" + spelled + "\"]")[0].toString();
        m_folder.write("wrong.limn", R"({"limn": 1, "objects": [{"shape": "A)" + spelled + R"("}]})");
        m_folder.write("named.limn", R"({"limn": 1, "objects": [{"shape": "cube", "scale": [1, 1, -1], "name": "A)" +
                                         spelled + R"("}]})");
        const Run run(m_folder, QString(QTest::currentDataTag()).replace('@', raw));
        VERIFY_STATUS(run, status);
        const QString all = QString::fromUtf8(run.out) + run.said;
        VERIFY_CONTAINS(all, "A" + spelled.left(33));
        QVERIFY(!all.contains(QRegularExpression("[\\x00-\\x09\\x0b-\\x1f\\x7f-\\x9f\\x{202e}]|\nB")));
        if (run.out.startsWith('{'))
            QCOMPARE(QJsonDocument::fromJson(run.out)["nodes"][0].toString(), 'A' + raw);
    }

    void versionIsPrinted() {
        QCOMPARE(Run(m_folder, "--version").out, "limn " LIMN_VERSION "\n");
    }

    void wrongCallsEndWith2_data() {
        QTest::addColumn<QString>("named");
        QTest::newRow("render -o a.png") << "a file is missing";
        QTest::newRow("render a.obj") << "-o OUT.png";
        QTest::newRow("render a.obj b.obj -o a.png") << "b.obj";
        QTest::newRow("render a.obj -o a.doc") << "a.doc";
        QTest::newRow("render a.obj -o a.png --frobnicate") << "frobnicate";
        QTest::newRow("render a.obj -o a.png --size 16385x1") << "16385x1";
        QTest::newRow("render a.obj -o a.png --size 0x5") << "0x5";
        QTest::newRow("render a.obj -o a.png --samples 1.5") << "1.5";
        QTest::newRow("render a.obj -o a.png --time nan") << "nan";
        QTest::newRow("render a.obj -o a.png --time 1,5") << "1,5";
        QTest::newRow("render a.obj -o a.png --frames 5-2") << "5-2";
        QTest::newRow("render a.obj -o a.png --set width=2") << "width=2";
        QTest::newRow("render a.obj -o a.png --effect") << "--effect";
        QTest::newRow("bench a.obj --frames 0") << "--frames";
        QTest::newRow("bench a.obj -o a.doc") << "a.doc";
        QTest::newRow("check") << "a file is missing";
        QTest::newRow("rendre a.obj -o a.png") << "Did you mean 'render'?";
    }

    void wrongCallsEndWith2() {
        QFETCH(QString, named);
        const Run run(m_folder, QTest::currentDataTag());
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.said, named);
        QVERIFY(run.out.isEmpty() && !QFile::exists(m_folder.path("a.png")));
    }

    void infoCountsWhatIsDrawn() {
        const Run run(m_folder, "info samples/art/tank.gltf --json");
        VERIFY_STATUS(run, 0);
        const QJsonDocument facts = QJsonDocument::fromJson(run.out);
        QCOMPARE(facts["triangles"].toInt(), 3);
        QCOMPARE(facts["nodes"].toArray(), QJsonArray({"tank", "tank/Hull", "tank/Hull/Turret", "tank/Hull/Flag"}));
        QCOMPARE(facts["clips"][0]["name"].toString(), "Drive");
        QCOMPARE(facts["clips"][0]["seconds"].toDouble(), 2);
        QCOMPARE(facts["size"].toArray(), QJsonArray({1, 1, 0}));
        VERIFY_CONTAINS(Run(m_folder, "info samples/everything.limn --json").out, "\"Tank/Crate\"");
    }

    void infoPrintsTheGraph() {
        m_folder.write("fog.limn", R"({"limn": 1, "objects": [{"shape": "cube"}],
                                       "effects": [{"effect": "height-fog", "name": "mist", "enabled": false}]})");
        const Run run(m_folder, "info fog.limn --graph");
        VERIFY_STATUS(run, 0);
        const QJsonDocument graph = QJsonDocument::fromJson(run.out);
        QStringList readByTheFog;
        for (const QJsonValue& pass : graph["passes"].toArray())
            if (pass["name"].toString().startsWith("mist") && pass["draws"] == "screen")
                for (const QJsonValue& read : pass["reads"].toArray())
                    readByTheFog << graph["resources"][read["resource"].toInt()]["name"].toString();
        QVERIFY2(readByTheFog.contains("depth"), run.out);
    }

    void infoReadsAsAReport() {
        const Run run(m_folder, "info a.obj");
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.out, "Triangles: 1\nSize: 1 x 2 x 0 m\n");
        VERIFY_CONTAINS(run.out, "3 open edges, in a/Sail.");
    }

    void infoPrintsNothingForABadFile() {
        const Run run(m_folder, "info gone.glb --json");
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "gone.glb: error: the file does not exist");
        QVERIFY(run.out.isEmpty());
    }

#ifndef Q_OS_WIN
    void aModelTooLargeForTheMemoryIsRefused() {
        QVERIFY(QFile::resize(m_folder.write("sparse.glb", ""), qint64(1900) << 20));
        const Run run(m_folder, "info sparse.glb", [](QProcess& process) {
            process.setChildProcessModifier([] {
                const rlimit oneGibibyte{1 << 30, 1 << 30};
                setrlimit(RLIMIT_AS, &oneGibibyte);
            });
        });
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "sparse.glb: error: the model needs more memory than there is");
    }
#endif

    void checkPassesTheFrozenSamples() {
        const Run run(m_folder,
                      "check samples/everything.limn samples/everything.limnpreset samples/effects/water.glsl");
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.said, "samples/everything.limn:33: warning: 'Tank/Hull/Turret' has no UVs, so its texture "
                           "'colorMap' shows as one flat color\n");
    }

    void checkReportsEveryFileWithItsLine() {
        m_folder.write("lib.glsl", "\n\nfloat twice() { return 2.0 * missing; }\n");
        m_folder.write("bad.glsl", "#pragma effect 1\n#include \"lib.glsl\"\n#pragma pass paint\nvec4 paint(Fragment "
                                   "f) { return vec4(twice()); }\n");
        m_folder.write("bad.limn", "{\"limn\": 1,\n\"effects\": [{\"effect\": \"outline\", \"targets\": [\"Gone\"]}]}");
        m_folder.write("bad.limnpreset",
                       "{\"limn-preset\": 1,\n\n\n\"material\": {\"effect\": \"toon\", \"values\": {\"bands\": 0.5}}}");
        const Run run(m_folder, "check bad.glsl bad.limn bad.limnpreset a.obj");
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "lib.glsl:3: error: ");
        VERIFY_CONTAINS(run.said, "bad.limn:2: error: there is no node 'Gone'");
        VERIFY_CONTAINS(run.said, "bad.limnpreset:4: error: 'bands' must be a whole number");
    }

    void benchPrintsItsFiguresAndSavesTheFirstView() {
        const QString scene = " a.obj --size 40x30 --effect outline -o ";
        const Run run(m_folder, "bench" + scene + "bench.png --frames 3");
        VERIFY_STATUS(run, 0);
        const QJsonDocument figures = QJsonDocument::fromJson(run.out);
        QCOMPARE(figures["frames"].toInt(), 3);
        QVERIFY(figures["median_ms"].toDouble() > 0 && figures["median_ms"].toDouble() <= figures["p95_ms"].toDouble());
        QVERIFY(figures["passes"].toArray().size() > 1);
        QCOMPARE(Run(m_folder, "render" + scene + "render.png").status, 0);
        QCOMPARE(m_folder.read("bench.png"), m_folder.read("render.png"));
    }
};

LIMN_TEST(CommandsTest)
#include "CommandsTest.moc"
