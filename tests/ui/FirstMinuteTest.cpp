#include "tests/support/Checks.h"
#include "tests/ui/Editor.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

#include <span>

using namespace limn;
using namespace limn::test;

namespace {

/// An octahedron that is 200 high, and stands on y = 0.
QString writeGem(const Folder& folder, const QString& name) {
    return folder.write(name, "v 100 100 0\nv -100 100 0\nv 0 200 0\nv 0 0 0\nv 0 100 100\nv 0 100 -100\n"
                              "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n");
}

/// Returns the first match's columns.
QStringList search(Editor& editor, const QString& words) {
    editor.choose({"Help", "Find a Command"});
    QWidget* palette = QApplication::activePopupWidget();
    QTest::keyClicks(palette->findChild<QLineEdit*>(), words);
    const QTreeWidgetItem* first = palette->findChild<QTreeWidget*>()->topLevelItem(0);
    return {first->text(0), first->text(1), first->text(2)};
}

void pressInPalette(Qt::Key key) {
    QTest::keyClick(QApplication::activePopupWidget()->findChild<QLineEdit*>(), key);
}

} // namespace

class FirstMinuteTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyStepsPastItsNeighbor() {
        const Folder folder;
        Editor editor({folder.write("a.limn", R"({"limn": 1, "camera": {"position": [0, 0, 9]}, "selection": ["A"],
            "objects": [{"name": "A", "shape": "cube"}, {"name": "B", "shape": "cube", "position": [1.2, 0, 0]}]})")});
        editor.choose({"Object", "Duplicate"});
        const auto copy =
            std::ranges::find(editor.project().objects, editor.project().selection.at(0), &SceneObject::name);
        QCOMPARE(copy->position.x, -1.1);
    }

    void aModelFillsTheViewAndOthersStandBesideIt() {
        const Folder folder;
        Editor editor({writeGem(folder, "first.obj")});
        EVENTUALLY(editor.project().objects.size() == 1);
        QVERIFY(editor.project().light.shadows);
        const QSize view = editor.viewport().size();
        QCOMPARE_GT(editor.at({0, 0, 0}).y() - editor.at({0, 200, 0}).y(),
                    0.75 * std::min(view.width(), view.height()));

        editor.drop(&editor.window, {5, 5}, writeGem(folder, "second.obj"));
        EVENTUALLY(editor.project().objects.size() == 2);
        COMPARE_NEAR(editor.project().objects[1].position, glm::dvec3(220, 0, 0));
        for (const float x : {-100.0F, 320.0F})
            QVERIFY(editor.viewport().rect().contains(editor.at({x, 100, 0})));
        editor.choose({"Object", "Duplicate"});
        COMPARE_NEAR(editor.project().objects[2].position, glm::dvec3(440, 0, 0));
    }

    void anAddedEffectFitsTheScene() {
        const Folder folder;
        Editor editor({writeGem(folder, "gem.obj")});
        EVENTUALLY(editor.project().objects.size() == 1);
        editor.choose({"Effects", "Add Effect", "Height fog"});
        const QJsonObject values = editor.project().effects.back().values;
        QCOMPARE(values["start"].toDouble(), -30);
        QCOMPARE(values["end"].toDouble(), 100);
        QCOMPARE(values["density"].toDouble(), 0.5);
    }

    void thePaletteRunsCommandsEffectsAndPresets() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        QCOMPARE(search(editor, "sel all"), (QStringList{"Select All", "Edit", "Ctrl+A"}));
        pressInPalette(Qt::Key_Escape);
        QCOMPARE(search(editor, "isolate")[2], "Select an object first");
        pressInPalette(Qt::Key_Escape);
        QCOMPARE(search(editor, "bloom")[1], "Effects > Add Effect");
        pressInPalette(Qt::Key_Return);
        QTRY_COMPARE(editor.project().effects.back().effect, "bloom");
        search(editor, "sonar");
        pressInPalette(Qt::Key_Return);
        QTRY_VERIFY(std::ranges::count(editor.project().effects, QString("scan"), &EffectEntry::effect) > 0);
    }

    void thePaletteTakesWhatIsTypedAtOnceAndListsACommandOnce() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.key(Qt::Key_P, Qt::ControlModifier);
        for (const char letter : QByteArray("new effect overlay"))
            QTest::keyClick(editor.window.windowHandle(), letter);
        QVERIFY(editor.viewport().settings().tool == Tool::Select);
        const auto* list = editor.find<QTreeWidget>("Commands");
        QCOMPARE(list->topLevelItemCount(), 1);
        QCOMPARE(list->topLevelItem(0)->text(1), "Effects > New Effect");
        pressInPalette(Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());
    }

    void addedShapesShowAndLampsStandApart() {
        const Folder folder;
        Editor editor(
            {folder.write("empty.limn", R"({"limn": 1, "camera": {"position": [0, 1, 2.5], "target": [0, 0.5, 0]}})")});
        for (const char* shape : {"Sphere", "Torus", "Cube"}) {
            editor.choose({"Add", shape});
            const Stage& stage = editor.workspace.stage();
            const Bounds added = stage.bounds(*stage.poseAt(0), stage.scene->groups(editor.project().selection));
            QVERIFY(editor.viewport().rect().contains(editor.at(added.center() + glm::vec3(added.halfSize().x, 0, 0))));
        }
        editor.choose({"Edit", "Select None"});
        constexpr size_t lampCount = 5;
        for (size_t count = 0; count < lampCount; ++count)
            editor.choose({"Add", "Directional Lamp"});
        const auto lamps = std::span(editor.project().objects).last(lampCount);
        for (const SceneObject& lamp : lamps)
            QCOMPARE(std::ranges::count(lamps, lamp.position, &SceneObject::position), 1);
    }

    void anotherTabLeavesTheKeysToTheViewport() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        QTest::mouseClick(editor.find<QLineEdit>("Width"), Qt::LeftButton);
        editor.showTab("Light");
        QVERIFY(!qobject_cast<QLineEdit*>(editor.window.focusWidget()));
    }
};

LIMN_TEST(FirstMinuteTest)
#include "FirstMinuteTest.moc"
