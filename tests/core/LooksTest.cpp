#include "core/editing/EffectEdits.h"
#include "core/editing/PresetFiles.h"
#include "core/editing/SceneEdits.h"
#include "core/editing/Snapshots.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

using namespace limn;
using namespace limn::test;

class LooksTest : public QObject {
    Q_OBJECT

    /// One mesh, with a slot for each material.
    QString writeModel(const QString& name, const QByteArrayList& materials) {
        QByteArrayList primitives;
        QByteArrayList entries;
        for (const QByteArray& material : materials) {
            primitives << "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': " +
                              QByteArray::number(entries.size()) + '}';
            entries << "{'name': '" + material + "', 'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]}}";
        }
        Gltf gltf;
        gltf.floats({0, 0, 1, 0, 0, 1}, "VEC2");
        gltf.primitive(primitives.join(',')).set("materials", '[' + entries.join(',') + ']');
        return m_folder.write(name, gltf.glb());
    }

    Project parsed(QString text) {
        Diagnostics diagnostics;
        return parseProject(text.replace('\'', '"'), m_folder.path("a.limn"), diagnostics).value();
    }

    /// An x for each part that is a target.
    static QString targetsOf(const Stage& stage, size_t effect) {
        QString marks;
        for (int part = 0; part < int(stage.scene->parts.size()); ++part)
            marks += stage.isTarget(stage.effects.at(effect), part) ? 'x' : '-';
        return marks;
    }

    static QStringList materialsOf(const Stage& stage) {
        QStringList names;
        for (const int material : stage.partMaterials)
            names << QFileInfo(stage.materials[material].look.effect->files[0]).baseName();
        return names;
    }

    Folder m_folder;
    Assets m_assets;

private slots:
    void initTestCase() {
        writeModel("hero.glb", {"Skin", "Eyes", "Hair"});
        writeModel("rival.glb", {"Eyes", "Cloak"});
        m_folder.write("skin.png", png({Qt::red}));
    }

    void materialsAreTargets() {
        Project project = parsed(
            R"({'limn': 1, 'objects': [{'name': 'Hero', 'model': 'hero.glb'}, {'name': 'Rival', 'model': 'rival.glb'}],
            'effects': [{'effect': 'hull', 'exclude': [{'material': 'Eyes'}]},
                        {'effect': 'hull', 'targets': ['Rival', {'material': 'Hair'}]},
                        {'effect': 'hull', 'targets': [{'material': 'Eyes'}], 'exclude': ['Hero']}]})");
        Stage stage = stageProject(project, m_assets);
        VERIFY_SILENT(stage.diagnostics);
        QCOMPARE(QStringList({targetsOf(stage, 0), targetsOf(stage, 1), targetsOf(stage, 2)}),
                 QStringList({"x-x-x", "--xxx", "---x-"}));

