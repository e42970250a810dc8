#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

using namespace limn;

class ProjectFileTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    Diagnostics m_said;

    /// `'` stands for `"`.
    std::optional<Project> load(QByteArray text) {
        m_said = {};
        return loadProject(m_folder.write("scene.limn", text.replace('\'', '"')), m_said);
    }
    QJsonValue saved(const Project& project) const {
        return QJsonDocument::fromJson(formatProject(project, m_folder.path())).object();
    }

private slots:
    void unknownKeysSurviveEditsAtEveryDepth() {
        const QByteArray text = "{'limn': 1, 'x': {'big': 9007199254740993, 'list': [null, {}, [1, 'a']]},"
                                "'camera': {'x': 1, 'fov': 7}, 'light': {'x': 2, 'azimuth': 7},"
                                "'objects': [{'x': 3, 'children': [{'x': 4, 'material': {'x': 5, 'queue': 7}}]}],"
                                "'effects': [{'effect': 'outline', 'x': 6, 'values': {'x': [0], 'width': 7}}]}";
        Project project = load(text).value();
        VERIFY_SILENT(m_said);
        QCOMPARE(saved(project), test::json(text));
        project.camera->fov = project.light.azimuth = 8;
        project.objects[0].children[0].material->queue = 8;
        project.effects[0].values["width"] = 8;
        QCOMPARE(saved(project), test::json(QByteArray(text).replace(": 7", ": 8")));
    }

    void wrongEntriesAreReportedAndKept_data() {
        QTest::addColumn<QByteArray>("entry");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* entry, const char* message) {
            QTest::newRow(entry) << QByteArray(entry) << message;
        };
        row("'background': 'red'", "'background' must be a color");
        row("'camera': [{'fov': 30}]", "'camera' must be an object");
        row("'camera': {'fov': 0}", "'fov' must lie between");
        row("'camera': {'projection': 'fisheye'}", "'projection' must be \"perspective\" or \"orthographic\"");
        row("'objects': {'name': 'Lone'}", "'objects' must be a list");
        row("'objects': [5, null, {'name': 'Fine'}]", "'objects' must be an object, not 5");
        row("'objects': [{'position': [1, 2]}]", "'position' must be three numbers, not [1,2]");
        row("'objects': [{'scale': [1, 1, 1e300]}]", "'scale' must be three numbers");
        row("'objects': [{'material': 'toon'}]", "'material' must be an object");
        row("'assignments': [{'slot': 0.5}]", "'slot' must be a whole number");
        row("'effects': [{'targets': 'Tank'}]", "'targets' must be \"selection\" or a list");
        row("'effects': [{'enabled': 'yes'}]", "'enabled' must be true or false");
    }

    void wrongEntriesAreReportedAndKept() {
        QFETCH(QByteArray, entry);
        QFETCH(QString, message);
        Project project = load("{'limn': 1,\n\n" + entry + '}').value();
        VERIFY_SAYS(m_said, "scene.limn:3: error: " + message);
        project.timeline.duration = 9;
        QCOMPARE(saved(project), test::json("{'limn': 1, 'timeline': {'duration': 9}, " + entry + '}'));
    }

    void whatIsRemovedStaysRemoved() {
        Project project =
            load("{'limn': 1, 'camera': {}, 'objects': [5], 'effects': [{'name': 'a', 'targets': []}]}").value();
        project.camera.reset();
        project.objects.clear();
        project.effects[0].name.clear();
        project.effects[0].targets = {};
        QCOMPARE(saved(project), test::json("{'limn': 1, 'effects': [{}]}"));
    }

    void unreadableFilesNameTheCause() {
        const auto refusal = [&](const QByteArray& text) { return load(text) ? "opened" : m_said.toString(); };
        VERIFY_CONTAINS(refusal(" \n"), "scene.limn: error: the file is empty");
        VERIFY_CONTAINS(refusal("{\n'limn': 1,\n'objects': [oops]\n}"), "scene.limn:3: error: this is not valid JSON");
        VERIFY_CONTAINS(refusal("[1]"), "one JSON object");
        VERIFY_CONTAINS(refusal("{}"), "the format version \"limn\" is missing");
        VERIFY_CONTAINS(refusal("{'limn': 1,\n'x': 'W\xFCrfel'}"), "scene.limn:2: error: a character cannot be read");
        VERIFY_CONTAINS(refusal(QByteArray(100'000, '[')), "not valid JSON");
    }

    void aRepeatedKeyWarns() {
        QCOMPARE(load("{'limn': 1, 'hidden': ['A'],\n'hidden': ['B']}").value().hidden, QStringList{"B"});
        VERIFY_SAYS(m_said, "scene.limn:2: warning: the key 'hidden' is repeated");
    }

    void aFileSavedOnWindowsReadsTheSame() {
        m_folder.write("art/Tank.obj", "");
        const auto plain = load("{'limn': 1,\n'background': '#aabbcc', 'objects': [{'model': 'art/Tank.obj'}]}");
        QVERIFY(
            plain ==
            load("\xEF\xBB\xBF{'limn': 1,\r\n'background': '#AABBCC', 'objects': [{'model': 'ART\\\\tank.OBJ'}]}\r\n"));
        VERIFY_SILENT(m_said);
    }

    void anyNameSurvives() {
        const Project project{.selection = {QString("a\"b\\c\n\t描边 ") + QChar::ReplacementCharacter + QChar(0)}};
        Diagnostics diagnostics;
        QVERIFY(saveProject(project, m_folder.path("names.limn"), diagnostics));
        QCOMPARE(loadProject(m_folder.path("names.limn"), diagnostics).value_or(Project()).selection,
                 project.selection);
    }

    void changingOneValueChangesOneLine() {
        const QString folder = LIMN_SOURCE_DIR "/tests/samples/format-1";
        const Project project = loadProject(folder + "/everything.limn", m_said).value();
        const auto changedLines = [&](const std::function<void(Project&)>& edit) {
            Project edited = project;
            edit(edited);
            const QByteArrayList before = formatProject(project, folder).split('\n');
            QByteArrayList after = formatProject(edited, folder).split('\n');
            for (const QByteArray& line : before)
                after.removeOne(line);
            return after.join('|').trimmed();
        };
        QCOMPARE(changedLines([](Project& p) { p.objects[0].position.y = 0.3; }), "\"position\": [0.1, 0.3, 0],");
        QCOMPARE(changedLines([](Project& p) { p.effects[0].values["width"] = 0.1; }), "\"width\": 0.1");
        QCOMPARE(changedLines([](Project& p) { p.light.shadows = false; }), "\"shadows\": false,");
    }

    void pathsFollowSaveAsAndAMovedFolder() {
        const test::Folder folder;
        const Project project =
            load("{'limn': 1, 'light': {'panorama': 'art/sky.hdr'},"
                 "'objects': [{'children': [{'model': 'art/tank.glb'}]}],"
                 "'materials': [{'effect': 'unlit', 'values': {'colorMap': 'art/paint.png'}}],"
                 "'effects': [{'effect': 'art/gone.glsl', 'values': {'map': 'art/map.tga', 'mode': 'art'}}]}")
                .value();
        QVERIFY(QDir().mkpath(m_folder.path("later")));
        QVERIFY(saveProject(project, m_folder.path("later/copy.limn"), m_said));
        QCOMPARE(m_folder.read("later/copy.limn").count("\"../art/"), 5);
        QVERIFY(loadProject(m_folder.path("later/copy.limn"), m_said) == project);

        Project moved = loadProject(folder.write("later/copy.limn", m_folder.read("later/copy.limn")), m_said).value();
        QStringList paths;
        changePaths(moved,
                    [&](const QString& path) { return (paths << QDir(folder.path()).relativeFilePath(path)).last(); });
        QCOMPARE(paths.join(' '), "art/tank.glb art/paint.png art/gone.glsl art/map.tga art/sky.hdr");
    }

    void aNewerFormatIsRefusedAndNeverOverwritten() {
        QVERIFY(!load("{'limn': 2}"));
        VERIFY_SAYS(m_said, "scene.limn:1: error: format version 2 is unknown");
        QVERIFY(!saveProject({}, m_folder.path("scene.limn"), m_said));
        VERIFY_SAYS(m_said, "newer format version 2, and is not overwritten");
        QCOMPARE(m_folder.read("scene.limn"), "{\"limn\": 2}");
    }
};

LIMN_TEST(ProjectFileTest)
#include "ProjectFileTest.moc"
