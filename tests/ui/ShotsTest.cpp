#include "core/editing/PresetLibrary.h"
#include "core/project/CameraKeys.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Gltf.h"
#include "tests/ui/Editor.h"
#include "ui/panels/OutlinerModel.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

/// The model `Box`, seen flat on. Its node `Body` has a red triangle of `Skin` at the origin, and one of a second
/// material two to the left. Its node `Lid` has the first again, two above. It has clips that move nothing that shows.
QString writeBox(const Folder& folder, const QByteArray& second, const QByteArray& effects = {}) {
    Gltf gltf;
    gltf.floats({-2, 0, 0, -1, 0, 0, -2, 1, 0}, "VEC3");
    gltf.floats({0, 2}, "SCALAR");
    gltf.floats({0, 0, 0, 1, 0, 0}, "VEC3");
    const QByteArray skin = "{'attributes': {'POSITION': 0}, 'material': 0}";
    gltf.set("meshes", "[{'primitives': [" + skin + ", {'attributes': {'POSITION': 1}, 'material': 1}]}," +
                           "{'primitives': [" + skin + "]}]");
    const QByteArray red = "'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}";
    gltf.set("materials", "[{'name': 'Skin', " + red + ", {'name': '" + second + "', " + red + ']');
    gltf.set("nodes",
             "[{'name': 'Body', 'mesh': 0}, {'name': 'Lid', 'mesh': 1, 'translation': [0, 2, 0]}, {'name': 'Bone'}]");
    gltf.set("scenes", "[{'nodes': [0, 1, 2]}]");
    QByteArrayList clips;
    for (const QByteArray name : {"Idle", "Run_Left", "Walk_Left", "Walk_Right"})
        clips << "{'name': '" + name +
                     "', 'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]," +
                     "'samplers': [{'input': 2, 'output': 3}]}";
    folder.write("box.glb", gltf.set("animations", '[' + clips.join(',') + ']').glb());
    return folder.write("box.limn", R"({"limn": 1, "background": "#000000",
        "camera": {"position": [0, 1, 5], "target": [0, 1, 0], "projection": "orthographic", "height": 7},
        "objects": [{"name": "Box", "model": "box.glb"}], "effects": [)" +
                                        effects + "]}");
}

void clickInOutliner(Editor& editor, const QString& name, int column) {
    editor.type("Search nodes", name);
    auto* tree = editor.find<QTreeView>("Outliner");
    const QModelIndex found =
        tree->model()->match(tree->model()->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchRecursive).at(0);
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(found.siblingAtColumn(column)).center());
}

} // namespace

/// Parts, material slots, clips, shot cameras, looks and snapshots.
class ShotsTest : public QObject {
    Q_OBJECT

