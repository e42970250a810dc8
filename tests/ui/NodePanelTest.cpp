#include "core/editing/OpenShaders.h"
#include "tests/support/Checks.h"
#include "tests/support/Gltf.h"
#include "tests/ui/NodeEditor.h"
#include "ui/code/ShaderTab.h"
#include "ui/probe/ProbePanel.h"

using namespace limn;
using namespace limn::test;

namespace {

const glm::vec3 left(-1, 1, 0);
const QByteArray source =
    "#pragma effect 1\n\nuniform float gain = 0.0; // @range(0, 1)\n\n#pragma surface paint lit(false)\n"
    "void paint(Fragment f, inout Surface s) {\n    // The left half is dark.\n"
    "    float side = step(0.5, f.uv.x);\n    s.color = vec3(1.0, gain, 0.0);\n}\n";

/// The left square wears that shader, which is open as nodes.
struct Desk : Folder, NodeEditor {
    Desk() : NodeEditor({writeTwoSquares(*this)}) {
        click(left);
        workspace.document().apply(
            "Dress", [&](Project& project) { project.objects[0].material = {.effect = write("paint.glsl", source)}; });
        choose({"Material", "Edit as Nodes"});
        picture();
    }

    QString body() { return text().section("{\n", 1).remove(QRegularExpression(" // @node\\([^)]*\\)")).simplified(); }
    QColor colorOnTheLeft(float x = 0) {
        workspace.finishReloading();
        return colorAt(left + glm::vec3(x, 0, 0));
    }
    QString message() { return find<QLabel>("Message of the node editor")->text(); }
};

} // namespace

class NodePanelTest : public QObject {
    Q_OBJECT

private slots:
    void aWireReachesThePictureAndUndoRestoresTheText() {
        Desk desk;
        drag(&desk.canvas(), desk.outlet("Step"), desk.input("Vector3", "z"));
        VERIFY_CONTAINS(desk.body(), "s.color = vec3(1.0, gain, side);");
        QCOMPARE(desk.colorOnTheLeft(-0.25), QColor(Qt::red));
        QCOMPARE(desk.colorOnTheLeft(0.25), QColor(Qt::magenta));

        drag(&desk.canvas(), desk.outlet("Vector3"), desk.input("Step", "edge"));
        VERIFY_CONTAINS(desk.message(), "cycle");
        drag(&desk.canvas(), desk.input("Vector3", "z"), {5, 5});
        VERIFY_CONTAINS(desk.body(), "s.color = vec3(1.0, gain, 0.0);");
        desk.press(Qt::Key_Z, Qt::ControlModifier);
        desk.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(desk.text(), source);
    }

    void theCommandPaletteLeavesNodeCommandsUsable() {
        Desk desk;
        desk.session().select({});
        desk.key(Qt::Key_P, Qt::ControlModifier);
        QVERIFY(QApplication::activePopupWidget());
        QApplication::activePopupWidget()->close();
        for (const QAction* command : desk.panel().menu()->actions())
            QVERIFY2(command->isSeparator() || command->isEnabled(), qPrintable(command->text()));
    }

    void aDroppedWireSearchesByOtherToolsNames() {
        Desk desk;
        drag(&desk.canvas(), desk.outlet("Step"), {40, 40});
        NodeEditor::typeInPopup("one minus");
        VERIFY_CONTAINS(desk.body(), "oneMinus(side);");
        VERIFY_CONTAINS(desk.text(), "#include \"limn/math.glsl\"");
        desk.press(Qt::Key_W);
        desk.press(Qt::Key_Space);
        NodeEditor::typeInPopup("smoothstep");
        VERIFY_CONTAINS(desk.body(), "float mask = smoothstep(0.0, 1.0, inverted);");
        desk.press(Qt::Key_Space);
        NodeEditor::typeInPopup("lerp");
        VERIFY_CONTAINS(desk.body(), "mix(0.0, 1.0, 0.5);");
        desk.press(Qt::Key_Delete);
        QVERIFY(!desk.body().contains("mix"));
    }

