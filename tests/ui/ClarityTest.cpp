#include "core/editing/ThumbnailCache.h"
#include "tests/support/Checks.h"
#include "tests/support/Gltf.h"
#include "tests/ui/Editor.h"
#include "ui/common/Theme.h"

using namespace limn;
using namespace limn::test;

namespace {

QByteArray deepModel(int depth) {
    QByteArray nodes;
    for (int node = 1; node < depth; ++node)
        nodes += "{'name': 'Bone', 'children': [" + QByteArray::number(node) + ", " +
                 QByteArray::number(depth + node - 1) + "]},";
    nodes += "{'name': 'Sword', 'mesh': 0}" + QByteArray(",{'name': 'Tip'}").repeated(depth - 1);
    return Gltf().set("nodes", '[' + nodes + ']').glb();
}

int rowsInSight(const QTreeView& tree) {
    int count = 0;
    for (QModelIndex index = tree.model()->index(0, 0); index.isValid(); index = tree.indexBelow(index))
        ++count;
    return count;
}

} // namespace

/// What a new user must be able to read off the window.
class ClarityTest : public QObject {
    Q_OBJECT

private slots:
    void aRightClickLeavesAPartOutOfAnEffect() {
        const Folder folder;
        Editor editor(
            {writeTwoSquares(folder, R"({"effect": "outline", "values": {"width": 8, "color": [0, 1, 0]}})")});
        QCOMPARE(editor.find<QTreeView>("Outliner")->model()->headerData(2, Qt::Horizontal), "Target");
        QTest::mouseClick(&editor.viewport(), Qt::RightButton, {}, editor.at({-1, 1, 0}));
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QCOMPARE(menu->actions()[0]->iconText(), "Effects on Left");
        QTest::keyClick(menu, Qt::Key_E);
        QMenu* effects = menu->actions()[0]->menu();
        EVENTUALLY(effects->isVisible());
        QVERIFY(effects->actions()[0]->isChecked());
        QTest::keyClick(effects, Qt::Key_Return);
        QCOMPARE(editor.project().effects[0].exclude, QStringList{"Left"});
        QCOMPARE(runLeftOf(editor.picture(), editor.at({-1, 1, 0}), Qt::green), 0);
    }

    void selectingADeepPartUnfoldsNoSkeleton() {
        const Folder folder;
        Editor editor({folder.write("knight.glb", deepModel(9))});
        auto* tree = editor.find<QTreeView>("Outliner");
        const int before = rowsInSight(*tree);
        editor.click({0.3, 0.3, 0});
        QVERIFY(editor.project().selection.value(0).endsWith("Sword"));
        QCOMPARE(rowsInSight(*tree), before);
        QCOMPARE(tree->currentIndex().data(Qt::ForegroundRole), theme::accent);
    }

    void theStackSaysWhichEffectEachEntryIs() {
        const Folder folder;
        Editor editor(
            {writeTwoSquares(folder, R"({"effect": "height-fog"}, {"effect": "dissolve", "name": "dissolve 2"},)"
                                     R"({"effect": "hull", "name": "Anime cel"})")});
        auto* stack = editor.find<QListWidget>("Effect stack");
        QStringList shown;
        for (int row = 0; row < stack->count(); ++row)
            shown << stack->item(row)->text() + '|' + stack->item(row)->data(Qt::UserRole).toString();
        QCOMPARE(shown, QStringList({"Height fog|", "Dissolve 2|", "Anime cel|Hull"}));
        stack->setFocus();
        QTest::keyClick(stack, Qt::Key_Select);
        QVERIFY(!editor.project().effects[0].enabled);
        QCOMPARE(editor.project().effects[0].displayName(), "height-fog"); // what scripts call it
    }

