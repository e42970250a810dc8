#include "tests/ui/Editor.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

class LampEditorTest : public QObject {
    Q_OBJECT

    /// A matte wall in the dark, and a spot in front of it, seen flat on.
    static QString writeWall(const Folder& folder) {
        return folder.write("wall.limn", R"({"limn": 1, "light": {"sunIntensity": 0, "ambientIntensity": 0},
            "camera": {"position": [0, 0, 8], "target": [0, 0, 0], "projection": "orthographic", "height": 6},
            "objects": [{"name": "Wall", "shape": "cube", "position": [0, 0, -0.5], "scale": [5, 5, 1]},
                        {"name": "Spot", "position": [0, 0, 1], "light": {"type": "spot"}}]})");
    }
    static Lamp lampOf(const Editor& editor) { return editor.project().objects.back().light.value_or(Lamp()); }
    static QPoint lastTip(Editor& editor, Grip::Tip tip) {
        QPoint found;
        for (const Grip& grip : editor.viewport().overlay().grips())
            found = grip.tip == tip ? grip.line.last().toPoint() : found;
        return found;
    }

private slots:
    void aLampIsSelectedMovedWidenedAndAimed() {
        const Folder folder;
        Editor editor({writeWall(folder)});
        QVERIFY(editor.colorAt({0.3, 0.3, 0}).green() > 150);
        QCOMPARE(editor.colorAt({1.5, 1.2, 0}), QColor(Qt::black));
        editor.click({0, 0, 1});
        QCOMPARE(editor.project().selection, QStringList{"Spot"});

        const int steps = editor.undoSteps();
        drag(&editor.viewport(), editor.at({0, 0, 1}), editor.at({1.25, 1, 1}), Qt::LeftButton, Qt::ControlModifier);
        QVERIFY(editor.project().objects[1].position == glm::dvec3(1.25, 1, 1));
        QCOMPARE(editor.undoSteps(), steps + 1);
        QVERIFY(editor.colorAt({1.5, 1.2, 0}).green() > 150);

        const QPoint lamp = editor.at({1.25, 1, 1});
        const QPoint rim = lastTip(editor, Grip::Tip::Square);
        drag(&editor.viewport(), rim, lamp + (rim - lamp) * std::tan(glm::radians(35.0)));
        QVERIFY(std::abs(lampOf(editor).outerAngle - 35) <= 1);

        editor.showTab("Object");
        editor.type("Rotation y", "30");
        const QPoint aim = lastTip(editor, Grip::Tip::Arrow);
        drag(&editor.viewport(), aim, lamp + (lamp - aim));
        QVERIFY(glm::distance(editor.project().objects[1].rotation, {0, -30, 0}) <= 1);
    }

    void theMenuAddsALampAndThePanelEditsIt() {
        const Folder folder;
        Editor editor({writeWall(folder)});
        editor.choose({"Add", "Point Lamp"});
        const int lit = editor.colorAt({1.5, 1.2, 0}).green();
        QVERIFY(lit > 60);
        editor.showTab("Object");
        QVERIFY(!editor.find<QLineEdit>("Outer angle")->isEnabled());
        editor.pickChoice("Type", "Directional");
        QCOMPARE(lampOf(editor).type, LampType::Directional);
        editor.type("Intensity", "0");
        QCOMPARE(editor.colorAt({1.5, 1.2, 0}), QColor(Qt::black));
    }

    void theLightTabChoosesEnvironmentAndATone() {
        const Folder folder;
        Editor editor({writeWall(folder)});
        editor.showTab("Light");
        editor.pickChoice("Built-in panorama", "Overcast");
        editor.pickChoice("Tone curve", "AgX");
        QCOMPARE(editor.project().light.panorama, "overcast");
        QCOMPARE(editor.project().light.toneCurve, ToneCurve::Agx);
        editor.pickChoice("Built-in panorama", "None");
        QCOMPARE(editor.project().light.panorama, "");
        editor.choose({"Add", "Shadow Catcher"});
        QVERIFY(editor.project().light.shadows);
        QCOMPARE(editor.workspace.problems().toString(), "");
    }
};

LIMN_TEST(LampEditorTest)
#include "LampEditorTest.moc"
