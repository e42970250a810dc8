#include "core/base/Library.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/Moving.h"
#include "core/editing/Pack.h"
#include "core/editing/SceneEdits.h"
#include "core/editing/Workspace.h"
#include "core/project/Materials.h"
#include "core/project/ProjectFile.h"
#include "core/scene/Shapes.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QTest>

#include <random>

using namespace limn;
using namespace limn::test;

namespace {

class RandomEditor {
public:
    RandomEditor(Workspace& workspace, unsigned seed) : m_workspace(workspace), m_random(seed) {}

    void edit() {
        const auto pose = m_workspace.stage().poseAt(0);
        m_workspace.edit("edit", [&](Project& project, const Scene& scene) {
            if (scene.nodes.empty() || below(10) == 0)
                addObject(project, scene,
                          {.name = name(), .shape = shapeNames()[below(shapeNames().size())], .position = vector()});
            else if (project.effects.empty() || below(20) == 0)
                insertEffect(project, below(project.effects.size() + 1),
                             {.effect = builtInEffects()[below(builtInEffects().size())]});
            else
                below(2) == 0 ? editScene(project, scene, *pose) : editLook(project, scene);
        });
    }

private:
    int below(size_t count) { return int(m_random() % count); }
    glm::dvec3 vector() { return glm::dvec3(below(41), below(41), below(41)) / 10.0 - 2.0; }
    QString name() { return QStringList{"Box", "Box 2", "a/b", QString::fromUtf8("描边"), "\"quoted\""}[below(5)]; }

    void editScene(Project& project, const Scene& scene, const Pose& pose) {
        const HeldSelection held(project, scene, pose);
        const int object = below(scene.seeds.size());
        const std::function<void()> edits[] = {
            [&] { project.selection = QStringList{scene.nodes[below(scene.nodes.size())].path}; },
            [&] { setListed(project.selection, scene, below(scene.nodes.size()), below(3) > 0); },
            [&] {
                scene.nodes.size() < 30 ? duplicateSelection(project, scene, pose, vector())
                                        : deleteSelection(project, scene);
            },
            [&] { deleteSelection(project, scene); },
            [&] { renameObject(project, scene, object, name()); },
            [&] { reparentSelection(project, scene, pose, object - below(2)); },
            [&] { groupSelection(project, scene, pose); },
            [&] { isolateSelection(project, scene); },
            [&] { held.move(project, placementMatrix(vector(), vector() * 40.0, glm::dvec3(1)), {}); },
            [&] {
                held.scale(project, {1.25, -1, 0.8}, {});
            },
        };
        edits[below(std::size(edits))]();
    }

    void editLook(Project& project, const Scene& scene) {
        const int effect = below(project.effects.size());
        const int node = below(scene.nodes.size());
        const std::vector<Parameter>& parameters = m_workspace.stage().effects[effect].look.effect->parameters;
        const Parameter& parameter = parameters[below(parameters.size())];
        EffectEntry& entry = project.effects[effect];
        const std::function<void()> edits[] = {
            [&] { entry.values[parameter.name] = encodeValue(parameter, glm::dvec4(glm::abs(vector()) / 2.0, 1)); },
            [&] { entry.enabled = !entry.enabled; },
            [&] { entry.targets = {Targets::Kind(below(2))}; },
            [&] { setTarget(project, scene, effect, node, below(2) == 0); },
            [&] { moveEffect(project, effect, below(project.effects.size())); },
            [&] { project.effects.erase(project.effects.begin() + effect); },
            [&] {
                assignMaterials(project, scene, {{node, below(2) - 1}},
                                MaterialEntry{.effect = QStringList{"standard", "toon", "unlit"}[below(3)]});
            },
            [&] {
                editMaterials(project, scene, {{node, MaterialChoices::anySlot}},
                              [](MaterialEntry& entry) { entry.values["color"] = "#12345678"; });
            },
            [&] { project.light.azimuth = vector().x; },
        };
        edits[below(std::size(edits))]();
    }

