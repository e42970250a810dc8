#include "tests/ui/Editor.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

void typeWithoutEnter(QWidget* edit, const QString& text) {
    QTest::keyClick(edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(edit, text);
}

void startTyping(Editor& editor, const QString& field, const QString& text) {
    QCoreApplication::processEvents();
    auto* edit = editor.find<QLineEdit>(field);
    QTest::mouseClick(edit, Qt::LeftButton);
    typeWithoutEnter(edit, text);
}

/// In the editor that the running test's row names.
void startTyping(Editor& editor) {
    QFETCH(const QString, widget);
    QFETCH(const QString, text);
    if (!QByteArray(QTest::currentDataTag()).endsWith("name"))
        return startTyping(editor, widget, text);
    auto* list = editor.find<QAbstractItemView>(widget);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 0)).center());
    list->setFocus();
    editor.key(Qt::Key_F2);
    typeWithoutEnter(list->findChild<QLineEdit*>(), text);
}

void addEditors() {
    QTest::addColumn<QString>("widget");
    QTest::addColumn<QString>("text");
    const auto add = [](const char* row, const char* widget, const char* text) {
        QTest::newRow(row) << widget << text;
    };
    add("number", "Width", "17.25");
    add("color", "Color as hex", "#123456");
    add("duration", "Duration in seconds", "17.25");
    add("object's name", "Outliner", "Typed");
    add("effect's name", "Effect stack", "Typed");
}

double widthOf(const Editor& editor) {
    return editor.project().effects.at(0).values["width"].toDouble();
}

} // namespace

/// What is typed counts without Enter.
class OpenEditorTest : public QObject {
    Q_OBJECT

private slots:
    void saveTakesIt_data() { addEditors(); }

    void saveTakesIt() {
        QFETCH(const QString, text);
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        startTyping(editor);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(folder.read("squares.limn").contains(text.toUtf8()));
    }

    void closingAsksAboutIt_data() { addEditors(); }

    void closingAsksAboutIt() {
        QFETCH(const QString, text);
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        startTyping(editor);
        const auto save = Answer::button("Save");
        QVERIFY(editor.window.close());
        QVERIFY(folder.read("squares.limn").contains(text.toUtf8()));
    }

    void anExportShowsIt() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click({-1, 1, 0});
        startTyping(editor, "Width", "17");
        editor.key(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(runLeftOf(QApplication::clipboard()->image(), editor.at({-1, 1, 0}), Qt::green) / 2, 8);
    }

    void itOutlastsAReloadOfItsShader() {
        const Folder folder;
        const QByteArray rest =
            "uniform float width = 1.0;\n#pragma pass p\nvec4 p(Fragment f) { return vec4(width); }";
        folder.write("paint.glsl", "#pragma effect 1\n" + rest);
        Editor editor({writeTwoSquares(folder, R"({"effect": "paint.glsl"})")});
        startTyping(editor, "Width", "17");
        folder.write("paint.glsl", "#pragma effect 1\nuniform float first = 0.0;\n" + rest);
        EVENTUALLY(editor.workspace.stage().effects[0].look.values.size() == 2);
        QCOMPARE(editor.undoSteps(), 0);
        QTest::keyClicks(QApplication::focusWidget(), ".25");
        editor.key(Qt::Key_Return);
        QCOMPARE(widthOf(editor), 17.25);
    }

    void aClickElsewhereEndsItAndSpacePlays() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        startTyping(editor, "Width", "17");
        auto* separate = editor.find<QCheckBox>("Separate");
        QTest::mouseClick(separate, Qt::LeftButton, {}, {6, separate->height() / 2});
        QCOMPARE(widthOf(editor), 17.0);
        editor.key(Qt::Key_Space);
        EVENTUALLY(editor.project().timeline.time > 0);
        QVERIFY(separate->isChecked());
        separate->clearFocus();
        separate->setFocus(Qt::TabFocusReason);
        editor.key(Qt::Key_Space);
        QVERIFY(!separate->isChecked());

        startTyping(editor, "Width", "18");
        QTest::mousePress(editor.find<QLineEdit>("Softness"), Qt::LeftButton);
        QCOMPARE(widthOf(editor), 18.0);
        QTest::mouseRelease(editor.find<QLineEdit>("Softness"), Qt::LeftButton);
    }

    void aDragEndsWhenItsReleaseIsLost() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const double before = widthOf(editor);
        auto* width = editor.find<QLineEdit>("Width");
        QTest::mousePress(width, Qt::LeftButton, {}, {10, 5});
        QMouseEvent hover(QEvent::MouseMove, QPointF(60, 5), width->mapToGlobal(QPointF(60, 5)), {}, {}, {});
        QCoreApplication::sendEvent(width, &hover);
        QTest::mouseRelease(width, Qt::LeftButton, {}, {60, 5});
        QCOMPARE(widthOf(editor), before);
    }

    void undoTakesBackJustIt() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.type("Width", "12");
        for (const char* typed : {"17", "no number"}) {
            startTyping(editor, "Width", typed);
            editor.key(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(widthOf(editor), 12.0);
            QCOMPARE(editor.find<QLineEdit>("Width")->text(), "12");
        }
        editor.key(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(widthOf(editor), 17.0);
    }

    void undoFollowsEnterInAColor() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        auto* hex = editor.find<QLineEdit>("Color as hex");
        for (const bool byClick : {true, false}) {
            byClick ? QTest::mouseClick(hex, Qt::LeftButton) : hex->setFocus(Qt::TabFocusReason);
            typeWithoutEnter(hex, "#123456");
            editor.key(Qt::Key_Return);
            QCOMPARE(editor.undoSteps(), 1);
            QCOMPARE(hex->hasFocus(), !byClick);
            editor.key(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(editor.project().effects[0].values["color"].toString(), "#00ff00");
        }
    }
};

LIMN_TEST(OpenEditorTest)
#include "OpenEditorTest.moc"