    void movingANodeChangesNoPicture() {
        Desk desk;
        const QImage before = desk.picture();
        const QPointF corner = desk.shape("Step").corner;
        drag(&desk.canvas(), desk.header("Step"), desk.header("Step") - QPoint(60, 20));
        QCOMPARE(desk.session().graph().nodes[desk.node("Step")].place,
                 (corner - QPointF(60, 20) / desk.canvas().zoom()).toPoint());
        desk.workspace.finishReloading();
        QCOMPARE(desk.picture(), before);
    }

    void draggingAValueCompilesNothing() {
        Desk desk;
        const QPoint start = desk.value("Vector3", "z");
        QTest::mousePress(&desk.canvas(), Qt::LeftButton, {}, start);
        QTest::mouseMove(&desk.canvas(), start + QPoint(20, 0));
        QVERIFY(desk.colorOnTheLeft().blue() > 50);
        const auto effect = desk.session().subject().look().effect;
        QTest::mouseMove(&desk.canvas(), start + QPoint(100, 0));
        QCOMPARE(desk.colorOnTheLeft(), QColor(Qt::magenta));
        QCOMPARE(desk.session().subject().look().effect, effect);
        QCOMPARE(desk.text(), source);
        QTest::mouseRelease(&desk.canvas(), Qt::LeftButton, {}, start + QPoint(100, 0));
        VERIFY_CONTAINS(desk.body(), "vec3(1.0, gain, 1.0);");
        QCOMPARE(desk.colorOnTheLeft(), QColor(Qt::magenta));

        const QString text = desk.text();
        QTest::mouseClick(&desk.canvas(), Qt::LeftButton, {},
                          desk.inWidget("gain", desk.shape("gain").values[0].box.center()));
        NodeEditor::typeInPopup("1");
        QCOMPARE(desk.colorOnTheLeft(), QColor(Qt::white));
        desk.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(desk.colorOnTheLeft(), QColor(Qt::magenta));
        QCOMPARE(desk.text(), text);
    }

    void previewsFollowTheSliders() {
        Desk desk;
        const auto previewOf = [&](const QString& title, int x) {
            const QImage& image = desk.session().states()[desk.node(title)].preview;
            return image.isNull() ? QColor() : image.pixelColor(x, 48);
        };
        EVENTUALLY(previewOf("Vector3", 48) == Qt::red);
        QCOMPARE(previewOf("Step", 47), QColor(Qt::black));
        QCOMPARE(previewOf("Step", 48), QColor(Qt::white));
        desk.showTab("Material");
        desk.type("Gain", "1");
        EVENTUALLY(previewOf("Vector3", 48) == Qt::yellow);
    }

    void aNodeShowsOnTheModelAndWiresTellTheirValues() {
        Desk desk;
        QTest::mouseClick(&desk.canvas(), Qt::LeftButton, {}, desk.header("Step"));
        desk.press(Qt::Key_V);
        QCOMPARE(desk.colorOnTheLeft(-0.25), QColor(Qt::black));
        QCOMPARE(desk.colorOnTheLeft(0.25), QColor(Qt::white));
        desk.press(Qt::Key_V);
        QCOMPARE(desk.colorOnTheLeft(0.25), QColor(Qt::red));

        desk.choose({"Edit", "Probe Tool"});
        desk.click(left + glm::vec3(0.25, 0, 0));
        EVENTUALLY(desk.canvas().marks().probed.value(desk.node("Step")) == "1");
        QCOMPARE(desk.canvas().marks().probed.value(desk.node("Vector3")), "(1, 0, 0)");
    }

    void graphAndCodeShareSelectionAndErrors() {
        Desk desk;
        desk.choose({"Material", "Edit Code"});
        auto* code = desk.find<ShaderTab>("Code of paint.glsl");
        code->goToLine(8);
        QCOMPARE(desk.session().selection(), std::vector<int>());
        QTest::keyClick(code, Qt::Key_End);
        QCOMPARE(desk.session().selection(), std::vector{desk.node("Step")});
        QTest::keyClicks(code, " oops +;");
        EVENTUALLY(!desk.session().states()[desk.node("Step")].error.isEmpty());
        QCOMPARE(desk.text(), source);
        desk.canvas().setFocus();
        desk.press(Qt::Key_Delete);
        VERIFY_CONTAINS(code->text(), "step(0.5, f.uv.x); oops");

        while (code->text() != source)
            desk.press(Qt::Key_Z, Qt::ControlModifier);
        EVENTUALLY(desk.session().message().isEmpty());
        desk.press(Qt::Key_Escape);
        desk.press(Qt::Key_F);
        QTest::mouseClick(&desk.canvas(), Qt::LeftButton, {}, desk.header("Vector3"));
        QCOMPARE(code->textCursor().selectedText(), "vec3(1.0, gain, 0.0)");
    }

