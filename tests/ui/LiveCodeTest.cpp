#include "core/editing/OpenShaders.h"
#include "core/editing/PresetLibrary.h"
#include "tests/ui/Editor.h"
#include "ui/code/ShaderTab.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const glm::vec3 left(-1, 1, 0);

QByteArray painter(const QByteArray& color, const QByteArray& above = {}) {
    return "#pragma effect 1\n" + above + "\n#pragma pass paint\nvec4 paint(Fragment f) {\n    return " + color +
           ";\n}\n";
}

QString projectWith(const Folder& folder, const QByteArray& shader, const QByteArray& values = "{}") {
    folder.write("paint.glsl", shader);
    return writeTwoSquares(folder, R"({"effect": "paint.glsl", "values": )" + values + '}');
}

ShaderTab* openCode(Editor& editor) {
    editor.choose({"Effects", "Edit Code"});
    return editor.find<ShaderTab>("Code of paint.glsl");
}

} // namespace

class LiveCodeTest : public QObject {
    Q_OBJECT

private slots:
    void followsEveryWayOfSaving() {
        const Folder folder;
        const QString path = folder.path("lib/ink.glsl");
        const auto ink = [](const char* rgb) { return QByteArray("vec4 ink() { return vec4(") + rgb + ", 1); }\n"; };
        folder.write("lib/ink.glsl", ink("1, 0, 1"));
        Editor editor({projectWith(folder, painter("ink()", "#include \"lib/ink.glsl\""))});
        QCOMPARE(editor.colorAt(left), QColor(Qt::magenta));

        folder.write("lib/ink.glsl", ink("0, 1, 1"));
        EVENTUALLY(editor.colorAt(left) == Qt::cyan);
        for (const auto& [rgb, color] : {std::pair("1, 1, 0", Qt::yellow), {"0, 1, 0", Qt::green}}) {
            QCOMPARE(moveOver(folder.write("lib/next", ink(rgb)), path), QString());
            EVENTUALLY(editor.colorAt(left) == color);
        }
        QVERIFY(QDir(folder.path("lib")).removeRecursively());
        EVENTUALLY(editor.workspace.problems().hasErrors());
        QCOMPARE(editor.colorAt(left), QColor(Qt::green));
        for (const char* rgb : {"1, 0, 0", "0, 1, 1", "0, 0, 1", "1, 1, 1"})
            folder.write("lib/ink.glsl", ink(rgb));
        EVENTUALLY(editor.colorAt(left) == Qt::white);
        QVERIFY(editor.workspace.problems().empty());
        QCOMPARE(editor.undoSteps(), 0);
        QVERIFY(!editor.window.isWindowModified());
    }

