#include "ui/probe/ProbePanel.h"
#include "tests/ui/Editor.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const glm::vec3 left(-1, 1, 0.5), right(1, 1, 0.5);

QString projectIn(const Folder& folder) {
    folder.write("paint.glsl", "#pragma effect 1\n"
                               "uniform float share = 0.25;\n"
                               "#pragma pass paint\n"
                               "vec4 paint(Fragment f) {\n"
                               "    if (f.world.x > 0.0) discard;\n"
                               "    float sum = 0.0;\n"
                               "    for (int i = 0; i < 3; ++i)\n"
                               "        sum += share;\n"
                               "    return vec4(0.0, 1.0, sqrt(1.3 - f.world.y), sum);\n"
                               "}\n");
    return writeTwoSquares(folder, R"({"effect": "paint.glsl"})");
}

QString rowOf(const QListWidget* list, int row) {
    return row < list->count() ? list->item(row)->text() : QString();
}

/// Probes the left square, and opens the effect from its history.
ShaderTab* probeAndOpen(Editor& editor) {
    editor.picture();
    editor.key(Qt::Key_Y);
    editor.click(left);
    auto* history = editor.find<QListWidget>("Pixel history");
    if (!QTest::qWaitFor([&] { return history->count() == 4; }, patience)) // each pass also meets the back face
        qFatal("The history did not come");
    QTest::mouseClick(history->viewport(), Qt::LeftButton, {}, history->visualItemRect(history->item(2)).center());
    return editor.find<ShaderTab>("Code of paint.glsl");
}

void select(ShaderTab* tab, const QString& text) {
    QTest::keyClick(tab, Qt::Key_Home, Qt::ControlModifier);
    for (qsizetype count = tab->text().indexOf(text); count > 0; --count)
        QTest::keyClick(tab, Qt::Key_Right);
    for (qsizetype count = text.size(); count > 0; --count)
        QTest::keyClick(tab, Qt::Key_Right, Qt::ShiftModifier);
}

} // namespace

class ProbePanelTest : public QObject {
    Q_OBJECT

private slots:
    void valuesFollowThePixelSlidersAndEdits() {
        const Folder folder;
        Editor editor({projectIn(folder)});
        ShaderTab* tab = probeAndOpen(editor);
        const auto* history = editor.find<QListWidget>("Pixel history");
        const auto* values = tab->findChild<CodeValues*>();
        QCOMPARE(tab->textCursor().blockNumber() + 1, 3);
        QVERIFY(rowOf(history, 0).startsWith("unlit: plain on Left\nGave (1, 0, 0, 1)"));
        QVERIFY(editor.find<QLabel>("Probed pixel")->text().contains("Normal (0, 0, 1)"));
        EVENTUALLY(values->textAt(8) == "sum = 0.25");
        QVERIFY(editor.project().selection.isEmpty());
        QCOMPARE(editor.undoSteps(), 0);

        editor.key(Qt::Key_F8);
        QCOMPARE(values->textAt(7), "i = 1");
        QCOMPARE(values->textAt(8), "sum = 0.5");
        editor.type("Share", "0.1");
        EVENTUALLY(values->textAt(8) == "sum = 0.2");

        select(tab, "+=");
        QTest::keyClicks(tab, "-=");
        QCOMPARE(values->textAt(8), "");
        EVENTUALLY(values->textAt(8) == "sum = -0.2");

        editor.click(right);
        EVENTUALLY(values->isDimmed(8));
        QCOMPARE(values->textAt(5), "true");
        QCOMPARE(rowOf(history, 2), "paint: paint on Right\nDiscarded");

        editor.key(Qt::Key_Escape);
        QCOMPARE(history->count(), 0);
        QVERIFY(!values->isVisible());
    }

    void watchesKeepToTheirLines() {
        const Folder folder;
        Editor editor({projectIn(folder)});
        ShaderTab* tab = probeAndOpen(editor);
        const auto* watches = editor.find<QListWidget>("Watches");
        select(tab, "share;");
        editor.type("Watch at the cursor's line", "i * 2");
        editor.type("Watch at the cursor's line", "nothing");
        EVENTUALLY(rowOf(watches, 0) == "i * 2  (paint.glsl:8)\n0, 2, 4");
        EVENTUALLY(rowOf(watches, 1).contains("there is no variable"));

        QTest::keyClick(tab, Qt::Key_Home, Qt::ControlModifier);
        QTest::keyClick(tab, Qt::Key_End);
        QTest::keyClick(tab, Qt::Key_Return);
        EVENTUALLY(rowOf(watches, 0) == "i * 2  (paint.glsl:9)\n0, 2, 4");
        editor.click(right);
        EVENTUALLY(rowOf(watches, 0).endsWith("never reaches this line"));
        QTest::mouseClick(editor.find<QToolButton>("Remove the Watch"), Qt::LeftButton);
        QCOMPARE(watches->count(), 1);
    }

    void marksComeAndGo() {
        const Folder folder;
        const glm::vec3 low(-1, 0.65, 0.5), high(-1, 1.42, 0.5);
        Editor editor({projectIn(folder)});
        ShaderTab* tab = probeAndOpen(editor);
        const QColor usual = editor.colorAt(low);
        select(tab, "f.world.y");
        editor.key(Qt::Key_F7);
        QVERIFY(std::abs(editor.colorAt(low).blueF() - 0.65) < 0.03);
        editor.type("Value shown as white", "2");
        QVERIFY(std::abs(editor.colorAt(low).greenF() - 0.325) < 0.03);

        QTest::mouseClick(editor.find<QToolButton>("Back to the Final Image"), Qt::LeftButton);
        editor.choose({"View", "Probe", "Mark NaN and Infinity"});
        QCOMPARE(editor.colorAt(high), QColor(Qt::magenta));
        QCOMPARE(editor.colorAt(low), usual);
        editor.choose({"View", "Probe", "Stop Probing"});
        QVERIFY(editor.colorAt(high) != Qt::magenta);
        QVERIFY(!editor.window.isWindowModified());
    }
};

LIMN_TEST(ProbePanelTest)
#include "ProbePanelTest.moc"