    Workspace& m_workspace;
    std::mt19937 m_random;
};

Project nested() {
    return {.objects = {{.name = "A",
                         .shape = "cube",
                         .position = {1, 2, 3},
                         .rotation = {0, 90, 0},
                         .scale = {2, 2, 2},
                         .children = {{.name = "B", .shape = "cube"}, {.name = "C", .shape = "cube"}}},
                        {.name = "B", .shape = "cube", .position = {5, 0, 0}, .rotation = {10, 20, 30}}}};
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void randomEditsSaveLoadAndUndo() {
        const Folder folder;
        for (unsigned seed = 0; seed < 2; ++seed) {
            Workspace workspace;
            workspace.open(nested(), {});
            RandomEditor editor(workspace, seed);
            for (int step = 0; step < 300; ++step) {
                editor.edit();
                QVERIFY2(workspace.problems().empty(), qPrintable(workspace.problems().toString()));
                const QByteArray text = formatProject(workspace.project(), folder.path());
                Diagnostics problems;
                const auto loaded = parseProject(QString::fromUtf8(text), folder.path("p.limn"), problems);
                QVERIFY2(loaded == workspace.project(), text.constData());
                QCOMPARE(formatProject(*loaded, folder.path()), text);
            }
            const Project last = workspace.project();
            QUndoStack& history = workspace.document().undoStack();
            QVERIFY(history.count() > 150);
            history.setIndex(0);
            QVERIFY(workspace.project() == nested());
            history.setIndex(history.count());
            QVERIFY(workspace.project() == last);
        }
    }

    void reparentingKeepsThePlaceAndTheTargets() {
        Project project = nested();
        project.selection = QStringList{"B"};
        project.effects = {{.effect = "outline", .targets = {Targets::Kind::Listed, {"B", "A/B"}}}};
        Workspace workspace;
        workspace.open(project, {});
        const auto before = workspace.stage().poseAt(0);
        workspace.edit("move",
                       [&](Project& edited, const Scene& scene) { reparentSelection(edited, scene, *before, 0); });
        QCOMPARE(workspace.project().effects[0].targets.paths, (QStringList{"A/B 2", "A/B"}));
        for (int column = 0; column < 4; ++column)
            QVERIFY(glm::distance(workspace.stage().poseAt(0)->objectToWorld[3][column],
                                  before->objectToWorld[3][column]) < 1e-4);
    }

    void aNodeLeavesAListedParent() {
        Workspace workspace;
        workspace.open(nested(), {});
        QStringList paths{"A", "B"};
        setListed(paths, workspace.scene(), workspace.scene().find("A/B"), false);
        QCOMPARE(paths, (QStringList{"B", "A/C"}));
        setListed(paths, workspace.scene(), workspace.scene().find("A"), true);
        QCOMPARE(paths, (QStringList{"B", "A"}));
    }

    void listingManyNodesIsLikeListingEach() {
        Workspace workspace;
        Project project = nested();
        project.objects[0].children[1].children = project.objects[1].children = nested().objects;
        workspace.open(project, {});
        const Scene& scene = workspace.scene();
        std::mt19937 random(1);
        QStringList paths{"Gone"};
        std::vector<bool> expected(scene.nodes.size());
        for (int round = 0; round < 200; ++round) {
            const bool listed = random() % 2 == 0;
            std::vector<int> nodes(random() % 4);
            for (int& node : nodes) {
                node = int(random() % scene.nodes.size());
                std::fill(expected.begin() + node, expected.begin() + scene.nodes[node].end, listed);
                for (int above = node; !listed && above >= 0; above = scene.nodes[above].parent)
                    expected[above] = false;
            }
            setAllListed(paths, scene, nodes, listed);
            const std::vector<int> groups = scene.groups(paths);
            QVERIFY(std::vector<bool>(groups.begin(), groups.end()) == expected && paths[0] == "Gone");
        }
    }

    void aReloadedModelLeavesNothingBehind() {
        const Folder folder;
        const QString path = folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        Workspace workspace;
        workspace.open({.objects = {{.model = path}}}, {});
        QTRY_VERIFY_WITH_TIMEOUT(!workspace.scene().parts.empty(), 60'000);
        const std::weak_ptr variant =
            workspace.assets().meshVariants().find(workspace.scene().parts[0].mesh, {.smoothNormals = true}, true);
        QVERIFY(!variant.expired());
        workspace.assets().reload({path});
        QTRY_VERIFY_WITH_TIMEOUT(variant.expired(), 60'000);
    }

    void aStrayValueLeavesAMaterialThatNamesNoEffect() {
        Project project{.materials = {{.values = {{"gone", 1}, {"roughness", 1}}}}};
        Assets assets;
        dropStrayValue(project, assets, "gone");
        dropStrayValue(project, assets, "roughness");
        QCOMPARE(project.materials[0].values.keys(), QStringList{"roughness"});
    }

    void aPackedProjectNeedsNothingElse_data() {
        QTest::addColumn<QString>("through");
        QTest::newRow("real folders") << "";
        QTest::newRow("linked folders") << "links/to/";
    }

    void aPackedProjectNeedsNothingElse() {
        QFETCH(const QString, through);
        const Folder packed;
        {
            const Folder source;
            QImage map(1, 1, QImage::Format_RGB888);
            map.fill(Qt::red);
            source.write("art/m.mtl", "newmtl skin\nmap_Kd ../map.png\n");
            map.save(source.path("map.png"));
            map.save(source.path("ramp.png"));
            source.write("ramp.png.meta", "TextureImporter:\n  wrapU: 1\n  convertToNormalMap: 1\n");
            source.write("lib/ink.glsl", "vec4 ink() { return vec4(1); }\n");
            source.write("art/m.obj", "mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nf 1/1 2/1 3/1\n");
            source.write("fx/e.glsl", "#pragma effect 1\n#include \"../lib/ink.glsl\"\n#pragma pass p\n"
                                      "vec4 p(Fragment f) { return ink(); }");
            QDir().mkpath(source.path("links/to"));
            for (const QString& name : through.isEmpty() ? QStringList() : QStringList{"art", "fx"})
                MAKE_LINK(source.path(name), source.path("links/to/" + name));
            const Project project{.objects = {{.name = "M", .model = source.path(through + "art/m.obj")}},
                                  .effects = {{.effect = source.path(through + "fx/e.glsl")},
                                              {.effect = ":/shaders/unity/stand-ins/unlit-texture.shader",
                                               .values = {{"_MainTex", source.path("ramp.png")}}}}};
            Assets assets;
            Diagnostics problems;
            QVERIFY(packProject(project, packed.path("p.limn"), assets, problems));
        }
        Assets assets;
        Diagnostics problems;
        const Stage stage = stageProject(*loadProject(packed.path("p.limn"), problems), assets);
        QCOMPARE(stage.diagnostics.toString(),
                 packed.path("files/ramp/ramp.png.meta") +
                     ":3: warning: Unity makes a normal map from this image's gray; Limn takes it as it is");
        QCOMPARE(stage.files.size(), 7);
    }
};

LIMN_TEST(EditingTest)
#include "EditingTest.moc"