    void undoAfterADragLeavesTheTypedCode() {
        const Folder folder;
        Editor editor({projectWith(folder, painter("vec4(power)", "uniform float power = 0.5; // @range(0, 1)"))});
        ShaderTab* code = openCode(editor);
        QTest::keyClick(code, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(code, "// kept");
        code->commit();
        QCoreApplication::processEvents();
        drag(editor.find<QLineEdit>("Power"), {10, 5}, {40, 5});
        QCOMPARE(editor.undoSteps(), 1);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.undoSteps(), 0);
        QVERIFY(code->toPlainText().endsWith("// kept"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
    }

    void aSecondViewSharesTheTabsTextUndoAndErrors() {
        const Folder folder;
        const QByteArray white = painter("vec4(1)");
        Editor editor({projectWith(folder, white)});
        Diagnostics problems;
        OpenShader* shader = editor.workspace.shaders().open(folder.path("paint.glsl"), problems);
        QVERIFY(shader->apply({{int(white.indexOf("1)")), 1, "0, 1, 0, 1"}}));
        QCOMPARE(editor.colorAt(left), QColor(Qt::green));
        ShaderTab* code = openCode(editor);
        QCOMPARE(code->text(), painter("vec4(0, 1, 0, 1)"));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(shader->text(), white);
        EVENTUALLY(editor.colorAt(left) == Qt::white);

        code->goToLine(5);
        QTest::keyClicks(code, "?");
        EVENTUALLY(shader->errors().contains(5));
        QCOMPARE(code->errors(), shader->errors());
        shader->undo();
        QCOMPARE(code->text(), white);
        EVENTUALLY(code->errors().isEmpty());

        const int position = code->textCursor().position();
        folder.write("paint.glsl", painter("vec4(1, 1, 0, 1)"));
        EVENTUALLY(code->text() == painter("vec4(1, 1, 0, 1)"));
        QCOMPARE(code->textCursor().position(), position);
        editor.workspace.shaders().close(*shader);
        QVERIFY(!code->isVisible());
    }

    void aClickDropsTheValueOfARenamedUniform() {
        const Folder folder;
        Editor editor({projectWith(folder, painter("vec4(pw)", "uniform float pw;"), R"({"power": 1, "pw": 1})")});
        editor.choose({"Window", "Problems"});
        auto* problems = editor.find<QListWidget>("Problems");
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualItemRect(problems->item(0)).center());
        QCOMPARE(editor.project().effects[0].values.keys(), QStringList{"pw"});
        EVENTUALLY(editor.workspace.problems().empty());
    }

    void anErrorKeepsThePictureAndLeadsToItsLine() {
        const Folder folder;
        const QByteArray uniform = "uniform vec4 tint;\n";
        folder.write("ink.glsl", uniform);
        Editor editor({projectWith(folder, painter("tint", "#include \"ink.glsl\""), R"({"tint": [0, 1, 1, 1]})")});
        folder.write("ink.glsl", uniform + "\nfloat twice() { return nothing; }\n");
        EVENTUALLY(editor.workspace.stage().effects[0].hasErrors);
        QCOMPARE(editor.colorAt(left), QColor(Qt::cyan));
        QVERIFY(!editor.find<QListWidget>("Effect stack")->item(0)->icon().isNull());
        QTest::mouseClick(editor.find<QPushButton>("First error"), Qt::LeftButton);
        auto* code = editor.find<ShaderTab>("Code of ink.glsl");
        QCOMPARE(code->textCursor().blockNumber() + 1, 3);
        QVERIFY(code->errors().value(3).contains("nothing"));

        // The value outlives a version without its uniform, and a save made meanwhile.
        folder.write("ink.glsl", "uniform float gain = 1.0;\nconst vec4 tint = vec4(1);\n");
        EVENTUALLY(editor.colorAt(left) == Qt::white);
        QCOMPARE(editor.find<QLineEdit>("Gain")->text(), "1");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(folder.read("squares.limn").contains("[0, 1, 1, 1]"));
        folder.write("ink.glsl", uniform);
        EVENTUALLY(editor.colorAt(left) == Qt::cyan);
        EVENTUALLY(code->text() == uniform);
    }

    void thePictureFollowsTypingAndSavingKeepsLineEnds() {
        const Folder folder;
        const auto windows = [](QByteArray text) { return "\xEF\xBB\xBF" + text.replace('\n', "\r\n"); };
        Editor editor({projectWith(folder, windows(painter("vec4(1)")))});
        ShaderTab* code = openCode(editor);
        code->goToLine(4);
        QTest::keyClick(code, Qt::Key_End);
        QTest::keyClick(code, Qt::Key_Return);
        QTest::keyClicks(code, "return vec4(0, smooths");
        EVENTUALLY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QTest::keyClicks(code, "(0., 1., 2.), 0, 1);");
        const QByteArray line = "    return vec4(0, smoothstep(0., 1., 2.), 0, 1);";
        QCOMPARE(code->textCursor().block().text(), line);
        EVENTUALLY(editor.colorAt(left) == Qt::green);
        QCOMPARE(folder.read("paint.glsl"), windows(painter("vec4(1)")));

        editor.key(Qt::Key_Slash, Qt::ControlModifier);
        EVENTUALLY(editor.colorAt(left) == Qt::white);
        editor.key(Qt::Key_Slash, Qt::ControlModifier);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("paint.glsl"), windows(painter("vec4(1)").replace("{\n", "{\n" + line + '\n')));

        editor.key(Qt::Key_F, Qt::ControlModifier);
        editor.type("Find", "paint");
        editor.type("Replace with", "repaint");
        QTest::mouseClick(editor.find<QToolButton>("Replace"), Qt::LeftButton);
        QCOMPARE(code->text().count("repaint"), 2);
    }

    void anEndlessLoopIsHeldBack() {
        const Folder folder;
        Editor editor({projectWith(folder, painter("vec4(1)"))});
        folder.write("paint.glsl", painter("vec4(spin(f.pixel.x))",
                                           "float spin(float x) { while (x > -9.0) x = sin(x) * cos(x); return x; }"));
        EVENTUALLY(editor.workspace.problems().toString().contains("held back"));
        QCOMPARE(editor.colorAt(left), QColor(Qt::white));
    }