    const glm::vec3 skin{0.2, 0.2, 0};
    const glm::vec3 eyes{-1.8, 0.2, 0};
    const glm::vec3 lid{0.2, 2.2, 0};
    const QByteArray greenFill = R"({"effect": "outline", "values": {"width": 0, "fill": "#00ff00"}})";

private slots:
    void aPartMovesByItsPlaneAndAlongItsOwnAxes() {
        const Folder folder;
        Editor editor({writeBox(folder, "Eyes")});
        editor.click(lid);
        editor.key(Qt::Key_W);
        const QPoint pivot = editor.at({0, 2, 0});
        const QPoint inPlane = pivot + QPoint(34, -34);
        drag(&editor.viewport(), inPlane, inPlane + editor.at({1, 1, 0}) - pivot, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(editor.project().parts.at(0).node, "Box/Lid");
        QVERIFY(editor.project().parts[0].position == glm::dvec3(1, -1, 0));
        QCOMPARE(editor.colorAt(lid), QColor(Qt::black));

        editor.showTab("Object");
        editor.type("Rotation z", "90");
        editor.viewport().setFocus();
        editor.key(Qt::Key_X);
        const QPoint ownY = editor.at({1, 1, 0}) - QPoint(80, 0);
        drag(&editor.viewport(), ownY, ownY + editor.at({0, 0, 0}) - editor.at({1, 0, 0}), Qt::LeftButton,
             Qt::ControlModifier);
        QVERIFY(glm::distance(editor.project().parts[0].position, glm::dvec3(0, -1, 0)) < 1e-6);
        editor.key(Qt::Key_I);
        QCOMPARE(editor.project().parts[0].keys.keys(), (QStringList{"position", "rotation", "scale"}));
        QVERIFY(editor.project().objects[0].keys.isEmpty());
    }

    void aMaterialIsPickedEditedAndLeftOutOfAnEffect() {
        const Folder folder;
        Editor editor({writeBox(folder, "Eyes", greenFill)});
        clickInOutliner(editor, "Eyes", OutlinerModel::Target);
        QCOMPARE(editor.project().effects[0].exclude, QStringList{materialTarget("Eyes")});
        QCOMPARE(editor.find<QComboBox>("Targets")->currentText(), "All but material Eyes");
        QCOMPARE(editor.colorAt(skin), QColor(Qt::green));
        QVERIFY(editor.colorAt(eyes) != Qt::green);

        editor.click(eyes);
        editor.click(eyes);
        QCOMPARE(editor.find<QTreeView>("Outliner")->selectionModel()->selectedRows().value(0).data(), "Eyes");
        editor.showTab("Material");
        editor.pickChoice("Material", "Unlit");
        editor.type("Color as hex", "#0000ff");
        QCOMPARE(editor.colorAt(eyes), QColor(Qt::blue));
        QCOMPARE(editor.project().assignments.size(), 1U);

        clickInOutliner(editor, "Skin", OutlinerModel::Name);
        editor.key(Qt::Key_P);
        QCOMPARE(editor.project().effects[0].targets.paths, QStringList{materialTarget("Skin")});
        QCOMPARE(editor.colorAt(lid), QColor(Qt::green));
    }

    void aLookGoesToAnotherModelAndSaysWhatItLacks() {
        const auto line = [](Editor& editor, const char* text) {
            return editor.find<QTreeWidget>("Contents")->findItems(text, Qt::MatchRecursive).at(0);
        };
        {
            const Folder folder;
            Editor editor({writeBox(folder, "Eyes", R"({"effect": "hull", "exclude": [{"material": "Eyes"}]})")});
            editor.choose({"Edit", "Select All"});
            editor.showTab("Material");
            editor.pickChoice("Material", "Unlit");
            editor.showTab("Light");
            editor.type("Direction", "77");
            editor.type("Background as hex", "#123456");
            QString said;
            QTimer answer;
            connect(&answer, &QTimer::timeout, [&] {
                QWidget* dialog = QApplication::activeModalWidget();
                if (!dialog)
                    return;
                answer.stop();
                said = line(editor, "Hull")->text(1);
                auto* tree = editor.find<QTreeWidget>("Contents", dialog);
                tree->setCurrentItem(line(editor, "Background"));
                QTest::keyClick(tree, Qt::Key_Space);
                editor.type("Name", "Flat", dialog);
            });
            answer.start(10);
            editor.choose({"Presets", "Save as a Preset"});
            QCOMPARE(said, "not on material Eyes");
        }
        const Folder folder;
        Editor editor({writeBox(folder, "Visor")});
        editor.drop(&editor.viewport(), editor.at(skin), userPresetPath("Flat"));
        QVERIFY(editor.find<QLabel>("Notice")->text().endsWith("Eyes"));
        QCOMPARE(editor.project().light.azimuth, 77.0);
        QCOMPARE(editor.project().background.toHex(), "#000000");
        QCOMPARE(editor.colorAt(skin), QColor(Qt::red));
        QVERIFY(std::ranges::none_of(listMaterials(), [](const LibraryEntry& entry) { return entry.name == "Flat"; }));
    }

    void snapshotsAreKeptSwappedAndCompared() {
        const Folder folder;
        Editor editor({writeBox(folder, "Eyes", greenFill)});
        const auto name = Answer::typing("Green & flat");
        editor.choose({"Snapshots", "Take a Snapshot"});
        editor.type("Fill as hex", "#0000ff");
        editor.choose({"Snapshots", "Green  flat"});
        QCOMPARE(editor.colorAt(skin), QColor(Qt::green));
        editor.choose({"Snapshots", "Compare With", "Before Green  flat"});
        QCOMPARE(editor.colorAt(eyes), QColor(Qt::blue));
        QCOMPARE(editor.colorAt(skin), QColor(Qt::green));
        const auto other = Answer::typing("Blue");
        editor.choose({"Snapshots", "Rename", "Before Green  flat"});
        editor.choose({"Snapshots", "Delete", "Green  flat"});
        QCOMPARE(editor.project().snapshots.size(), 1U);
        QCOMPARE(editor.project().snapshots[0].name, "Blue");
    }

    void theClipPickerFiltersTriesAndTimes() {
        const Folder folder;
        Editor editor({writeBox(folder, "Eyes")});
        const auto box = [&] { return editor.project().objects[0]; };
        QTest::mouseClick(editor.find<QPushButton>("Clip"), Qt::LeftButton);
        auto* search = editor.find<QLineEdit>("Search clips");
        QTest::keyClicks(search, "left");
        for (const char* clip : {"Run_Left", "Walk_Left", "Walk_Left"}) {
            QTest::keyClick(search, Qt::Key_Down);
            QCOMPARE(box().clip, clip);
        }
        QCOMPARE(editor.undoSteps(), 1);
        editor.type("Speed", "4");
        editor.type("Offset", "-1");
        QTest::keyClick(editor.find<QCheckBox>("Loop the clip"), Qt::Key_Space);
        QTest::keyClick(search, Qt::Key_Return);
        QVERIFY(box().clipSpeed == 4 && box().clipOffset == -1 && !box().clipLoop);
        editor.choose({"Timeline", "Fit the Duration to the Clip"});
        QCOMPARE(editor.project().timeline.duration, 0.5);
    }

    void aShotCameraOutlastsViewKeysAndIsExported() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.type("Duration in seconds", "0.1");
        editor.choose({"View", "Shot Cameras", "Add a Shot Camera"});
        editor.choose({"View", "Shot Cameras", "Key from View"});
        editor.type("Time in seconds", "0.05");
        editor.viewport().setFocus();
        editor.key(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(!editor.viewport().settings().shot);
        editor.key(Qt::Key_0, Qt::ControlModifier);
        QVERIFY(editor.viewport().settings().shot == "Shot");
        const Camera shot = editor.project().cameras.at("Shot");
        QVERIFY(cameraAt(shot, 0).position.z > 0 && cameraAt(shot, 1).position.z < 0);
        editor.key(Qt::Key_7);
        QVERIFY(editor.project().cameras.at("Shot") == shot);
        // An orthographic camera has no field of view to set.
        editor.showTab("Camera");
        QTest::keyClick(editor.find<QCheckBox>("Orthographic"), Qt::Key_Space);
        editor.type("Field of view", "500");
        QCOMPARE(editor.project().cameras.at("Shot").fov, 179.0);
        QTest::keyClick(editor.find<QCheckBox>("Orthographic"), Qt::Key_Space);

        editor.key(Qt::Key_E, Qt::ControlModifier);
        QWidget* dialog = QApplication::activeModalWidget();
        editor.pickChoice("Content", "Timeline", dialog);
        QTest::keyClick(editor.find<QCheckBox>("Lock aspect ratio", dialog), Qt::Key_Space);
        editor.type("Width", "200", dialog);
        editor.type("Height", "100", dialog);
        QVERIFY(std::abs(editor.viewport().frame().width() - 2 * editor.viewport().frame().height()) < 1e-6);
        QVERIFY(formatProject(editor.project(), {}).contains(R"("aspect": 2)"));
        const auto file = Answer::typing(folder.path("shot.png"));
        QTest::keyClick(dialog, Qt::Key_Return);
        const QPoint onLeft = (QPointF(100, 50) - QPointF(100, 100) / shot.height).toPoint();
        QCOMPARE(QImage(folder.path("shot-0000.png")).pixelColor(onLeft), QColor(Qt::red));
        QCOMPARE(QImage(folder.path("shot-0002.png")).pixelColor(onLeft), QColor(Qt::blue));

        const auto name = Answer::typing("Close");
        editor.choose({"View", "Shot Cameras", "Rename"});
        QCOMPARE(editor.project().cameras.begin()->first, "Close");
        editor.choose({"View", "Shot Cameras", "Delete"});
        QVERIFY(editor.project().cameras.empty());
    }
};

LIMN_TEST(ShotsTest)
#include "ShotsTest.moc"
