#include "core/export/Export.h"
#include "core/project/ProjectFile.h"
#include "tests/core/ModelCase.h"

using namespace limn;
using test::ModelCase;

/// What of a scene an export holds, and how it moves there.
class SceneExportTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    Assets m_assets;
    Stage m_stage;

    /// All its files in one. In `fields`, ' stands for ".
    QByteArray exported(QByteArray fields, ExportTarget target = ExportTarget::Gltf) {
        Diagnostics said;
        const QString path = m_folder.write("a.limn", R"({"limn": 1, )" + fields.replace('\'', '"') + '}');
        const Project project = loadProject(path, said).value_or(Project());
        m_stage = stageProject(project, m_assets);
        QByteArray all;
        for (const ExportFile& file : prepareExport({project, m_stage, "a"}, target, said))
            all += file.bytes;
        if (said.hasErrors())
            QTest::qFail(qPrintable(said.toString()), __FILE__, __LINE__);
        return all;
    }

    /// The farthest that the first part of the export strays from the project's in five seconds.
    float largestError(const ModelCase& back) const {
        float most = 0;
        for (int step = 0; step < 500; ++step) {
            const double seconds = (step + 0.3) / 100;
            const glm::mat4 wanted = m_stage.poseAt(seconds)->meshToWorld[m_stage.scene->parts[0].node];
            for (const glm::vec3& point : {glm::vec3(1, 0, 0), {0, 1, 1}})
                most =
                    std::max(most, glm::distance(back.placed(point, seconds), glm::vec3(wanted * glm::vec4(point, 1))));
        }
        return most;
    }