    void aValueThatMakesALoopLongIsHeldBackAndCanBeUndone() {
        const Folder folder;
        const QByteArray shader = painter("vec4(vec3(step(-9.0, spin(f.pixel.x))), 1)", R"(uniform int turns = 2;
            float spin(float x) { for (int i = 0; i < turns; ++i) x = sin(x) * cos(x + tan(x)); return x; })");
        Editor editor({projectWith(folder, shader)});
        editor.showTab("Effect");
        editor.type("Turns", "60000");
        QCOMPARE(editor.colorAt(left), QColor(Qt::red));
        EVENTUALLY(editor.workspace.problems().toString().contains("held back"));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.colorAt(left), QColor(Qt::white));
        EVENTUALLY(editor.workspace.problems().toString().isEmpty());
    }

    void copiesABuiltInAndSavesItsDefaults() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.choose({"Effects", "Edit a Copy"});
        QCOMPARE(editor.project().effects[0].effect, folder.path("outline.glsl"));
        const QByteArrayList before = folder.read("outline.glsl").split('\n');
        editor.choose({"Effects", "Save Values as Defaults"});
        const QByteArrayList after = folder.read("outline.glsl").split('\n');
        QCOMPARE(after.size(), before.size());
        QCOMPARE(std::ranges::count_if(after, [&](const QByteArray& line) { return !before.contains(line); }), 2);
        QVERIFY(after.join().contains("width = 8.0;") && after.join().contains(" color = vec4(0.0, 1.0, 0.0, 1.0);"));
        QVERIFY(editor.project().effects[0].values.isEmpty());

        const auto file = Answer::typing(folder.path("glow.glsl"));
        editor.choose({"Effects", "New Effect", "Silhouette"});
        QCOMPARE(editor.project().effects.at(1).displayName(), "glow");
        QVERIFY(editor.workspace.problems().empty());
    }

    void aPresetTakesTheShaderAsTyped() {
        const Folder folder;
        Editor editor({projectWith(folder, painter("vec4(1)"))});
        ShaderTab* code = openCode(editor);
        code->goToLine(5);
        QTest::keyClick(code, Qt::Key_Home);
        QTest::keyClicks(code, "return vec4(0, 1, 1, 1);");
        EVENTUALLY(editor.colorAt(left) == Qt::cyan);
        const auto name = Answer::typing("As typed");
        editor.choose({"Presets", "Save the Current Effect as a Preset"});
        QCOMPARE(editor.window.statusBar()->currentMessage(), "Saved the preset As typed");
        QCOMPARE(folder.read("paint.glsl"), painter("vec4(1)"));

        Editor other({writeTwoSquares(folder, ""), userPresetPath("As typed")});
        QCOMPARE(other.colorAt(left), QColor(Qt::cyan));
        QCOMPARE(other.project().effects.at(0).displayName(), "As typed");
    }

    void tabsOfOneNameTellTheirFolders() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.choose({"Effects", "Edit Code"});
        editor.choose({"Effects", "Edit a Copy"});
        const auto* tabs = editor.find<QTabWidget>("Open shaders");
        QCOMPARE(tabs->tabText(0), "outline.glsl (built in)");
        editor.key(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(tabs->tabText(0), "outline.glsl");
        editor.key(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!tabs->isVisible() && editor.viewport().hasFocus());
    }

    void modelsAndTexturesReload() {
        const Folder folder;
        const auto writeModel = [&](const QByteArray& top) {
            folder.write("m.obj", "o Part\nv -1 0 0\nv 1 0 0\nv 0 " + top + " 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        };
        const auto writeMap = [&](const QColor& color) {
            QImage map(1, 1, QImage::Format_RGB888);
            map.fill(color);
            map.save(folder.path("map.png"));
        };
        writeModel("1");
        writeMap(Qt::red);
        Editor editor({folder.write(
            "p.limn", R"({"limn": 1, "selection": ["M/Part"], "objects": [{"name": "M", "model": "m.obj"}],
            "camera": {"position": [0, 0, 8], "target": [0, 0, 0]},
            "assignments": [{"node": "M/Part", "material": {"effect": "unlit", "values": {"colorMap": "map.png"}}}]})")});
        QCOMPARE(editor.colorAt({0, 0.5, 0}), QColor(Qt::red));
        writeModel("2");
        EVENTUALLY(editor.colorAt({0, 1.5, 0}) == Qt::red);
        writeMap(Qt::blue);
        EVENTUALLY(editor.colorAt({0, 1.5, 0}) == Qt::blue);
        QCOMPARE(editor.workspace.selectedNodes().size(), 1U);
    }
};

LIMN_TEST(LiveCodeTest)
#include "LiveCodeTest.moc"