    void theKeyboardAloneWiresAndPromotes() {
        Desk desk;
        desk.session().select({desk.node("Step")});
        desk.press(Qt::Key_W);
        desk.press(Qt::Key_Escape);
        desk.session().select({desk.node("Step")});
        desk.press(Qt::Key_W);
        while (desk.session().selection() != std::vector{desk.node("Surface")})
            desk.press(Qt::Key_Right);
        for (int row = 0; row < 3; ++row)
            desk.press(Qt::Key_Tab);
        desk.press(Qt::Key_Return);
        VERIFY_CONTAINS(desk.body(), "s.alpha = side;");

        desk.session().select({desk.node("Step")});
        const auto answer = Answer::typing("left edge");
        desk.press(Qt::Key_P);
        VERIFY_CONTAINS(desk.text(), "uniform float leftEdge = 0.5;");
        desk.press(Qt::Key_D, Qt::ControlModifier);
        VERIFY_CONTAINS(desk.body(), "float side2 = step(leftEdge, f.uv.x);");
        const auto name = Answer::typing("mask");
        desk.press(Qt::Key_G, Qt::ControlModifier);
        VERIFY_CONTAINS(desk.text(), "float side2 = mask(f);");
        desk.press(Qt::Key_Return);
        QCOMPARE(desk.session().graph().function->name, "mask");
        desk.press(Qt::Key_Escape);
        QCOMPARE(desk.session().graph().function->name, "paint");
    }

    void aDroppedImageBecomesATexture() {
        Desk desk;
        desk.drop(&desk.canvas(), {30, 30}, desk.write("Blue rock 2.png", png({Qt::blue})));
        desk.press(Qt::Key_Escape);
        desk.press(Qt::Key_F);
        drag(&desk.canvas(), desk.outlet("Texture"), desk.input("Surface", "color"));
        VERIFY_CONTAINS(desk.body(), "vec4 texel = texture(blueRock2, f.uv);");
        VERIFY_CONTAINS(desk.body(), "s.color = texel.rgb;");
        QCOMPARE(desk.colorOnTheLeft(), QColor(Qt::blue));
    }

    void anUntitledProjectKeepsItsNewAndCopiedShaders() {
        const Folder folder;
        NodeEditor editor({writeTwoSquares(folder)});
        editor.workspace.open(Project(editor.project()), {});
        editor.click({1, 1, 0});
        editor.choose({"Material", "Edit as Nodes"});
        editor.press(Qt::Key_Space);
        NodeEditor::typeInPopup("time");
        QVERIFY(!QApplication::activeModalWidget());
        VERIFY_CONTAINS(editor.text(), "float time = limn.time;");

        editor.click(left);
        editor.choose({"Material", "New Material"});
        QVERIFY(editor.canvas().hasFocus());
        QCOMPARE(editor.find<QTabWidget>("Properties")->tabText(editor.find<QTabWidget>("Properties")->currentIndex()),
                 "Material");
        QTest::mouseClick(&editor.canvas(), Qt::LeftButton, {}, editor.value("Surface", "metallic"));
        NodeEditor::typeInPopup("1");
        const auto answer = Answer::typing(folder.path("saved/scene.limn"));
        QDir().mkpath(folder.path("saved"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(folder.read("saved/scene-files/material/material.glsl"), "s.metallic = 1.0;");
        VERIFY_CONTAINS(folder.read("saved/scene-files/unlit/unlit.glsl"), "float time = limn.time;");
        VERIFY_CONTAINS(folder.read("saved/scene.limn"), "\"scene-files/material/material.glsl\"");
    }
};

LIMN_TEST(NodePanelTest)
#include "NodePanelTest.moc"