private slots:
    void initTestCase() {
        // A triangle skinned to a joint, with a clip that moves it in steps and the triangle's sibling on a line.
        test::Gltf gltf;
        gltf.shorts({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "VEC4");
        gltf.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        gltf.floats({0, 0.4F, 0.7F}, "SCALAR");
        gltf.floats({0, 0, 0, 1, 2, 0, 3, 0, 1}, "VEC3");
        gltf.primitive("{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}")
            .set("nodes", "[{'name': 'Horn', 'mesh': 0}, {'name': 'Body', 'mesh': 0, 'skin': 0}, {'name': 'Spine'}]")
            .set("scenes", "[{'nodes': [0, 1, 2]}]")
            .set("skins", "[{'joints': [2]}]")
            .set("animations", "[{'name': 'Roar', 'samplers': [{'input': 3, 'output': 4}], 'channels': ["
                               "{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},"
                               "{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]");
        m_folder.write("beast.glb", gltf.glb());
    }

    void theTimelinePlaysAsTheProjectDoes_data() {
        QTest::addColumn<QByteArray>("object");
        const auto row = [](const char* name, const QByteArray& object) { QTest::newRow(name) << object; };
        row("eases", "'shape': 'cube', 'position': {'keys': [{'time': 0.3, 'value': [0, 0, 0], 'ease': 'smooth'},"
                     "{'time': 1, 'value': [4, 0, 0], 'ease': 'step'}, {'time': 2, 'value': [0, 3, 0], 'ease': [0.9, "
                     "0, 0.2, 1.4]},"
                     "{'time': 4, 'value': [1, 1, 1]}, {'time': 9, 'value': [0, 0, 5]}]}");
        row("several turns", "'shape': 'cube', 'rotation': {'keys': [{'time': 0, 'value': [0, 0, 0]},"
                             "{'time': 4, 'value': [200, 720, -90]}]}");
        row("from nothing",
            "'shape': 'cube', 'rotation': [10, 0, 60], 'scale': {'keys': [{'time': 0, 'value': [0, 0, 0]},"
            "{'time': 1, 'value': [2, 1, 1]}, {'time': 2, 'value': [2, -1, 0]}]}");
        row("mirrored", "'shape': 'cube', 'scale': [1, -2, 1], 'rotation': {'keys': [{'time': 0, 'value': [0, 0, 0]},"
                        "{'time': 1, 'value': [0, 80, 0]}]}");
        row("a looped clip", "'model': 'beast.glb', 'clip': 'Roar', 'clipSpeed': 1.3, 'clipOffset': 2");
        row("backwards", "'model': 'beast.glb', 'clip': 'Roar', 'clipSpeed': -0.6");
        row("once", "'model': 'beast.glb', 'clip': 'Roar', 'clipOffset': -1, 'clipLoop': false");
    }

    void theTimelinePlaysAsTheProjectDoes() {
        QFETCH(QByteArray, object);
        const ModelCase back(m_folder, "a.glb", exported("'objects': [{" + object + "}]"), "Timeline");
        VERIFY_SILENT(back.said);
        QCOMPARE_LT(largestError(back), 0.003F);
    }

    void eachTrackKeepsItsOwnKeys() {
        QByteArrayList objects;
        for (int index = 1; index <= 20; ++index)
            objects << QString("{'shape': 'cube', 'position': {'keys': [{'time': %1, 'value': [0, 0, 0], 'ease': '%2'},"
                               "{'time': %3, 'value': [1, 2, 3]}]}}")
                           .arg(index / 50.0)
                           .arg(index % 2 == 0 ? "linear" : "smooth")
                           .arg(2 + index / 30.0)
                           .toUtf8();
        const ModelCase back(m_folder, "a.glb", exported("'objects': [" + objects.join(',') + ']'), "Timeline");
        const Clip& clip = back.model().clips.at(0);
        QCOMPARE(clip.seconds, 5);
        QCOMPARE(clip.tracks.size(), 20);
        for (const Track& track : clip.tracks)
            QCOMPARE(track.seconds.size(), 4); // with the timeline's two ends
    }

    void aHiddenObjectStaysHome_data() {
        QTest::addColumn<int>("target");
        for (const QString& name : exportTargetNames())
            if (name != "textures") // which needs a driver
                QTest::newRow(qPrintable(name)) << int(exportTargetNames().indexOf(name));
    }

    void aHiddenObjectStaysHome() {
        QFETCH(int, target);
        m_folder.write("BossSkin.glsl",
                       "#pragma effect 1\nuniform float bossGlow;\n#pragma pass bossPass draw(surface)\n"
                       "vec4 bossPass(Fragment f) { return vec4(bossGlow); }\n");
        const QByteArray all =
            exported("'objects': [{'name': 'Boss', 'model': 'beast.glb', 'clip': 'Roar', 'material': {'effect':"
                     "'BossSkin.glsl'}, 'children': [{'name': 'BossLamp', 'light': {}}]}, {'name': 'Gun', 'shape':"
                     "'cube', 'children': [{'name': 'Muzzle'}]}], 'parts': [{'node': 'Boss/Horn', 'scale': [2, 2, 2]}],"
                     "'effects': [{'effect': 'hull', 'targets': ['Boss', 'Gun']}], 'hidden': ['Boss']",
                     ExportTarget(target));
        QVERIFY(all.contains("Muzzle"));
        for (const char* word : {"Boss", "bossGlow", "bossPass", "Horn", "Spine", "Roar"})
            QVERIFY2(!all.contains(word), word);
    }

    void aSkeletonGoesWhereItsSkinDoes() {
        const auto pathsWithout = [&](const QByteArray& hidden) {
            const QByteArray objects =
                "'objects': [{'name': 'Boss', 'model': 'beast.glb'}, {'name': 'Box', 'shape': 'cube'}]";
            return ModelCase(m_folder, "a.glb", exported(objects + ", 'hidden': [" + hidden + ']')).paths();
        };
        QCOMPARE(pathsWithout("'Boss/Horn', 'Boss/Body'"), "M, M/Box");
        QCOMPARE(pathsWithout("'Boss/Body'"), "M, M/Boss, M/Boss/Horn, M/Box");
        QCOMPARE(pathsWithout("'Boss/Horn', 'Boss/Spine'"), "M, M/Boss, M/Boss/Body, M/Boss/Spine, M/Box");
        const ModelCase back(m_folder, "a.glb",
                             exported("'objects': [{'name': 'Boss', 'model': 'beast.glb', 'clip': 'Roar'}],"
                                      "'hidden': ['Boss/Horn', 'Boss/Spine']"),
                             "Timeline");
        COMPARE_NEAR(back.stage.poseAt(0.4)->partBounds.at(0).low, glm::vec3(1, 2, 0));
    }
};

LIMN_TEST(SceneExportTest)
#include "SceneExportTest.moc"