    void aRowWithNoEffectIsDisabled() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, R"({"effect": "height-fog"})")});
        QVERIFY(!editor.find<QLineEdit>("Noise size")->isEnabled());
        editor.type("Noise amount", "0.5");
        QVERIFY(editor.find<QLineEdit>("Noise size")->isEnabled());
        editor.showTab("Light");
        QVERIFY(editor.find<QLineEdit>("Sky color as hex")->isEnabled());
        editor.pickChoice("Built-in panorama", "Sunset");
        QVERIFY(!editor.find<QLineEdit>("Sky color as hex")->isEnabled());
    }

    void aMatchedHiddenColorOffersOnlyItsOpacity() {
        const Folder folder;
        Editor editor({writeTwoSquares(
            folder, R"({"effect": "outline", "values": {"matchHidden": true, "hiddenColor": [0, 0, 1, 1]}})")});
        for (const QLineEdit* edit : editor.window.findChildren<QLineEdit*>())
            QVERIFY(!edit->isVisible() || edit->accessibleName() != "Hidden color as hex");
        editor.type("Hidden color opacity", "0.2");
        QCOMPARE(editor.project().effects[0].values["hiddenColor"], "#0000ff33");
    }

    void aSliderHoldsAFittedValue() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, R"({"effect": "dissolve", "values": {"size": 50}})")});
        auto* size = editor.find<QLineEdit>("Size");
        drag(size, {5, 5}, {5 + 2 * size->width(), 5});
        QCOMPARE(editor.project().effects[0].values["size"], 64); // 2, doubled until it is past 50
    }

    void aNewLampIsInViewAndTerrainLiesBelow() {
        const Folder folder;
        Editor editor({folder.write("tower.obj", "v -1 0 0\nv 1 0 0\nv 0 9 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\n")});
        for (int turn = 0; turn < 5; ++turn)
            QTest::keyClick(&editor.viewport(), Qt::Key_Plus);
        editor.choose({"Add", "Point Lamp"});
        QVERIFY(editor.viewport().rect().contains(editor.at(editor.project().objects.back().position)));
        editor.choose({"Add", "Terrain"});
        const SceneObject& terrain = editor.project().objects.back();
        QVERIFY(terrain.position.y == 0 && terrain.scale.x > 50);
    }

    void thumbnailsAreKeptUntilTheirPresetChanges() {
        const Folder folder;
        const LibraryEntry entry{folder.write("a.limnpreset", "1")};
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::red);
        cacheThumbnail(entry, image, {folder.write("map.png", "1")});
        QCOMPARE(cachedThumbnail(entry, image.size()).pixelColor(0, 0), QColor(Qt::red));
        folder.write("map.png", "22");
        QVERIFY(cachedThumbnail(entry, image.size()).isNull());
        cacheThumbnail(entry, image, {});
        folder.write("a.limnpreset", "2");
        QVERIFY(cachedThumbnail(entry, image.size()).isNull());
    }

    void aLongErrorShowsWhole() {
        const Folder folder;
        const QByteArray name = QByteArray("aVeryLongName").repeated(12) + "End";
        folder.write("a.glsl", "#pragma effect 1\n#pragma pass p\nvec4 p(Fragment f) { return " + name + "; }\n");
        Editor editor({writeTwoSquares(folder, R"({"effect": "a.glsl"})")});
        const auto* banner = editor.find<QPushButton>("First error");
        VERIFY_CONTAINS(banner->text().remove('\n'), name);
        QVERIFY(editor.viewport().rect().contains(banner->geometry()));
    }

    void aProjectChangedOnDiskIsLoadedOrOffered() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const auto width = [&] { return editor.project().effects[0].values["width"].toInt(); };
        const auto writeWidth = [&](const QByteArray& value) {
            writeTwoSquares(folder, R"({"effect": "outline", "values": {"width": )" + value + "}}");
        };
        writeWidth("11");
        EVENTUALLY(width() == 11);
        QVERIFY(!editor.window.isWindowModified());

        editor.type("Width", "5");
        writeWidth("12");
        const auto isOffered = [&] {
            return std::ranges::any_of(editor.window.centralWidget()->findChildren<QPushButton*>(),
                                       [](const QPushButton* button) {
                                           return button->isVisible() && button->text() == "Load the Project from Disk";
                                       });
        };
        EVENTUALLY(isOffered());
        QCOMPARE(width(), 5);
        QTest::mouseClick(editor.find<QPushButton>("Load the Project from Disk"), Qt::LeftButton);
        QVERIFY(width() == 12 && !isOffered() && !editor.window.isWindowModified());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(width(), 5);
    }

    void letterShortcutsWorkInThePresetList() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.key(Qt::Key_2, Qt::AltModifier);
        QCOMPARE(QApplication::focusWidget(), editor.find<QListWidget>("Presets"));
        editor.key(Qt::Key_W);
        QVERIFY(editor.viewport().settings().tool == Tool::Move);
    }
};

LIMN_TEST(ClarityTest)
#include "ClarityTest.moc"