        setMaterialTarget(project, *stage.scene, 1, stage.scene->parts[4], false);
        renameObject(project, *stage.scene, 1, "Friend");
        project = parsed(formatProject(project, m_folder.path()));
        QCOMPARE(targetsOf(stageProject(project, m_assets), 1), "--xx-");
        project.effects[0].exclude = QStringList{materialTarget("Eyez")};
        VERIFY_SAYS(stageProject(project, m_assets).diagnostics, "no model has a material 'Eyez'. Did you mean");
    }

    void aLookGoesFromOneModelToAnother() {
        const Project first =
            parsed(R"({'limn': 1, 'background': '#102030', 'light': {'azimuth': 77, 'toneMapping': true},
            'objects': [{'name': 'Ground', 'shape': 'plane', 'material': {'values': {'color': '#ff0000'}}},
                        {'name': 'Hero', 'model': 'hero.glb', 'material': {'effect': 'toon', 'values': {'colorMap': 'skin.png', 'bands': 4}}}],
            'assignments': [{'node': 'Hero/Plate', 'slot': 1, 'material': {'effect': 'unlit', 'inherit': true}}],
            'effects': [{'effect': 'hull', 'exclude': [{'material': 'Eyes'}, {'material': 'Hair'}, 'Ground'],
                         'values': {'width': {'keys': [{'time': 0, 'value': 1}, {'time': 2, 'value': 5}]}}},
                        {'effect': 'wireframe', 'targets': [{'material': 'Eyes'}]},
                        {'effect': 'outline', 'targets': 'selection'}, {'effect': 'scan', 'targets': ['Ground']}]})");
        CapturedLook look = captureLook(first, stageProject(first, m_assets), m_assets);
        QCOMPARE(look.subjects, QStringList{"Hero"});
        QCOMPARE(look.belongs, std::vector<bool>({true, true, false, false}));
        Project outlined = first;
        outlined.effects.erase(outlined.effects.begin(), outlined.effects.begin() + 2);
        QCOMPARE(captureLook(outlined, stageProject(outlined, m_assets), m_assets).belongs,
                 std::vector<bool>({true, false}));
        look.preset.effects.resize(2);
        Diagnostics diagnostics;
        QVERIFY(savePreset(look.preset, m_folder.path("look.limnpreset"), m_assets, diagnostics));
        const Preset preset = loadPreset(m_folder.path("look.limnpreset"), diagnostics).value();
        VERIFY_SILENT(diagnostics);
        QVERIFY(preset.files.isEmpty());

        Project second = parsed(R"({'limn': 1, 'backgroundTop': '#ffffff', 'light': {'shadows': true},
            'objects': [{'name': 'Rival', 'model': 'rival.glb'}, {'name': 'Extra', 'model': 'rival.glb'}]})");
        QCOMPARE(applyPreset(second, *stageProject(second, m_assets).scene, preset, {Targets::Kind::Listed, {"Rival"}}),
                 QStringList{"Hair"});
        const Stage stage = stageProject(second, m_assets);
        VERIFY_SILENT(stage.diagnostics);
        QCOMPARE(materialsOf(stage), QStringList({"unlit", "toon", "standard", "standard"}));
        QCOMPARE(targetsOf(stage, 0) + ' ' + targetsOf(stage, 1), "-x-- x---");
        const auto valueOf = [](const Look& own, const char* name) {
            return own.values.at(own.effect->parameterIndex(name)).numbers;
        };
        const Look& cloak = stage.materials[stage.partMaterials[1]].look;
        QCOMPARE(valueOf(cloak, "bands").x, 4.0);
        COMPARE_NEAR(valueOf(cloak, "color"), glm::dvec4(0, 1, 0, 1));
        QCOMPARE(valueOf(stage.at(1).effects[0].look, "width").x, 3.0);
        QVERIFY(second.light.azimuth == 77 && second.light.toneMapping && !second.light.shadows);
        QVERIFY(second.background == first.background && !second.backgroundTop);
    }

    void mapsAndTheirMultipliersStayWithTheirModel() {
        Project project = parsed(R"({'limn': 1, 'objects': [{'name': 'Hero', 'model': 'hero.glb', 'material': {'values':
            {'metallicMap': 'skin.png', 'metallic': 1, 'emissiveMap': 'skin.png', 'emissive': '#ffffff', 'roughness': 0.25,
             'colorMap': 'skin.png', 'color': '#ff8080', 'normalMap': 'skin.png'}}}]})");
        const Stage stage = stageProject(project, m_assets);
        QCOMPARE(captureLook(project, stage, m_assets).preset.material.value().values.keys(),
                 QStringList({"color", "roughness"}));
        applyLook(project, *stage.scene, {.material = MaterialEntry{.effect = "toon", .inherit = true}}, {}, m_assets);
        QCOMPARE(project.objects[0].material.value().values.keys(),
                 QStringList({"color", "colorMap", "emissiveMap", "normalMap"}));
        VERIFY_SILENT(stageProject(project, m_assets).diagnostics);
    }

    void paintThatALookHasNoPlaceForIsSetAside() {
        Project project =
            parsed(R"({'limn': 1, 'objects': [{'shape': 'cube', 'material': {'values': {'color': '#ff8080'}}}]})");
        const MaterialEntry material{.effect = ":/shaders/unity/stand-ins/unlit-color.shader", .inherit = true};
        applyLook(project, *stageProject(project, m_assets).scene, {.material = material}, {}, m_assets);
        VERIFY_SILENT(stageProject(project, m_assets).diagnostics);
        QCOMPARE(project.objects[0].material.value().setAside.keys(), QStringList{"color"});
    }

    void aLookIsAddedOnceAndItsKeysPlay() {
        const Preset preset{.effects = parsed(R"({'limn': 1, 'effects': [{'effect': 'hull', 'values':
            {'width': {'keys': [{'time': 0, 'value': 1}, {'time': 7, 'value': 5}]}}}]})")
                                           .effects};
        Project project{.effects = {{.effect = "hull"}}};
        for (int times = 0; times < 2; ++times)
            applyLook(project, Scene(), preset, {}, m_assets);
        QCOMPARE(project.effects.size(), 2U);
        QCOMPARE(project.timeline.duration, 7.0);
    }

    void aSharedMaterialsNewNameReachesSnapshots() {
        Project project = parsed(R"({'limn': 1, 'materials': [{'name': 'Ink', 'effect': 'toon'}],
            'objects': [{'name': 'Hero', 'model': 'hero.glb', 'material': {'use': 'Ink'}}]})");
        const auto scene = stageProject(project, m_assets).scene;
        keepSnapshot(project, *scene, "Kept");
        renameSharedMaterial(project, "Ink", "Wall");
        QCOMPARE(presentSnapshot(project, *scene), 0);
    }

    void aPresetSetsOnlyTheLightThatItNames() {
        Diagnostics diagnostics;
        const auto load = [&](const QByteArray& light) {
            return loadPreset(m_folder.write("light.limnpreset", R"({"limn-preset": 1, "light": )" + light + '}'),
                              diagnostics)
                .value();
        };
        Project project{.light = {.azimuth = 12}};
        applyPreset(project, Scene(), load(R"({"exposure": 2})"), {});
        QVERIFY(project.light == Light({.azimuth = 12, .exposure = 2}));
        load(R"({"exposure": "bright"})");
        VERIFY_SAYS(diagnostics, "light.limnpreset:1: error: 'exposure' must be");
    }

    void swappingASnapshotInLosesNoLook() {
        Project project = parsed(
            R"({'limn': 1, 'materials': [{'name': 'Ink', 'effect': 'toon'}], 'effects': [{'effect': 'hull', 'targets': ['Hero']}],
            'objects': [{'name': 'Hero', 'model': 'hero.glb', 'material': {'use': 'Ink'}}]})");
        const auto scene = [&] { return stageProject(project, m_assets).scene; };
        keepSnapshot(project, *scene(), "Toon");
        project.objects[0].material.reset();
        project.materials = {{.name = "Flat", .effect = "unlit"}};
        project.objects.push_back({.name = "Box", .shape = "cube", .material = MaterialEntry{.use = "Flat"}});
        project.effects.clear();
        project.light.exposure = 1;
        renameObject(project, *scene(), 0, "Knight");
        project = parsed(formatProject(project, m_folder.path()));
        const Project plain = project;

        QCOMPARE(swapInSnapshot(project, *scene(), 0), "Before Toon");
        const Stage stage = stageProject(project, m_assets);
        VERIFY_SILENT(stage.diagnostics);
        QCOMPARE(materialsOf(stage), QStringList({"toon", "toon", "toon", "unlit"}));
        QCOMPARE(targetsOf(stage, 0), "xxx-");
        QCOMPARE(stage.light.exposure, 0.0);
        QCOMPARE(swapInSnapshot(project, *scene(), 1), QString());
        project.snapshots.pop_back();
        QVERIFY(project == plain);
    }
};

LIMN_TEST(LooksTest)
#include "LooksTest.moc"
