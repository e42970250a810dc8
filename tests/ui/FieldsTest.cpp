#include "tests/support/Gltf.h"
#include "tests/ui/Editor.h"
#include "ui/fields/ColorPad.h"
#include "ui/fields/RampView.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

/// The editors of colors, gradients, curves and maps, and the form around them.
class FieldsTest : public QObject {
    Q_OBJECT

    const glm::vec3 left{-1, 1, 0};
    const glm::vec3 right{1, 1, 0};

    /// The left square is painted by `color`, an expression of the uniforms.
    static QString paintedBy(const Folder& folder, const QByteArray& uniforms, const QByteArray& color) {
        folder.write("paint.glsl", "#pragma effect 1\n" + uniforms +
                                       "\n#pragma pass paint\nvec4 paint(Fragment f) { return vec4(" + color +
                                       ", 1.0); }\n");
        return writeTwoSquares(folder, R"({"effect": "paint.glsl", "targets": ["Left"]})");
    }

    static QJsonValue valueOf(const Editor& editor, const char* name) {
        return editor.project().effects[0].values[name];
    }

    static void press(Editor& editor, const QString& button) {
        QTest::mouseClick(editor.find<QAbstractButton>(button), Qt::LeftButton);
        QCoreApplication::processEvents();
    }

    static QString shownFields(const Editor& editor) {
        QStringList names;
        for (const QLineEdit* edit : editor.find<QTabWidget>("Properties")->findChildren<QLineEdit*>())
            if (edit->isVisible() && edit->property("role") == "number")
                names << edit->accessibleName();
        names.sort();
        return names.join(',');
    }

private slots:
    void thePickerPreviewsWhileTheWindowStaysUsable() {
        const Folder folder;
        Editor editor({paintedBy(folder, "uniform vec3 tint = vec3(0, 1, 0); // @color", "tint")});
        press(editor, "Tint");
        QVERIFY(!QApplication::activeModalWidget());
        auto* hue = editor.find<ColorPad>("Hue");
        QTest::mousePress(hue, Qt::LeftButton, {}, {5, hue->height() - 1});
        QCOMPARE(editor.colorAt(left), QColor(Qt::red));
        editor.key(Qt::Key_Escape);
        QTest::mouseRelease(hue, Qt::LeftButton);
        QCOMPARE(editor.colorAt(left), QColor(Qt::green));
        QCOMPARE(editor.undoSteps(), 0);

        auto* square = editor.find<ColorPad>("Saturation and value");
        drag(square, square->rect().center(), {-9, square->height() + 9});
        QCOMPARE(valueOf(editor, "tint"), "#000000");
        QCOMPARE(editor.undoSteps(), 1);
        editor.click(right);
        QCOMPARE(editor.project().selection, QStringList{"Right"});
        drag(square, square->rect().center(), {square->width(), 0});
        QCOMPARE(valueOf(editor, "tint"), "#00ff00"); // the hue outlasted black
        editor.type("Red", "128");
        QCOMPARE(valueOf(editor, "tint"), "#80ff00");
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.find<QLineEdit>("Red")->text(), "0");
    }

    void intensityMultipliesInLinearLight() {
        const Folder folder;
        Editor editor({paintedBy(folder, "uniform vec3 tint = vec3(1, 0, 0); // @color", "tint / 8.0")});
        press(editor, "Tint");
        editor.type("Tint intensity", "4");
        QCOMPARE(editor.colorAt(left), QColor(188, 0, 0));
        editor.type("Red", "200");
        QCOMPARE(editor.find<QLineEdit>("Tint intensity")->text(), "4");
        QCOMPARE(editor.find<QLineEdit>("Tint as hex")->text(), "#c80000");
    }

    void theEyedropperTakesAColorAndNotTheClick() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.picture();
        const QPoint blue = editor.viewport().mapTo(&editor.window, editor.at(right));
        editor.type("Color as hex", "#00ff0080");
        press(editor, "Color");
        press(editor, "Eyedropper");
        editor.key(Qt::Key_Escape);
        QVERIFY(!QWidget::mouseGrabber());
        press(editor, "Eyedropper");
        QTest::mouseClick(editor.window.windowHandle(), Qt::LeftButton, {}, blue);
        QCOMPARE(valueOf(editor, "color"), "#0000ff80");
        QVERIFY(editor.project().selection.isEmpty());
        QVERIFY(!QWidget::mouseGrabber());
    }

    void aGradientIsEditedInPlace() {
        const Folder folder;
        Editor editor({paintedBy(folder, "uniform sampler2D ramp; // @gradient", "texture(ramp, vec2(0.5)).rgb")});
        editor.click(right);
        QCOMPARE(editor.colorAt(left), QColor(Qt::white));
        auto* view = editor.find<RampView>("Ramp");
        const auto at = [&](double place) { return view->handleOf({place}).toPoint(); };
        QTest::mouseClick(view, Qt::LeftButton, {}, at(0.5));
        QCOMPARE(editor.colorAt(left), QColor(188, 188, 188));

        const int steps = editor.undoSteps();
        drag(view, at(0.8), at(0.25));
        QCOMPARE(editor.undoSteps(), steps + 1);
        QVERIFY(std::abs(valueOf(editor, "ramp")[1]["at"].toDouble() - 0.25) < 0.01);
        editor.type("Ramp stop as hex", "#ff8000");
        editor.pickChoice("Ramp stop ease", "Step");
        QCOMPARE(editor.colorAt(left), QColor(255, 128, 0));

        drag(view, at(0), at(0.4)); // past its neighbor, and it stays the chosen one
        QCOMPARE(valueOf(editor, "ramp")[1]["value"], "#000000");
        editor.key(Qt::Key_Delete);
        QCOMPARE(valueOf(editor, "ramp").toArray().size(), 2);
        QCOMPARE(editor.colorAt(left), QColor(255, 128, 0));
        QCOMPARE(editor.project().objects.size(), 2U);
        press(editor, "Reset Ramp");
        QCOMPARE(editor.colorAt(left), QColor(Qt::white));
    }

    void aCurveIsEditedInPlace() {
        const Folder folder;
        Editor editor({paintedBy(folder, "uniform sampler2D gain; // @curve(0, 0) @range(0, 2)",
                                 "texture(gain, vec2(0.5)).rgb / 2.0")});
        auto* view = editor.find<RampView>("Gain");
        drag(view, view->handleOf({1}).toPoint(), {view->width() + 20, -20});
        QCOMPARE(valueOf(editor, "gain"), json("[{'at': 0, 'value': 0}, {'at': 1, 'value': 2}]"));
        QCOMPARE(editor.colorAt(left), QColor(188, 188, 188));
        editor.type("Gain stop", "4");
        QCOMPARE(editor.colorAt(left), QColor(Qt::white));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QTest::mouseClick(view, Qt::RightButton, {}, view->handleOf({1, glm::dvec4(2)}).toPoint());
        QCOMPARE(editor.colorAt(left), QColor(Qt::black));
    }

    void aMapNeutralisesItsMultiplierAndTakesOptions() {
        const Folder folder;
        Editor editor(
            {paintedBy(folder, "uniform float gain = 0.0;\nuniform sampler2D mask; // @data @multiplies(gain)",
                       "texture(mask, vec2(0.5)).rgb * gain")});
        editor.drop(editor.find<QPushButton>("Mask"), {9, 9}, folder.write("m.png", png({Qt::yellow})));
        QCOMPARE(editor.colorAt(left), QColor(Qt::yellow));
        QCOMPARE(editor.undoSteps(), 1);

        const auto choose = [&](Qt::Key mnemonic) {
            auto* button = editor.find<QToolButton>("Mask channels");
            QTimer::singleShot(0, button, [=] { QTest::keyClick(button->menu(), mnemonic); });
            QTest::mouseClick(button, Qt::LeftButton);
        };
        choose(Qt::Key_F);
        QCOMPARE(editor.colorAt(left), QColor(Qt::red));
        choose(Qt::Key_I);
        QCOMPARE(editor.colorAt(left), QColor(Qt::cyan));
        editor.type("Gain", "0.5");
        choose(Qt::Key_B);
        QCOMPARE(editor.colorAt(left), QColor(188, 188, 188));
        QCOMPARE(valueOf(editor, "mask")["channel"], "b");
    }

    void aLongFormFoldsAndFilters() {
        const Folder folder;
        QByteArray uniforms =
            "uniform float size;\nuniform float rimWidth; // @group(Rim)\nuniform float glow; // @group(Light)\n";
        for (int index = 0; index < 40; ++index)
            uniforms += "uniform float extra" + QByteArray::number(index) + "; // @group(Extras)\n";
        Editor editor({paintedBy(folder, uniforms, "vec3(size)")});
        QCOMPARE(shownFields(editor), "Size");
        press(editor, "Rim group");
        QCOMPARE(shownFields(editor), "Rim width,Size");
        editor.type("Filter values", "LIGHT gl");
        QCOMPARE(shownFields(editor), "Glow");
        editor.type("Glow", "2");
        editor.type("Filter values", " ");
        QCOMPARE(shownFields(editor), "Glow,Rim width,Size");
        press(editor, "Light group");
        editor.type("Size", "1");
        QCOMPARE(shownFields(editor), "Rim width,Size");
    }
};

LIMN_TEST(FieldsTest)
#include "FieldsTest.moc"
