#include "core/editing/MapSets.h"
#include "core/editing/MaterialDrops.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <QFileInfo>

using namespace limn;
using namespace limn::test;

class MapDropTest : public QObject {
    Q_OBJECT

    /// Such as "normal=a_dx.png:dx roughness=a_orm.png:g".
    static QString describe(const MapSet& set) {
        QStringList parts;
        for (const auto& [kind, map] : set.maps)
            parts << kind + '=' + QFileInfo(map.path.value_or(QString())).fileName() +
                         (map.options.channel >= 0 ? QString(':') + "rgba"[map.options.channel] : QString()) +
                         (map.options.invert ? ":inverted" : "") + (map.options.flipGreen ? ":dx" : "");
        return parts.join(' ');
    }

    static QString writeMaps(const Folder& folder, const QString& names) {
        for (const QString& name : names.split(' '))
            folder.write("maps/" + name, png({QColor(90, 90, 90)}));
        return folder.path("maps");
    }

    /// One node of two triangles: the material Skin round (0.2, 0.2, 0), and Cloth 1 behind it.
    static Project twoSlots(const Folder& folder) {
        Gltf gltf;
        gltf.floats({0, 0, -1, 1, 0, -1, 0, 1, -1}, "VEC3");
        gltf.primitive(
            "{'attributes': {'POSITION': 0}, 'material': 0}, {'attributes': {'POSITION': 1}, 'material': 1}");
        gltf.set("materials", "[{'name': 'Skin'}, {'name': 'Cloth'}]");
        return {.objects = {{.name = "Hero", .model = folder.write("hero.glb", gltf.glb())}}};
    }

    static void open(Workspace& workspace, const Project& project) {
        workspace.assets().setInBackground(false);
        workspace.open(project, {});
    }

private slots:
    void namesAreReadAsTheirToolsWriteThem_data() {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("found");
        QTest::newRow("Substance") << "M_Base_Color.png M_Mixed_AO.png M_Normal_DirectX.png M_Metallic.1001.png"
                                   << "color=M_Base_Color.png metallic=M_Metallic.1001.png "
                                      "normal=M_Normal_DirectX.png:dx occlusion=M_Mixed_AO.png";
        QTest::newRow("Poly Haven")
            << "old_metal_diff_4k.jpg old_metal_nor_dx_4k.png old_metal_nor_gl_4k.exr old_metal_nor_gl_4k.png "
               "old_metal_arm_4k.jpg old_metal_rough_4k.jpg"
            << "color=old_metal_diff_4k.jpg metallic=old_metal_arm_4k.jpg:b normal=old_metal_nor_gl_4k.png "
               "occlusion=old_metal_arm_4k.jpg:r roughness=old_metal_rough_4k.jpg";
        QTest::newRow("ambientCG")
            << "Metal032.png Metal032_1K-JPG_Color.jpg Metal032_1K-JPG_NormalDX.jpg Metal032_1K-JPG_NormalGL.jpg "
               "Metal032_1K-JPG_Displacement.jpg"
            << "color=Metal032_1K-JPG_Color.jpg height=Metal032_1K-JPG_Displacement.jpg "
               "normal=Metal032_1K-JPG_NormalGL.jpg";
        QTest::newRow("Unity")
            << "a_MaskMap.png"
            << "metallic=a_MaskMap.png:r occlusion=a_MaskMap.png:g roughness=a_MaskMap.png:a:inverted";
        QTest::newRow("bare") << "albedo.png gloss.png normalMap.png"
                              << "color=albedo.png normal=normalMap.png roughness=gloss.png:inverted";
        QTest::newRow("a coat to wear") << "H_Coat_Color.png H_Coat_Roughness.png"
                                        << "color=H_Coat_Color.png roughness=H_Coat_Roughness.png";
        QTest::newRow("a coat of lacquer") << "H_Color.png H_Coat_Roughness.png"
                                           << "clearcoatRoughness=H_Coat_Roughness.png color=H_Color.png";
        QTest::newRow("the user's kind") << "a_WearMask.png storm.png"
                                         << "wearMask=a_WearMask.png";
    }

