#include "core/stage/Stage.h"
#include "core/base/Limits.h"
#include "core/editing/PresetFiles.h"
#include "core/project/Materials.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

using namespace limn;

/// From a project to what is drawn: materials, targets and problems.
class StageTest : public QObject {
    Q_OBJECT

    static constexpr int anySlot = MaterialChoices::anySlot;
    enum Node { Tank, Hull, Turret, Crate };

    test::Folder m_folder;
    Assets m_assets;

    /// Its parts are the hull's two slots, the turret's two, and a crate that is an object of its own.
    Project tank() const {
        return {.objects = {{.name = "Tank",
                             .model = m_folder.path("tank.glb"),
                             .children = {{.name = "Crate", .shape = "cube"}}}}};
    }

    /// The first letter of each part's material.
    QString materials(const Project& project) {
        const Stage stage = stageProject(project, m_assets);
        QString letters = stage.diagnostics.toString();
        for (const int material : stage.partMaterials)
            letters += QFileInfo(stage.materials[material].look.effect->files[0]).fileName().front();
        return letters;
    }

    glm::dvec4 value(const Project& project, int part, const QString& name) {
        const Stage stage = stageProject(project, m_assets);
        const Look& look = stage.materials[stage.partMaterials[part]].look;
        return look.values.at(look.effect->parameterIndex(name)).numbers;
    }

private slots:
    void initTestCase() {
        test::Gltf gltf;
        gltf.set("nodes", "[{'name': 'Hull', 'mesh': 0, 'children': [1]}, {'name': 'Turret', 'mesh': 0}]")
            .primitive("{'attributes': {'POSITION': 0}, 'material': 0}, {'attributes': {'POSITION': 0}, 'material': 1}")
            .set("materials", "[{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}, {}]");
        m_folder.write("tank.glb", gltf.glb());
    }

    void theNearestMaterialWins() {
        Project project = tank();
        const auto scene = stageProject(project, m_assets).scene;
        QCOMPARE(materials(project), "sssss");
        assignMaterials(project, *scene, {{Tank, anySlot}}, MaterialEntry{.effect = "toon"});
        QCOMPARE(materials(project), "tttts");
        assignMaterials(project, *scene, {{Turret, anySlot}}, MaterialEntry{.effect = "unlit"});
        assignMaterials(project, *scene, {{Hull, 1}}, MaterialEntry{.effect = "unlit"});
        assignMaterials(project, *scene, {{Crate, anySlot}}, MaterialEntry{.effect = "unlit"});
        QCOMPARE(materials(project), "tuuuu");
        assignMaterials(project, *scene, {{Hull, 1}}, std::nullopt);
        QCOMPARE(materials(project), "ttuuu");
        assignMaterials(project, *scene, {{Tank, anySlot}}, std::nullopt);
        QCOMPARE(materials(project), "ssssu");
        QVERIFY(project.assignments.empty());
    }

    void editingAModelsOwnMaterialKeepsItsOtherValues() {
        Project project = tank();
        const auto scene = stageProject(project, m_assets).scene;
        editMaterials(project, *scene, {{Turret, 0}}, [](MaterialEntry& entry) { entry.values["roughness"] = 0.125; });
        editMaterials(project, *scene, {{Turret, 0}}, [](MaterialEntry& entry) { entry.values["metallic"] = 0.5; });
        QCOMPARE(project.assignments.size(), 1);
        QCOMPARE(value(project, 2, "roughness").x, 0.125);
        QCOMPARE(value(project, 0, "roughness").x, 1);
        COMPARE_NEAR(value(project, 2, "color"), glm::vec4(1, 0, 0, 1));
    }

    void editingASharedMaterialChangesAllItsUsers() {
        Project project = tank();
        const auto scene = stageProject(project, m_assets).scene;
        project.materials = {{.name = "Paint", .effect = "toon"}};
        for (const int node : {Hull, Crate})
            assignMaterials(project, *scene, {{node, anySlot}}, MaterialEntry{.use = "Paint"});
        editMaterials(project, *scene, {{Crate, anySlot}}, [](MaterialEntry& entry) { entry.values["bands"] = 5; });
        QCOMPARE(value(project, 0, "bands").x, 5);
        QCOMPARE(stageProject(project, m_assets).materials.size(), 1);
    }

    void aPresetsMaterialThatInheritsKeepsEachPartsPaint() {
        Project project = tank();
        const auto scene = stageProject(project, m_assets).scene;
        project.materials = {
            {.name = "Green", .effect = "standard", .values = {{"color", "#00ff00"}, {"metallic", 1}}}};
        assignMaterials(project, *scene, {{Crate, anySlot}}, MaterialEntry{.use = "Green"});
        assignMaterials(project, *scene, {{Turret, 1}},
                        MaterialEntry{.effect = "unlit", .values = {{"color", "#0000ff"}}});
        applyPreset(project, *scene, {.material = MaterialEntry{.effect = "toon", .inherit = true}}, {});
        QCOMPARE(materials(project), "ttttt");
        COMPARE_NEAR(value(project, 2, "color"), glm::vec4(1, 0, 0, 1));
        COMPARE_NEAR(value(project, 3, "color"), glm::vec4(0, 0, 1, 1));
        COMPARE_NEAR(value(project, 4, "color"), glm::vec4(0, 1, 0, 1));
        applyPreset(project, *scene, {.material = MaterialEntry{.effect = "unlit"}}, {});
        QCOMPARE(materials(project), "uuuuu");
        COMPARE_NEAR(value(project, 3, "color"), glm::vec4(1));
    }

