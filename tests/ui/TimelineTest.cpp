#include "tests/ui/Editor.h"
#include "ui/fields/KeyButton.h"
#include "ui/timeline/SheetView.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray keyedOutline = R"({"effect": "outline", "values": {
    "width": {"keys": [{"time": 1, "value": 4}, {"time": 3, "value": 20}]},
    "softness": {"keys": [{"time": 1, "value": 0}, {"time": 4, "value": 1}]}}})";

/// Each key as "time:value".
QString keysOf(const QJsonValue& written) {
    QStringList all;
    for (const Key& key : readKeys(written).value_or(Keys()))
        all << QString::number(key.time, 'g', 4) + ':' + key.value.toVariant().toString();
    return all.join(' ');
}

QJsonValue valueOf(const Editor& editor, const QString& name) {
    return editor.project().effects.at(0).values[name];
}

void clickDiamond(Editor& editor, const QString& label) {
    QCoreApplication::processEvents();
    QTest::mouseClick(editor.find<KeyButton>("Key " + label), Qt::LeftButton);
}

/// The timeline's view, and the places in it.
class Places {
public:
    explicit Places(Editor& editor) : m_editor(editor) {
        QCoreApplication::processEvents();
        view = editor.find<SheetView>("Keys");
    }

    QPoint at(const QString& label, double seconds) const {
        const Sheet sheet = view->sheet();
        for (size_t row = 0; row < sheet.rows.size(); ++row)
            if (sheet.rows[row].label == label)
                return QPointF(sheet.time.toPixel(seconds), sheet.rowTop(row) + sheet.rowHeight / 2).toPoint();
        qFatal("There is no row '%s'", qPrintable(label));
    }
    QPoint onCurve(double seconds, double number) const {
        return QPointF(view->sheet().time.toPixel(seconds), view->sheet().height.toPixel(number)).toPoint();
    }
    QPoint onRuler(double seconds, int y = 20) const { return {qRound(view->sheet().time.toPixel(seconds)), y}; }

    void click(const QPoint& point, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers, point);
    }
    void drag(const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers = {}) const {
        test::drag(view->viewport(), from, to, Qt::LeftButton, modifiers);
    }
    QString keys(const QString& name) const { return keysOf(valueOf(m_editor, name)); }

    SheetView* view = nullptr;

private:
    Editor& m_editor;
};

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

    const glm::vec3 left{-1, 1, 0};