    void namesAreReadAsTheirToolsWriteThem() {
        QFETCH(const QString, names);
        QFETCH(const QString, found);
        const Folder folder;
        const std::vector<MapSet> sets = findMapSets(imagesIn({writeMaps(folder, names)}), {"wearMask"});
        QCOMPARE(sets.size(), 1U);
        QCOMPARE(describe(sets[0]), found);
    }

    void aSetFillsTheSlotsAsOneStep() {
        const Folder folder;
        Workspace workspace;
        const MaterialEntry red{.effect = "standard", .values = {{"color", "#ff000080"}}};
        open(workspace, {.objects = {{.name = "Ball", .shape = "sphere", .material = red}}});
        const QString said = dropMaps(workspace, {writeMaps(folder, "textures/a_col.png textures/a_ORM.png a.png")}, 0);
        QCOMPARE(said, "Assigned 2 images. Not used: a.png");
        const QJsonObject values = workspace.project().objects[0].material.value_or(MaterialEntry()).values;
        QCOMPARE(values["color"], "#ffffff80");
        QCOMPARE(values["metallic"], 1);
        QCOMPARE(values["roughness"], 1);
        for (const char* slot : {"metallicMap", "roughnessMap", "occlusionMap"})
            QCOMPARE(values[slot], folder.path("maps/textures/a_ORM.png"));
        VERIFY_SILENT(workspace.problems());
        QCOMPARE(workspace.document().undoStack().count(), 1);

        VERIFY_CONTAINS(dropMaps(workspace, {folder.write("x.png", {}), folder.write("y.png", {})}, 0), "No name");
        QCOMPARE(workspace.document().undoStack().count(), 1);
    }

    void aMapGoesToTheChannelThatTheShaderReads() {
        const Folder folder;
        const Parameter readsAlpha{.type = Parameter::Type::Texture, .slot = {{"roughness"}, 3}};
        const QString maps = writeMaps(folder, "a_orm.png gray.png");
        QCOMPARE(mapFromFile(readsAlpha, maps + "/a_orm.png").options.channel, 1);
        QCOMPARE(mapFromFile(readsAlpha, maps + "/gray.png").options.channel, 0);
        QCOMPARE(mapFromFile(readsAlpha, folder.write("clear.png", png({QColor(0, 0, 0, 9)}))).options.channel, -1);
    }

    void eachSetGoesToTheMaterialOfItsName() {
        const Folder folder;
        Workspace workspace;
        open(workspace, twoSlots(folder));
        dropMaps(workspace, {writeMaps(folder, "Hero_Skin_Color.png Hero_Cloth_Color.png Hero_OldCloth_Color.png")},
                 -1);
        const MaterialChoices choices(workspace.project(), workspace.scene());
        const int node = workspace.scene().parts.at(0).node;
        QCOMPARE(workspace.project().assignments.size(), 2U);
        QCOMPARE(choices.entryFor(node, 0)->values["colorMap"], folder.path("maps/Hero_Skin_Color.png"));
        QCOMPARE(choices.entryFor(node, 1)->values["colorMap"], folder.path("maps/Hero_Cloth_Color.png"));
    }

    void aPointNamesItsSlot() {
        const Folder folder;
        Workspace workspace;
        Project project = twoSlots(folder);
        project.objects[0].position.x = 5;
        open(workspace, project);
        const auto slotAt = [&](float z) {
            const Scene& scene = workspace.scene();
            return siteAt(scene, *workspace.stage().poseAt(0), scene.parts.at(0).node, {5.2, 0.2, z}, {0, 0, -1}).slot;
        };
        QCOMPARE(slotAt(0.001F), 0);
        QCOMPARE(slotAt(-1.001F), 1);
        QCOMPARE(slotAt(-0.5F), MaterialChoices::anySlot);
    }
};

LIMN_TEST(MapDropTest)
#include "MapDropTest.moc"
