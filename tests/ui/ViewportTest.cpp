#include "core/project/ProjectFile.h"
#include "renderer/Still.h"
#include "tests/ui/Editor.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

class ViewportTest : public QObject {
    Q_OBJECT

    const glm::vec3 left{-1, 1, 0};
    const glm::vec3 right{1, 1, 0};

    static QPoint tipOf(Editor& editor, const std::function<bool(const Grip&)>& wanted) {
        return std::ranges::find_if(editor.viewport().overlay().grips(), wanted)->line.last().toPoint();
    }

private slots:
    void orbitingSlidingAndSelectingMakeNothingNew() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const QImage first = editor.picture();
        EVENTUALLY(editor.viewport().isRehearsed());
        QCOMPARE(editor.picture(), first);
        const GlCounters before = glCounters;

        editor.click(left);
        QVERIFY(runLeftOf(editor.picture(), editor.at(left), Qt::green) >= 7);
        auto* slider = editor.find<QLineEdit>("Width");
        drag(slider, {8, 8}, {8 + slider->width(), 8});
        QCOMPARE(editor.project().effects[0].values["width"].toDouble(), 256);
        editor.picture();
        drag(&editor.viewport(), {5, 5}, editor.at(right));
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.picture();
        for (int turn = 0; turn < 4; ++turn) {
            drag(&editor.viewport(), {40, 200}, {160, 210}, Qt::RightButton);
            editor.viewport().repaint();
        }
        editor.picture();
        QCOMPARE(glCounters.compiles, before.compiles);
        QCOMPARE(glCounters.allocations, before.allocations);
        QCOMPARE(glCounters.meshUploads, before.meshUploads);
    }

    void clickSliderSaveAndReopen() {
        const Folder folder;
        const QString path = writeTwoSquares(folder);
        double width = 0;
        {
            Editor editor({path});
            QCOMPARE(runLeftOf(editor.picture(), editor.at(left), Qt::green), 0);
            editor.click(left);
            QVERIFY(std::abs(runLeftOf(editor.picture(), editor.at(left), Qt::green) - 7.5) <= 0.5);
            QVERIFY(!editor.window.isWindowModified());

            auto* slider = editor.find<QLineEdit>("Width");
            const int steps = editor.undoSteps();
            drag(slider, {20, 8}, {36, 8});
            width = editor.project().effects[0].values["width"].toDouble();
            QVERIFY(std::abs(width - std::pow(2 + 16.0 * std::cbrt(256) / slider->width(), 3)) <= 0.5);
            QCOMPARE(editor.undoSteps(), steps + 1);
            QVERIFY(editor.window.isWindowModified());
            editor.key(Qt::Key_S, Qt::ControlModifier);
            QVERIFY(!editor.window.isWindowModified());
        }
        Editor reopened({path});
        QCOMPARE(reopened.project().selection, QStringList{"Left"});
        QVERIFY(std::abs(runLeftOf(reopened.picture(), reopened.at(left), Qt::green) - (width - 0.5)) < 1);
        QVERIFY(folder.read("squares.limn").contains("keep"));
    }

    void selectsByClickShiftAndBox() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.click(right, Qt::ShiftModifier);
        QCOMPARE(editor.project().selection, (QStringList{"Left", "Right"}));
        editor.click(left, Qt::ShiftModifier);
        QCOMPARE(editor.project().selection, QStringList{"Right"});
        editor.click({0, -2, 0});
        QVERIFY(editor.project().selection.isEmpty());
        drag(&editor.viewport(), editor.at({-2, 2, 0}), editor.at({-1.2, 1.2, 0}));
        QCOMPARE(editor.project().selection, QStringList{"Left"});
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.project().selection.isEmpty());
    }

    void picksExactlyThePixelsThatShow() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, "")});
        editor.choose({"View", "Anti-aliasing"});
        const QImage picture = editor.picture();
        const QPoint edge = editor.at({-1.5, 1, 0});
        for (int x = edge.x() - 2; x <= edge.x() + 2; ++x) {
            QTest::mouseClick(&editor.viewport(), Qt::LeftButton, {}, {x, edge.y()});
            QCOMPARE(!editor.project().selection.isEmpty(), picture.pixelColor(x, edge.y()) == Qt::red);
        }
    }

    void highlightsThinlyWhenNoEffectFollows() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, "")});
        const QImage before = editor.picture();
        editor.click(left);
        const QImage after = editor.picture();
        int changed = 0;
        for (QPoint point = editor.at(left); point.x() >= 0; --point.rx())
            changed += int(before.pixel(point) != after.pixel(point));
        QVERIFY(changed >= 1 && changed <= 3);
        QCOMPARE(after.pixelColor(editor.at(left)), QColor(Qt::red));
    }

    void showsTheSamePictureAsRender() {
        Editor editor; // the demo scene
        QVERIFY(editor.workspace.problems().empty());
        editor.key(Qt::Key_G);
        const QImage shown = editor.picture();
        Diagnostics problems;
        const QImage rendered =
            renderStill(editor.viewport().renderer().current(), editor.workspace.stage(), *editor.project().camera,
                        editor.workspace.assets().meshVariants(), {{shown.width(), shown.height()}}, problems);
        QVERIFY(problems.empty());
        QCOMPARE(shown, rendered);
    }

    void navigatesAndFrames() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        Viewport& viewport = editor.viewport();
        const QPoint before = editor.at(left);
        drag(&viewport, {50, 300}, {90, 320}, Qt::RightButton, Qt::ShiftModifier);
        QCOMPARE(editor.at(left), before + QPoint(40, 20));
        const auto wheel = [&](Qt::ScrollPhase phase) {
            QWheelEvent event({50, 50}, {}, {}, {0, 120}, Qt::NoButton, {}, phase, false);
            QCoreApplication::sendEvent(&viewport, &event);
        };
        wheel(Qt::NoScrollPhase);
        QCOMPARE(viewport.camera().height, 6 / 1.15);
        wheel(Qt::ScrollUpdate); // two fingers
        QVERIFY(cameraAxes(viewport.camera())[2].y < -0.1);
        editor.click(right);
        editor.key(Qt::Key_F);
        QCOMPARE(viewport.camera().target, glm::dvec3(right));
        editor.key(Qt::Key_3);
        QCOMPARE(cameraAxes(viewport.camera())[2], glm::dvec3(-1, 0, 0));
        drag(&viewport, {50, 300}, {275, 300}, Qt::MiddleButton);
        QVERIFY(glm::distance(cameraAxes(viewport.camera())[2], glm::dvec3(0, 0, -1)) < 1e-6);
        QVERIFY(!editor.window.isWindowModified());
    }

    void drawsOnlyWhenSomethingChanged() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.picture();
        QCoreApplication::processEvents();
        QSignalSpy frames(&editor.viewport(), &Viewport::frameDrawn);
        QTest::mouseMove(&editor.viewport(), editor.at(left));
        QVERIFY(!frames.wait(500));
        editor.key(Qt::Key_Space);
        EVENTUALLY(frames.size() > 3 && editor.project().timeline.time > 0);
        editor.key(Qt::Key_Space);
        editor.picture();
        QCoreApplication::processEvents();
        QVERIFY(!frames.wait(500));
    }

    void gizmosMoveTurnAndScale() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        Viewport* viewport = &editor.viewport();
        editor.click(left);
        const int steps = editor.undoSteps();
        editor.key(Qt::Key_W);
        const QPoint arm = editor.at(left) + QPoint(60, 0);
        drag(viewport, arm, arm + editor.at({0.55, 0.7, 0}) - editor.at({0, 0, 0}), Qt::LeftButton,
             Qt::ControlModifier);
        QCOMPARE(editor.project().objects[0].position, glm::dvec3(-0.5, 1, 0));
        QCOMPARE(editor.undoSteps(), steps + 1);

        const QPoint center = editor.at({-0.5, 1, 0});
        editor.key(Qt::Key_R);
        drag(viewport, center - QPoint(0, 80), center - QPoint(0, 160));
        QCOMPARE(editor.project().objects[0].scale, glm::dvec3(1, 2, 1));
        editor.key(Qt::Key_E);
        drag(viewport, center + QPoint(57, -57), center + QPoint(0, -80), Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(editor.project().objects[0].rotation, glm::dvec3(0, 0, 45));
        QCOMPARE(editor.project().objects[0].position, glm::dvec3(-0.5, 1, 0));
    }

    void hintsGiveHandlesAndClickToPlace() {
        const Folder folder;
        Editor editor(
            {writeTwoSquares(folder, R"({"effect": "height-fog", "values": {"end": 2}}, {"effect": "scan"})")});
        const QPoint handle = tipOf(editor, [](const Grip& grip) { return grip.label == "End"; });
        drag(&editor.viewport(), handle, handle + editor.at({0, 0.5, 0}) - editor.at({0, 0, 0}), Qt::LeftButton,
             Qt::ControlModifier);
        QCOMPARE(editor.project().effects[0].values["end"].toDouble(), 2.5);

        editor.type("Time in seconds", "1,25");
        const int steps = editor.undoSteps();
        editor.click({1.2, 0.8, 0}, Qt::ControlModifier);
        const QJsonObject values = editor.project().effects[1].values;
        QVERIFY(glm::distance(glm::dvec3(values["center"][0].toDouble(), values["center"][1].toDouble(),
                                         values["center"][2].toDouble()),
                              glm::dvec3(1.2, 0.8, 0.5)) < 0.02);
        QCOMPARE(values["startTime"].toDouble(), 1.25);
        QCOMPARE(editor.undoSteps(), steps + 1);
        EVENTUALLY(editor.project().timeline.time != 1.25);
    }

    void theSunCanBeDragged() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.showTab("Light");
        const QPoint sun = tipOf(editor, [](const Grip& grip) { return grip.label == "Sun"; });
        drag(&editor.viewport(), sun, editor.at({0, 0, 0}));
        QCOMPARE(editor.project().light.azimuth, 0.0);
        QCOMPARE(editor.project().light.elevation, 0.0);
        editor.type("Background as hex", "336699");
        QCOMPARE(editor.colorAt({0, -2, 0}), QColor("#336699"));
    }

    void comparesWithASnapshot() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.key(Qt::Key_B);
        editor.key(Qt::Key_A, Qt::ControlModifier);
        const glm::vec3 above(0, 0.54, 0);
        QCOMPARE(editor.colorAt(left + above), QColor(Qt::black));
        QCOMPARE(editor.colorAt(right + above), QColor(Qt::green));
        drag(&editor.viewport(), editor.at({0, -1, 0}), editor.at({-2, -1, 0}));
        QCOMPARE(editor.colorAt(left + above), QColor(Qt::green));
    }

    void showsBuffersAndStopsAfterAPass() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.choose({"View", "Show", "Depth"});
        editor.picture();
        QCOMPARE(editor.viewport().readout(editor.at(left)), "4.5");
        editor.choose({"View", "Show", "Object ids"});
        editor.picture();
        QTest::mouseMove(editor.window.windowHandle(), editor.viewport().mapTo(&editor.window, editor.at(right)));
        QVERIFY(editor.find<QLabel>("Value under the cursor")->text().endsWith("Right"));
        editor.choose({"View", "Show", "Final image"});

        editor.choose({"Window", "Passes"});
        auto* passes = editor.find<QTreeWidget>("Passes");
        EVENTUALLY(!passes->findItems("opaque surfaces", Qt::MatchContains).isEmpty());
        QVERIFY(runLeftOf(editor.picture(), editor.at(left), Qt::green) > 0);
        QTest::mouseClick(passes->viewport(), Qt::LeftButton, {},
                          passes->visualItemRect(passes->findItems("opaque surfaces", Qt::MatchContains)[0]).center());
        QCOMPARE(runLeftOf(editor.picture(), editor.at(left), Qt::green), 0);
        QCOMPARE(editor.colorAt(left), QColor(Qt::red));
    }
};

LIMN_TEST(ViewportTest)
#include "ViewportTest.moc"