    void problemsNameTheirLine_data() {
        QTest::addColumn<QByteArray>("entry");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* entry, const char* message) {
            QTest::newRow(entry) << QByteArray(entry) << message;
        };
        row("'effects': [{'effect': 'outlien'}]", "error: there is no effect 'outlien'. Did you mean 'outline'?");
        row("'effects': [{}]", "error: this entry names no 'effect'");
        row("'effects': [{'effect': 'hull', 'targets': ['Tank/Hlul/Turret']}]",
            "error: there is no node 'Tank/Hlul/Turret'. Did you mean 'Hull'?");
        row("'effects': [{'effect': 'hull', 'exclude': ['Tnak']}]",
            "error: there is no node 'Tnak'. Did you mean 'Tank'?");
        row("'effects': [{'effect': 'hull', 'values': {'widht': 1}}]",
            "warning: 'hull' has no parameter 'widht'. Did you mean 'width'?");
        row("'effects': [{'effect': 'hull', 'values': {'width': '1'}}]", "error: 'width' must be a number, not \"1\"");
        row("'effects': [{'effect': 'hull', 'values': {'units': 'feet'}}]",
            "error: 'units' must be one of pixels, world, object, not \"feet\"");
        row("'assignments': [{'node': 'Tank/Hull', 'slot': 2}]", "error: 'Tank/Hull' has no slot 2");
        row("'assignments': [{'node': 'Tank', 'material': {'use': 'Gone'}}]",
            "error: there is no shared material 'Gone'");
        row("'assignments': [{'node': 'Tank', 'material': {'effect': 'bloom'}}]",
            "error: 'bloom' is no material: it has no pass with draw(surface)");
    }

    void problemsNameTheirLine() {
        QFETCH(QByteArray, entry);
        QFETCH(QString, message);
        const QByteArray text = "{'limn': 1, 'objects': [{'name': 'Tank', 'model': 'tank.glb'}],\n" + entry + '}';
        Diagnostics diagnostics;
        const QString path = m_folder.path("a.limn");
        const Stage stage =
            stageProject(parseProject(QString(text).replace('\'', '"'), path, diagnostics).value(), m_assets);
        QCOMPARE(stage.diagnostics.toString(), path + ":2: " + message);
        QVERIFY(stage.materials.at(0).look.effect);
    }

    void missingFilesAreListedOnceAndTheRestIsStaged() {
        const QStringList gone{m_folder.path("gone.glb"), m_folder.path("gone.glsl"), m_folder.path("gone.png")};
        const Stage stage =
            stageProject({.objects = {{.name = "Gone", .model = gone[0]}, {.shape = "cube"}},
                          .effects = {{.effect = gone[1], .targets = {Targets::Kind::Listed, {"Gone/Part"}}},
                                      {.effect = "hull", .values = {{"widthMap", gone[2]}}}}},
                         m_assets);
        QStringList missing;
        for (const Diagnostic& problem : stage.diagnostics.items())
            missing << problem.missingFile;
        QCOMPARE(missing, gone);
        QCOMPARE(stage.files, QSet<QString>(gone.begin(), gone.end()));
        QCOMPARE(stage.scene->parts.size(), 1);
        QVERIFY(stage.effects[0].hasErrors && !stage.effects[1].hasErrors && stage.effects[1].draws());
    }

    void theSceneIsKeptWhileOnlyValuesChange() {
        Project project = tank();
        const Stage first = stageProject(project, m_assets);
        project.objects[0].position.x = 1;
        QVERIFY(stageProject(project, m_assets, &first).scene == first.scene);
        project.objects[0].name = "Other";
        QCOMPARE(stageProject(project, m_assets, &first).scene->find("Other/Hull"), Hull);
    }

    void limitsAreReported() {
        Project project{.objects = {{}}, .effects = std::vector<EffectEntry>(limits::effects, {.effect = "outline"})};
        SceneObject* deepest = &project.objects.front();
        for (int depth = 1; depth < limits::hierarchyDepth; ++depth)
            deepest = &deepest->children.emplace_back();
        VERIFY_SILENT(stageProject(project, m_assets).diagnostics);
        Diagnostics diagnostics;
        QVERIFY(parseProject(formatProject(project, "/"), "/a.limn", diagnostics) == project);
        deepest->children.emplace_back();
        project.effects.push_back({.effect = "outline"});
        VERIFY_SAYS(stageProject(project, m_assets).diagnostics, "nest deeper than the limit of 256");
        VERIFY_SAYS(stageProject(project, m_assets).diagnostics, "more effects than the limit of 64");
    }
};

LIMN_TEST(StageTest)
#include "StageTest.moc"
