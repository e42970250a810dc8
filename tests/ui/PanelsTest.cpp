#include "core/editing/PresetLibrary.h"
#include "tests/ui/Editor.h"
#include "ui/panels/OutlinerModel.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

class PanelsTest : public QObject {
    Q_OBJECT

    const glm::vec3 left{-1, 1, 0};
    const glm::vec3 right{1, 1, 0};

    static void clickCell(QTreeView* tree, int row, int column, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, modifiers,
                          tree->visualRect(tree->model()->index(row, column)).center());
    }

    static void retype(QAbstractItemView* view, const QString& text) {
        auto* edit = view->viewport()->findChild<QLineEdit*>();
        QVERIFY(edit);
        QTest::keyClicks(edit, text);
        QTest::keyClick(edit, Qt::Key_Return);
    }

    static QPoint presetNamed(Editor& editor, const QString& name) {
        editor.showTab("Presets");
        editor.type("Search presets", name);
        auto* list = editor.find<QListWidget>("Presets");
        return list->visualItemRect(list->findItems(name, Qt::MatchExactly).at(0)).center();
    }

private slots:
    void theHintOutlastsMenusAndMessages() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const auto* hint = editor.find<QLabel>("Hint");
        editor.choose({"File", "Save"});
        QVERIFY(!hint->isVisible());
        editor.choose({"Edit", "Select All"});
        EVENTUALLY(hint->isVisible());
    }

    void outlinerSelectsHidesTicksAndSearches() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        auto* tree = editor.find<QTreeView>("Outliner");
        editor.click(right);
        QCOMPARE(tree->selectionModel()->selectedRows().value(0).data().toString(), "Right");
        clickCell(tree, 0, OutlinerModel::Name, Qt::ControlModifier);
        QCOMPARE(editor.project().selection.size(), 2);
        clickCell(tree, 1, OutlinerModel::Target);
        QVERIFY(editor.project().effects[0].targets == (Targets{Targets::Kind::Listed, {"Left"}}));
        clickCell(tree, 1, OutlinerModel::Visible);
        QCOMPARE(editor.colorAt(right), QColor(Qt::black));
        editor.type("Search nodes", "rig");
        QCOMPARE(tree->model()->rowCount(), 1);
    }

    void aDeepNodeKeepsRoomForItsName() {
        const Folder folder;
        QByteArray object = R"({"name": "Longsword", "shape": "cube"})";
        for (int level = 0; level < 12; ++level)
            object = R"({"name": "Bone", "children": [)" + object + "]}";
        Editor editor({folder.write("p.limn", R"({"limn": 1, "objects": [)" + object + "]}")});
        auto* tree = editor.find<QTreeView>("Outliner");
        editor.click({0, 0, 0});
        QCOMPARE(tree->currentIndex().data().toString(), "Longsword");
        const int wanted = tree->sizeHintForIndex(tree->currentIndex()).width();
        EVENTUALLY(tree->visualRect(tree->currentIndex()).width() >= wanted);
    }

    void aWallHidesHalfOfTheSubjectAndSeeThroughShowsIt() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, "")});
        editor.click(left);
        editor.choose({"Effects", "Add Effect", "See through"});
        QVERIFY(editor.project().effects.at(0).targets == (Targets{Targets::Kind::Listed, {"Left"}}));
        editor.type("Power", "0");
        editor.type("Color as hex", "#00ff00");
        editor.choose({"Add", "Wall"});
        QCOMPARE(editor.colorAt({-1.2, 1, 0}), QColor(Qt::red));
        QCOMPARE(editor.colorAt({-0.8, 1, 0}), QColor(Qt::green));

        editor.pickChoice("Targets", "Everything");
        QVERIFY(std::ranges::any_of(editor.window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("shows nothing");
        }));
        editor.choose({"Add", "Ground"});
        QCOMPARE(editor.project().objects.back().position.y, 0.5);
    }

    void aNewShapeStandsBesideTheOthers() {
        const Folder folder;
        Editor editor(
            {folder.write("p.limn", R"({"limn": 1, "camera": {"position": [0, 1, 6], "target": [0, 0, 0]}})")});
        editor.choose({"Add", "Cube"});
        editor.choose({"Add", "Sphere"});
        QVERIFY(editor.project().objects[0].position == glm::dvec3(0, 0.5, 0));
        QVERIFY(editor.project().objects[1].position == glm::dvec3(1, 0.5, 0));
    }

    void editsTheSceneByKeys() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.key(Qt::Key_P);
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(editor.project().effects[0].targets.paths, (QStringList{"Left", "Left 2"}));
        editor.showTab("Object");
        editor.type("Position x", "-1");
        editor.type("Position y", "-1");
        QCOMPARE(editor.colorAt({-1, -1, 0}), QColor(Qt::red));
        editor.click({-1, -1, 0});
        editor.key(Qt::Key_G, Qt::ControlModifier);
        editor.key(Qt::Key_F2);
        retype(editor.find<QTreeView>("Outliner"), "Low");
        EVENTUALLY(editor.project().effects[0].targets.paths == (QStringList{"Left", "Low/Left 2"}));
        editor.key(Qt::Key_H, Qt::ShiftModifier);
        QCOMPARE(editor.project().hidden, (QStringList{"Left", "Right"}));
        editor.key(Qt::Key_Delete);
        QCOMPARE(editor.project().objects.size(), 2U);
        editor.choose({"Add", "Torus"});
        QCOMPARE(editor.project().selection, QStringList{"Torus"});
    }

    void managesTheStack() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const auto names = [&] {
            QStringList found;
            for (const EffectEntry& entry : editor.project().effects)
                found << entry.displayName();
            return found.join(',');
        };
        editor.choose({"Effects", "Add Effect", "Wireframe"});
        editor.choose({"Effects", "Duplicate Effect"});
        QCOMPARE(names(), "outline,wireframe,wireframe 2");
        auto* stack = editor.find<QListWidget>("Effect stack");
        QTest::mouseClick(stack->viewport(), Qt::LeftButton, {}, stack->visualItemRect(stack->item(2)).center());
        editor.key(Qt::Key_F2);
        retype(stack, "<b>mine");
        EVENTUALLY(names() == "outline,wireframe,<b>mine");
        stack->setFocus();
        editor.key(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(names(), "outline,<b>mine,wireframe");
        QTest::mouseClick(stack->viewport(), Qt::LeftButton, {},
                          stack->visualItemRect(stack->item(1)).topLeft() + QPoint(9, 9));
        QVERIFY(!editor.project().effects[1].enabled);

        editor.type("Width", "40"); // beyond the slider's range
        editor.pickChoice("Edges", "Triangles");
        editor.choose({"Effects", "Copy Values"});
        editor.choose({"Effects", "Remove Effect"});
        editor.workspace.setCurrentEffect(1);
        editor.choose({"Effects", "Paste Values"});
        QCOMPARE(editor.project().effects[1].values, (QJsonObject{{"width", 40}, {"edges", "triangles"}}));
        QTest::mouseClick(editor.find<QToolButton>("Reset Width"), Qt::LeftButton);
        QVERIFY(!editor.project().effects[1].values.contains("width"));
    }

    void draggingAnEffectReordersTheStack() {
#ifdef Q_OS_WIN
        QSKIP("Windows runs a drag itself, and takes no notice of test events");
#endif
        const Folder folder;
        Editor editor({writeTwoSquares(folder, R"({"effect": "outline"}, {"effect": "hull"}, {"effect": "ink"})")});
        auto* list = editor.find<QListWidget>("Effect stack");
        QWindow* window = editor.window.windowHandle();
        const auto rowAt = [&](int row) {
            return list->viewport()->mapTo(&editor.window, list->visualItemRect(list->item(row)).center());
        };
        const QPoint from = rowAt(0), to = rowAt(2) + QPoint(0, 4);
        // A drag has an event loop of its own, so the rest of the gesture comes from a timer.
        QTimer rest;
        connect(&rest, &QTimer::timeout, [&] {
            if (!list->findChild<QDrag*>())
                return;
            rest.stop();
            for (const QPoint& point : {rowAt(1), to - QPoint(0, 1), to})
                QTest::mouseMove(window, point);
            QTest::mouseRelease(window, Qt::LeftButton, {}, to);
        });
        rest.start(10);
        QTest::mousePress(window, Qt::LeftButton, {}, from);
        for (const int step : {5, 20, 40})
            QTest::mouseMove(window, from + QPoint(step, 0));
        EVENTUALLY(editor.undoSteps() == 1);
        QStringList order, shown;
        for (int row = 0; row < list->count(); ++row) {
            order << editor.project().effects.at(row).effect;
            shown << list->item(row)->text();
        }
        QCOMPARE(order, QStringList({"hull", "ink", "outline"}));
        QCOMPARE(shown, QStringList({"Hull", "Ink", "Outline"}));
    }

    void editsSharesAndUndoesAMaterial() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.showTab("Material");
        editor.type("Color as hex", "#ffff00");
        QCOMPARE(editor.colorAt(left), QColor(Qt::yellow));
        editor.click(left);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.colorAt(left), QColor(Qt::red));

        const auto name = Answer::typing("Paint");
        editor.choose({"Material", "Make a Shared Material"});
        editor.click(right);
        editor.pickChoice("Material", "Paint (shared)");
        editor.type("Color as hex", "#ffffff");
        QImage map(2, 2, QImage::Format_RGB888);
        map.fill(Qt::cyan);
        map.save(folder.path("map.png"));
        editor.drop(editor.find<QPushButton>("Color map"), {5, 5}, folder.path("map.png"));
        QCOMPARE(editor.colorAt(left), QColor(Qt::cyan));
        QCOMPARE(editor.colorAt(right), QColor(Qt::cyan));
        editor.pickChoice("Material", "Toon");
        QCOMPARE(editor.project().objects[1].material->values["colorMap"].toString(), folder.path("map.png"));
    }

    void renamesASharedMaterialAndStopsSharingIt() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, "")});
        editor.click(left);
        editor.showTab("Material");
        const auto name = Answer::typing("Paint");
        editor.choose({"Material", "Make a Shared Material"});
        editor.click(right);
        editor.pickChoice("Material", "Paint (shared)");
        const auto newName = Answer::typing("Lacquer");
        editor.choose({"Material", "Rename the Shared Material"});
        QCOMPARE(editor.project().materials.at(0).name, "Lacquer");
        QCOMPARE(editor.project().objects[0].material->use, "Lacquer");

        editor.choose({"Material", "Make Unique"});
        QVERIFY(editor.project().materials.empty());
        QCOMPARE(editor.colorAt(right), QColor(Qt::red));
        editor.type("Color as hex", "#ffffff");
        QCOMPARE(editor.colorAt(right), QColor(Qt::white));
        QCOMPARE(editor.colorAt(left), QColor(Qt::red));
    }

    void aPresetSurvivesARestartAndItsShadersLoss() {
        {
            const Folder first;
            first.write("lib/ink.glsl", "vec4 ink() { return vec4(1, 0, 1, 1); }\n");
            first.write(
                "paint.glsl",
                "#pragma effect 1\n#include \"lib/ink.glsl\"\n#pragma pass p\nvec4 p(Fragment f) { return ink(); }\n");
            Editor editor({writeTwoSquares(first, R"({"effect": "paint.glsl"})")});
            QCOMPARE(editor.colorAt(left), QColor(Qt::magenta));
            const auto name = Answer::typing("Mine & yours");
            editor.choose({"Presets", "Save as a Preset"});
        }
        QFile broken(userPresetFolder() + "/broken.limnpreset");
        QVERIFY(broken.open(QIODevice::WriteOnly) && broken.write("{") == 1 && broken.flush());

        const Folder second;
        Editor editor({second.write("sheet.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")});
        EVENTUALLY(editor.project().objects.size() == 1);
        const QPoint item = presetNamed(editor, "Mine & yours");
        auto* list = editor.find<QListWidget>("Presets");
        QVERIFY(list->findItems("broken", Qt::MatchExactly).at(0)->toolTip().contains("broken.limnpreset"));
        QTest::mouseMove(editor.window.windowHandle(), list->viewport()->mapTo(&editor.window, item));
        EVENTUALLY(editor.colorAt({0, 0.5, 0}) == Qt::magenta);
        QCOMPARE(editor.undoSteps(), 0);
        QTest::mouseDClick(editor.window.windowHandle(), Qt::LeftButton, {},
                           list->viewport()->mapTo(&editor.window, item));
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.colorAt({0, 0.5, 0}), QColor(Qt::magenta));

        const auto name = Answer::typing("Ours");
        editor.choose({"Presets", "Rename"});
        QCOMPARE(list->findItems("Ours", Qt::MatchExactly).size(), 1);
    }

    void aDroppedPresetLandsOnTheObject() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, "")});
        editor.drop(&editor.viewport(), editor.at(right),
                    folder.write("p.limnpreset", R"({"limn-preset": 1, "effects": [{"effect": "hull"}]})"));
        QCOMPARE(editor.project().effects.at(0).targets.paths, QStringList{"Right"});
    }

    void exportsATransparentStillAndASequence() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.type("Duration in seconds", "0.1");
        editor.key(Qt::Key_E, Qt::ControlModifier);
        QWidget* dialog = QApplication::activeModalWidget();
        const auto exportTo = [&](const QString& name) {
            const auto file = Answer::typing(folder.path(name));
            QTest::keyClick(dialog, Qt::Key_Return);
        };
        QTest::keyClick(editor.find<QCheckBox>("Lock aspect ratio", dialog), Qt::Key_Space);
        editor.type("Width", "120", dialog);
        editor.type("Height", "120", dialog);
        for (const char* flag : {"Transparent", "Scale lines"})
            QTest::keyClick(editor.find<QCheckBox>(flag, dialog), Qt::Key_Space);
        exportTo("still.png");
        const QImage still(folder.path("still.png"));
        QCOMPARE(still.size(), QSize(120, 120));
        QCOMPARE(still.pixelColor(5, 5).alpha(), 0);
        QCOMPARE(runLeftOf(still, {40, 40}, Qt::green), 8);

        editor.key(Qt::Key_E, Qt::ControlModifier);
        editor.pickChoice("Content", "Turntable", dialog);
        exportTo("turn.png");
        QCOMPARE(QDir(folder.path()).entryList({"turn*"}),
                 (QStringList{"turn-0000.png", "turn-0001.png", "turn-0002.png"}));
        QVERIFY(QImage(folder.path("turn-0001.png")) != still);
    }

    void exportPausesAndSuggestsASmallGif() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.viewport().setFocus();
        editor.key(Qt::Key_Space);
        EVENTUALLY(editor.project().timeline.time > 0);
        editor.key(Qt::Key_E, Qt::ControlModifier);
        const double paused = editor.project().timeline.time;
        QWidget* dialog = QApplication::activeModalWidget();
        editor.pickChoice("Content", "Timeline", dialog);
        editor.pickChoice("Format", "GIF", dialog);
        QCOMPARE(editor.find<QLineEdit>("Width", dialog)->text(), "640");
        editor.type("Width", "500", dialog);
        QCOMPARE(editor.find<QLineEdit>("Height", dialog)->text(), "281");
        editor.pickChoice("Format", "MP4", dialog);
        QCOMPARE(editor.find<QLineEdit>("Width", dialog)->text(), "500");
        editor.picture();
        QCOMPARE(editor.project().timeline.time, paused);
    }

    void everyControlHasAnAccessibleName() {
        Editor editor;
        for (const char* tab : {"Effect", "Material", "Object", "Light"}) {
            editor.showTab(tab);
            for (QWidget* widget : editor.window.findChildren<QWidget*>()) {
                const auto* button = qobject_cast<QAbstractButton*>(widget);
                const bool isControl = button || qobject_cast<QLineEdit*>(widget) || qobject_cast<QComboBox*>(widget) ||
                                       qobject_cast<QAbstractItemView*>(widget);
                if (isControl && widget->isVisible() && widget->focusPolicy() != Qt::NoFocus)
                    QVERIFY2(!widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()),
                             widget->metaObject()->className());
            }
        }
    }
};

LIMN_TEST(PanelsTest)
#include "PanelsTest.moc"
