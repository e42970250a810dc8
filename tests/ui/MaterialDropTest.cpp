#include "core/editing/PresetLibrary.h"
#include "tests/support/Gltf.h"
#include "tests/ui/Editor.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

class MaterialDropTest : public QObject {
    Q_OBJECT

    const glm::vec3 left{-1, 1, 0};
    const glm::vec3 right{1, 1, 0};

    static QListWidgetItem* materialNamed(Editor& editor, const QString& name) {
        editor.showTab("Materials");
        editor.type("Search materials", name);
        return editor.find<QListWidget>("Materials")->findItems(name, Qt::MatchExactly).at(0);
    }

    static void dragOnto(Editor& editor, QListWidgetItem* item, const glm::vec3& world) {
        QListWidget* list = item->listWidget();
        QWindow* window = editor.window.windowHandle();
        const QPoint from = list->viewport()->mapTo(&editor.window, list->visualItemRect(item).center());
        const QPoint to = editor.viewport().mapTo(&editor.window, editor.at(world));
        QTest::mousePress(window, Qt::LeftButton, {}, from);
        // The drag runs an event loop of its own.
        QTimer carry;
        QObject::connect(&carry, &QTimer::timeout, [&, step = 0]() mutable {
            if (!list->findChild<QDrag*>()) // else this would start it, and wait for itself
                return;
            if (++step <= 3)
                QTest::mouseMove(window, to + QPoint(3 - step, 0));
            else if (step == 4)
                QTest::mouseRelease(window, Qt::LeftButton, {}, to);
        });
        carry.start(50);
        const int steps = editor.undoSteps();
        for (const int step : {2, 14, 16})
            QTest::mouseMove(window, from + QPoint(step, 0));
        EVENTUALLY(editor.undoSteps() == steps + 1);
    }

private slots:
    void cleanup() { QDir(userPresetFolder()).removeRecursively(); }

    void aFolderGoesOnTheObjectUnderIt() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        folder.write("bricks/bricks_diff_1k.png", png({Qt::yellow}));
        folder.write("bricks/bricks_nor_gl_1k.png", png({QColor(128, 128, 255)}));
        editor.drop(&editor.viewport(), editor.at(right), folder.path("bricks"));
        QCOMPARE(editor.colorAt(right), QColor(Qt::yellow));
        QCOMPARE(editor.colorAt(left), QColor(Qt::red));
        QCOMPARE(editor.window.statusBar()->currentMessage(),
                 "Assigned bricks_diff_1k.png. Not used: bricks_nor_gl_1k.png");

        editor.drop(editor.window.menuBar(), {5, 5}, folder.path("bricks"));
        EVENTUALLY(editor.colorAt(left) == QColor(Qt::yellow));
    }

    void aSavedMaterialHasAThumbnailAndGoesOnOneSlot() {
        const Folder folder;
        Gltf gltf;
        gltf.floats({0, 0, 0, 0, 1, 0, -1, 0, 0}, "VEC3");
        gltf.primitive(
            "{'attributes': {'POSITION': 0}, 'material': 0}, {'attributes': {'POSITION': 1}, 'material': 1}");
        gltf.set("materials", "[{'name': 'A'}, {'name': 'B'}]");
        Editor editor({writeTwoSquares(folder), folder.write("plate.glb", gltf.glb())});
        EVENTUALLY(editor.project().objects.size() == 3);
        editor.workspace.document().setCamera({.position = {0, 0, 5}, .orthographic = true, .height = 6});
        editor.workspace.document().apply("Place", [](Project& project) { project.objects[2].position = {0, -2, 0}; });
        editor.click(right);
        editor.showTab("Materials");
        const auto name = Answer::typing("My blue");
        editor.choose({"Presets", "Save the Material as a Preset"});

        QListWidgetItem* item = materialNamed(editor, "My blue");
        EVENTUALLY(item->icon().pixmap(64).toImage().pixelColor(32, 32) == QColor(Qt::blue));
#ifdef Q_OS_WIN
        QSKIP("Windows runs a drag itself, and takes no notice of test events");
#endif
        dragOnto(editor, item, {-0.2, -1.8, 0});
        QCOMPARE(editor.colorAt({-0.2, -1.8, 0}), QColor(Qt::blue));
        QVERIFY(editor.colorAt({0.2, -1.8, 0}) != QColor(Qt::blue));
    }

    void aBuiltInMaterialPreviewsAndGoesOnTheSelection() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        QListWidgetItem* item = materialNamed(editor, "Chalk");
        QWidget* list = item->listWidget()->viewport();
        const QPoint point = item->listWidget()->visualItemRect(item).center();
        QTest::mouseMove(editor.window.windowHandle(), list->mapTo(&editor.window, point));
        EVENTUALLY(editor.colorAt(left).green() > 100);
        QCOMPARE(editor.undoSteps(), 1);
        QTest::mouseClick(list, Qt::LeftButton, {}, point);
        QTest::mouseDClick(list, Qt::LeftButton, {}, point);
        QCOMPARE(editor.project().objects[0].material.value_or(MaterialEntry()).effect, "standard");
        QCOMPARE(editor.colorAt(right), QColor(Qt::blue));
    }
};

LIMN_TEST(MaterialDropTest)
#include "MaterialDropTest.moc"