private slots:
    void aDragDuringPlaybackSetsOneKey() {
        const Folder folder;
        Editor editor({writeTwoSquares(
            folder, R"({"effect": "outline", "values": {"width": {"keys": [{"time": 4.9, "value": 4}]}}})")});
        auto* stack = editor.find<QListWidget>("Effect stack");
        QTest::mouseClick(stack->viewport(), Qt::LeftButton, {}, stack->visualItemRect(stack->item(0)).center());
        editor.key(Qt::Key_Space);
        auto* width = editor.find<QLineEdit>("Width");
        QTest::mousePress(width, Qt::LeftButton, {}, {10, 5});
        for (const int x : {20, 30, 40}) {
            const double before = editor.project().timeline.time;
            EVENTUALLY(editor.project().timeline.time != before);
            QTest::mouseMove(width, {x, 5});
        }
        QTest::mouseRelease(width, Qt::LeftButton, {}, {40, 5});
        QVERIFY(editor.project().effects[0].enabled);
        QCOMPARE(editor.project().effects[0].values["width"]["keys"].toArray().size(), 2);
    }

    void aDiamondKeysAValueAndThePictureFollows() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        clickDiamond(editor, "Width");
        editor.type("Time in seconds", "2");
        QCOMPARE(editor.find<KeyButton>("Key Width")->mark(), KeyMark::Keyed);
        editor.type("Width", "16");
        QCOMPARE(keysOf(valueOf(editor, "width")), "0:8 2:16");
        QCOMPARE(editor.find<KeyButton>("Key Width")->mark(), KeyMark::OnKey);
        editor.type("Time in seconds", "1");
        QCOMPARE(editor.find<QLineEdit>("Width")->text(), "12");
        QVERIFY(std::abs(runLeftOf(editor.picture(), editor.at(left), Qt::green) - 12) <= 1);
        QVERIFY(editor.window.findChild<SheetView*>()->isVisible());

        editor.type("Time in seconds", "0");
        clickDiamond(editor, "Width");
        QCOMPARE(keysOf(valueOf(editor, "width")), "2:16");
        QTest::mouseClick(editor.find<QToolButton>("Reset Width"), Qt::LeftButton);
        QVERIFY(valueOf(editor, "width").isUndefined());
    }

    void headingsNameEffectsAsTheStackDoes() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, R"(
            {"effect": "outline", "values": {"width": {"keys": [{"time": 1, "value": 4}]}}},
            {"effect": "outline", "name": "outline 2", "enabled": {"keys": [{"time": 1, "value": true}]}},
            {"effect": "outline", "name": "Left", "values": {"width": {"keys": [{"time": 1, "value": 2}]}}})")});
        editor.click(left);
        editor.key(Qt::Key_I);
        const Sheet sheet = Places(editor).view->sheet();
        QStringList headings;
        for (const SheetRow& row : sheet.rows)
            if (row.isHeading)
                headings << row.label;
        QCOMPARE(headings.join(", "), "Left, Outline, Outline 2, Left"); // the first is the object
        const auto* stack = editor.find<QListWidget>("Effect stack");
        for (int index = 0; index < stack->count(); ++index)
            QCOMPARE(headings[index + 1], stack->item(index)->text());
    }

    void everyRowOfEveryPanelCanBeKeyed() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.choose({"View", "Shot Cameras", "Add a Shot Camera"});
        size_t keyed = 0;
        for (const char* tab : {"Effect", "Material", "Object", "Light", "Camera"}) {
            editor.showTab(tab);
            const size_t before = keyed;
            for (KeyButton* diamond : editor.window.findChildren<KeyButton*>()) {
                if (!diamond->isVisible() || !diamond->isEnabled() ||
                    diamond->mark() == KeyMark::OnKey) // two rows show the panorama
                    continue;
                QTest::mouseClick(diamond, Qt::LeftButton);
                QVERIFY2(diamond->mark() == KeyMark::OnKey, qPrintable(diamond->accessibleName()));
                ++keyed;
            }
            QVERIFY2(keyed >= before + 3, tab);
        }
        QCOMPARE(keyedValues(editor.project(), editor.workspace.assets()).size(), keyed);
        const Places sheet(editor);
        QVERIFY(sheet.view->viewport()->rect().contains(sheet.at("Height", 0)));
        QVERIFY(!sheet.view->viewport()->rect().contains(sheet.at("Background", 0)));
        QCOMPARE(editor.workspace.stage().diagnostics.toString(), QString());
    }

    void autoKeyKeysWhatChanges() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.key(Qt::Key_K);
        editor.showTab("Material");
        editor.type("Color as hex", "#ffff00");
        editor.type("Time in seconds", "1");
        editor.type("Color as hex", "#00ffff");
        editor.showTab("Effect");
        QTest::keyClick(editor.find<QCheckBox>("Enabled"), Qt::Key_Space);
        QCOMPARE(keysOf(editor.project().objects[0].material->values["color"]), "0:#ffff00 1:#00ffff");
        QCOMPARE(keysOf(editor.project().effects[0].keys["enabled"]), "1:false");
        editor.type("Time in seconds", "0");
        editor.choose({"Effects", "Switch On or Off"});
        QCOMPARE(keysOf(editor.project().effects[0].keys["enabled"]), "0:true 1:false");
        QCOMPARE(editor.colorAt(left), QColor(Qt::yellow));
        editor.type("Time in seconds", "2");
        QCOMPARE(editor.find<QListWidget>("Effect stack")->item(0)->checkState(), Qt::Unchecked);
    }

    void oneDiamondKeysAllThatIsSelected() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.click(left);
        editor.showTab("Object");
        clickDiamond(editor, "Position");
        editor.type("Time in seconds", "2");
        editor.type("Position y", "-1");
        editor.type("Time in seconds", "1");
        QCOMPARE(editor.find<QLineEdit>("Position y")->text(), "0");
        QCOMPARE(editor.colorAt({-1, 0, 0}), QColor(Qt::red));
        editor.click({1, 1, 0}, Qt::ShiftModifier);
        clickDiamond(editor, "Position");
        QCOMPARE(keysOf(editor.project().objects[0].keys["position"]), "0: 1: 2:");
        QCOMPARE(keysOf(editor.project().objects[1].keys["position"]), "1:");
    }

    void aKeyDeletedDuringItsDragStaysDeleted() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, keyedOutline)});
        const Places sheet(editor);
        QWidget* view = sheet.view->viewport();
        QTest::mousePress(view, Qt::LeftButton, {}, sheet.at("Width", 1));
        QTest::mouseMove(view, sheet.at("Width", 2));
        editor.key(Qt::Key_Delete);
        QTest::mouseMove(view, sheet.at("Width", 2.5));
        QTest::mouseRelease(view, Qt::LeftButton, {}, sheet.at("Width", 2.5));
        QCOMPARE(sheet.keys("width"), "3:20");
    }

    void keysAreDraggedOntoFramesInOneStep() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, keyedOutline)});
        const Places sheet(editor);
        editor.type("Frames per second", "2");
        sheet.drag(sheet.at("Width", 1), sheet.at("Width", 4.6)); // over another key, which stays
        QCOMPARE(sheet.keys("width"), "3:20 4.5:4");
        QCOMPARE(editor.undoSteps(), 2);
        sheet.drag(sheet.at("Width", 3), sheet.at("Width", 2.2), Qt::ControlModifier);
        QVERIFY(std::abs(valueOf(editor, "width")["keys"][0]["time"].toDouble() - 2.2) < 0.03);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(sheet.keys("width"), "1:4 3:20");

        sheet.drag(sheet.at("Outline", 1), sheet.at("Outline", -2));
        QCOMPARE(sheet.keys("width"), "0:4 3:20");
        QCOMPARE(sheet.keys("softness"), "0:0 4:1");
    }

    void escapeTakesADragBack() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, keyedOutline)});
        const Places sheet(editor);
        QWindow* window = editor.window.windowHandle();
        const auto inWindow = [&](double seconds) {
            return sheet.view->viewport()->mapTo(&editor.window, sheet.at("Width", seconds));
        };
        QTest::mousePress(window, Qt::LeftButton, {}, inWindow(1));
        QTest::mouseMove(window, inWindow(3));
        QCOMPARE(sheet.keys("width"), "3:4");
        editor.key(Qt::Key_Escape);
        QTest::mouseRelease(window, Qt::LeftButton, {}, inWindow(3));
        QCOMPARE(sheet.keys("width"), "1:4 3:20");
        QCOMPARE(editor.undoSteps(), 0);
    }

    void aBoxSelectsKeysToCopyEaseAndDelete() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, keyedOutline)});
        const Places sheet(editor);
        sheet.drag(sheet.at("Softness", 0.5), sheet.at("Width", 1.5));
        editor.pickChoice("Ease", "Smooth");
        for (const char* name : {"width", "softness"}) {
            QCOMPARE(valueOf(editor, name)["keys"][0]["ease"].toString(), "smooth");
            QVERIFY(valueOf(editor, name)["keys"][1]["ease"].isUndefined());
        }
        sheet.click(sheet.onRuler(5));
        editor.key(Qt::Key_C, Qt::ControlModifier);
        editor.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(sheet.keys("width"), "1:4 3:20 5:4");
        editor.type("Key time in seconds", "4.5");
        QCOMPARE(sheet.keys("softness"), "1:0 4:1 4.5:0");
        sheet.click(sheet.at("Width", 3), Qt::ShiftModifier);
        editor.key(Qt::Key_Delete);
        QCOMPARE(sheet.keys("width"), "1:4");
        QCOMPARE(editor.undoSteps(), 4);

        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(editor.project().effects[0].values, (QJsonObject{{"width", 4}, {"softness", 1}}));
        QVERIFY(editor.project().selection.isEmpty());
    }

    void aCurveIsShapedByItsKeysAndHandles() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, keyedOutline)});
        const Places sheet(editor);
        QTest::mouseDClick(sheet.view->viewport(), Qt::LeftButton, {}, sheet.at("Width", 2));
        QCOMPARE(sheet.keys("width"), "1:4 2:12 3:20");
        editor.choose({"Timeline", "Show Curves"});
        sheet.drag(sheet.onCurve(2, 12), sheet.onCurve(2, 18));
        const QJsonValue moved = valueOf(editor, "width")["keys"][1];
        QCOMPARE(moved["time"].toDouble(), 2.0);
        QVERIFY(std::abs(moved["value"].toDouble() - 18) < 0.5);
        sheet.drag(sheet.onCurve(4.0 / 3, 4 + 14.0 / 3), sheet.onCurve(1.8, 4));
        const QJsonValue ease = valueOf(editor, "width")["keys"][0]["ease"];
        QVERIFY(std::abs(ease[0].toDouble() - 0.8) < 0.03 && std::abs(ease[1].toDouble()) < 0.03);
        QCOMPARE(editor.undoSteps(), 3);
    }

    void oneOfSeveralCurvesIsShownAlone() {
        const Folder folder;
        Editor editor({writeTwoSquares(
            folder, R"({"effect": "scan", "values": {"center": {"keys": [{"time": 1, "value": [0, 0, 0]}]}}})")});
        const Places sheet(editor);
        editor.choose({"Timeline", "Show Curves"});
        sheet.click(sheet.view->sheet().legend().at(2).center().toPoint());
        sheet.drag(sheet.onCurve(1, 0), sheet.onCurve(1, 0.5));
        const QJsonValue value = valueOf(editor, "center")["keys"][0]["value"];
        QVERIFY(value[0] == 0 && value[1] == 0 && std::abs(value[2].toDouble() - 0.5) < 0.03);
    }

    void stepsByFrameAndKeyAndLoopsARange() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, keyedOutline)});
        const Places sheet(editor);
        const Timeline& timeline = editor.project().timeline;
        editor.viewport().setFocus();
        for (const double expected : {1.0, 3.0, 4.0, 4.0}) {
            editor.key(Qt::Key_Period, Qt::ControlModifier);
            QCOMPARE(timeline.time, expected);
        }
        editor.key(Qt::Key_Comma);
        QCOMPARE(editor.find<QLineEdit>("Frame")->text(), "119");
        editor.key(Qt::Key_Period);
        QCOMPARE(timeline.time, 4.0);
        editor.key(Qt::Key_Comma, Qt::ControlModifier);
        editor.key(Qt::Key_BracketRight);
        sheet.drag(sheet.onRuler(0, 4), sheet.onRuler(2, 4));
        QCOMPARE(timeline.playedRange(), std::pair(2.0, 3.0));
        QCOMPARE(editor.undoSteps(), 2);
        editor.key(Qt::Key_Space);
        QVERIFY(timeline.time >= 2 && timeline.time < 3);
        sheet.drag(sheet.onRuler(0.5), sheet.onRuler(1));
        QCOMPARE(timeline.time, 1.0);
        sheet.drag(sheet.onRuler(4), sheet.onRuler(1), Qt::ShiftModifier);
        QCOMPARE(timeline.playedRange(), std::pair(1.0, 4.0));
    }

    void wrongKeysAreShownAndCanBeRemoved() {
        const Folder folder;
        Editor editor({writeTwoSquares(
            folder, R"({"effect": "outline", "values": {"width": {"keys": [{"time": 1, "value": "wide"}]}}})")});
        QCOMPARE(editor.find<KeyButton>("Key Width")->mark(), KeyMark::Wrong);
        editor.choose({"Window", "Timeline"});
        const Places sheet(editor);
        sheet.click({60, sheet.at("Width", 0).y()});
        editor.choose({"Timeline", "Show Curves"});
        editor.choose({"Timeline", "Keys", "Delete All Keys of the Value"});
        QVERIFY(editor.project().effects[0].values.isEmpty());
    }
};

LIMN_TEST(TimelineTest)
#include "TimelineTest.moc"
