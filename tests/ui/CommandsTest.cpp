#include "tests/support/Checks.h"
#include "tests/ui/Editor.h"
#include "ui/code/CodePanel.h"
#include "ui/common/Widgets.h"
#include "ui/panels/Shelf.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const glm::vec3 left{-1, 1, 0};

/// The entries of the menu that are not grayed out. One that is grayed out without a reason counts too.
QStringList offeredIn(Editor& editor, const QStringList& menu) {
    editor.choose(menu);
    QStringList offered;
    for (const QAction* action : QApplication::activePopupWidget()->actions())
        if (!action->isSeparator() && reasonAgainst(*action).isEmpty())
            offered << action->iconText();
    while (QWidget* open = QApplication::activePopupWidget())
        QTest::keyClick(open, Qt::Key_Escape);
    return offered;
}

void findSharedMnemonics(const QList<QAction*>& actions, QStringList& shared) {
    QHash<QKeySequence, QString> owners;
    for (const QAction* action : actions) {
        const QKeySequence key = QKeySequence::mnemonic(action->text());
        if (!key.isEmpty() && owners.contains(key))
            shared << owners[key] + " and " + action->text();
        owners[key] = action->text();
        if (action->menu())
            findSharedMnemonics(action->menu()->actions(), shared);
    }
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QDir(userPresetFolder()).removeRecursively(); }

    void noMenuHasAMnemonicTwice() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        QStringList shared;
        findSharedMnemonics(editor.window.menuBar()->actions(), shared);
        QVERIFY2(shared.isEmpty(), qPrintable(shared.join("; ")));
    }

    void whatHasNothingToActOnSaysWhy() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        QCOMPARE(offeredIn(editor, {"Material"}), QStringList{"New Material"});
        QCOMPARE(offeredIn(editor, {"Timeline", "Keys"}), QStringList{"Paste at the Playhead"});
        QVERIFY(!offeredIn(editor, {"Timeline"}).contains("Next Key"));
        editor.click(left);
        QVERIFY(offeredIn(editor, {"Material"}).contains("Paste Values"));
        editor.key(Qt::Key_I);
        QVERIFY(offeredIn(editor, {"Timeline"}).contains("Next Key"));
    }

    void mapsAreLoadedFromTheMenu() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, "")});
        QImage map(2, 2, QImage::Format_RGB888);
        map.fill(Qt::cyan);
        map.save(folder.path("Paint_BaseColor.png"));
        editor.click(left);
        const auto file = Answer::typing(folder.path("Paint_BaseColor.png"));
        editor.choose({"Material", "Load Texture Maps"});
        QCOMPARE(editor.colorAt(left), QColor(Qt::cyan));
    }

    void aPresetIsRenamedThoughItsListIsReadAgain() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const auto name = Answer::typing("Mine");
        editor.choose({"Presets", "Save as a Preset"});
        editor.showTab("Presets");
        editor.type("Search presets", "Mine");
        auto* list = editor.find<QListWidget>("Presets");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->findItems("Mine", Qt::MatchExactly).at(0)).center());
        QTimer meanwhile;
        std::unique_ptr<Answer> newName;
        connect(&meanwhile, &QTimer::timeout, [&] {
            if (!QApplication::activeModalWidget())
                return;
            meanwhile.stop();
            qobject_cast<Shelf*>(list->parent())->reload(); // as when the window is minimized and restored
            newName = Answer::typing("Ours");
        });
        meanwhile.start(10);
        editor.choose({"Presets", "Rename"});
        QVERIFY(QFile::exists(userPresetPath("Ours")));
    }

    void anEffectIsRenamedWhileKeysPlay() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, R"({"effect": "outline",
            "enabled": {"keys": [{"time": 0, "value": true}, {"time": 1, "value": false}]}})")});
        editor.choose({"Effects", "Rename Effect"});
        auto* edit = editor.find<QListWidget>("Effect stack")->viewport()->findChild<QLineEdit*>();
        QTest::keyClicks(edit, "ri");
        editor.workspace.document().setTime(2);
        QTest::keyClicks(edit, "m");
        QTest::keyClick(edit, Qt::Key_Return);
        QTRY_COMPARE(editor.project().effects[0].name, "rim");
    }

    void minimizingKeepsTheFocus() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        auto* search = editor.find<QLineEdit>("Search nodes");
        QTest::mouseClick(search, Qt::LeftButton);
        QCOMPARE(editor.window.focusWidget(), search);
        // Without a window manager nothing is minimized. This is what the docks get when it is.
        for (QDockWidget* dock : editor.window.findChildren<QDockWidget*>()) {
            QHideEvent hide;
            QCoreApplication::sendEvent(dock, &hide);
        }
        QCOMPARE(editor.window.focusWidget(), search);
    }

    void aProblemInAModelOpensNoCode() {
        const Folder folder;
        folder.write("bad.gltf", "{\n\"asset\": ,\n}");
        Editor editor({folder.write("bad.limn", R"({"limn": 1, "objects": [{"name": "Bad", "model": "bad.gltf"}]})")});
        EVENTUALLY(editor.workspace.problems().hasErrors());
        VERIFY_CONTAINS(editor.workspace.problems().toString(), "bad.gltf:2");
        QTest::mouseClick(editor.find<QPushButton>("First error"), Qt::LeftButton);
        QVERIFY(!editor.window.findChild<CodePanel*>()->current());
        editor.find<QListWidget>("Problems");
    }

    void aLabelStaysTextInTooltips() {
        const Folder folder;
        folder.write("odd.glsl", "#pragma effect 1\nuniform float a = 1.0; // @label(<b>Gain</b>)\n"
                                 "uniform sampler2D m; // @label(<b>Map</b>)\n"
                                 "#pragma pass p\nvec4 p(Fragment f) { return a * texture(m, f.uv); }\n");
        Editor editor({writeTwoSquares(folder, R"({"effect": "odd.glsl"})")});
        editor.find<QLineEdit>("<b>Gain</b>");
        for (const QWidget* widget : editor.window.findChildren<QWidget*>())
            QVERIFY2(!widget->toolTip().contains("<b>"), qPrintable(widget->toolTip()));
    }

    void aNumberShowsTheDigitsThatFit() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.showTab("Object");
        editor.type("Position x", "-123.456");
        auto* field = editor.find<QLineEdit>("Position x");
        QVERIFY2(field->text().startsWith("-123"), qPrintable(field->text()));
        QCOMPARE_LT(field->fontMetrics().horizontalAdvance(field->text()), field->width() - 4);
        QTest::mouseClick(field, Qt::LeftButton);
        QCOMPARE(field->selectedText(), "-123.456");
    }
};

LIMN_TEST(CommandsTest)
#include "CommandsTest.moc"
