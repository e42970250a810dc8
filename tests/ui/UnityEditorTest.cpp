#include "tests/support/Checks.h"
#include "tests/support/UnityText.h"
#include "tests/ui/Editor.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const glm::vec3 left{-1, 1, 0};
const glm::vec3 right{1, 1, 0};

const QByteArray source = unityShader("[HDR] _Tint ('Tint', Color) = (1, 1, 1, 1)\n"
                                      "[PowerSlider(2)] _Gain ('Gain', Range(0, 4)) = 0\n"
                                      "[HideInInspector] _Secret ('Secret', Float) = 0",
                                      unityPaint("_Tint * _Gain", "float4 _Tint; float _Gain;"));
const QByteArray material = unityMaterial("aa11", "    - _Gain: 1\n    - _Tint: {r: 0, g: 1, b: 0, a: 1}\n");

QString writeMaterial(const Folder& folder) {
    folder.write("Assets/Shaders/glow.shader", source);
    folder.write("Assets/Shaders/glow.shader.meta", "guid: aa11\n");
    return folder.write("Assets/Green.mat", material);
}

} // namespace

class UnityEditorTest : public QObject {
    Q_OBJECT

private slots:
    void anOpenedGodotShaderBecomesAFileOfTheProject() {
        const Folder folder;
        const QString shader =
            folder.write("green.gdshader", "shader_type spatial;\nrender_mode unshaded;\nuniform float gain = 1.0;\n"
                                           "void fragment() { ALBEDO = vec3(0.0, gain, 0.0); }");
        Editor editor({writeTwoSquares(folder, ""), shader});
        QCOMPARE(editor.colorAt(left), QColor(Qt::green));
        const QString file = editor.workspace.stage().materials[0].look.effect->files[0];
        QVERIFY2(file.startsWith(folder.path()) && file.endsWith("/green.glsl"), qPrintable(file));
    }

    void aMaterialInAnEmptySceneGetsABall() {
        const Folder folder;
        const QString shader = folder.write("green.gdshader", "shader_type spatial;\nrender_mode unshaded;\n"
                                                              "void fragment() { ALBEDO = vec3(0.0, 1.0, 0.0); }");
        Editor editor({folder.write("empty.limn", R"({"limn": 1})"), shader});
        QCOMPARE(editor.project().selection, QStringList{"Ball"});
        QVERIFY(editor.project().objects[0].material.value_or(MaterialEntry()).effect.endsWith("/green.glsl"));
    }

    void aShaderGetsTheRowsThatItsDrawersAskFor() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, ""), folder.write("glow.shader", source)});
        editor.showTab("Effect");
        QCOMPARE(editor.colorAt(left), QColor(Qt::black));
        QVERIFY(std::ranges::none_of(editor.window.findChildren<QWidget*>(), [](const QWidget* widget) {
            return widget->isVisible() && widget->accessibleName() == "Secret";
        }));

        auto* gain = editor.find<QLineEdit>("Gain");
        drag(gain, {2, 5}, {2 + gain->width() / 2, 5});
        QVERIFY2(std::abs(gain->text().toDouble() - 1) < 0.05, qPrintable(gain->text())); // a quarter of the range

        editor.type("Gain", "0.25");
        editor.type("Tint intensity", "4");
        QCOMPARE(editor.colorAt(left), QColor(Qt::white));
        editor.type("Tint as hex", "#00ff00");
        QCOMPARE(editor.colorAt(left), QColor(Qt::green));
        QCOMPARE(editor.find<QLineEdit>("Tint intensity")->text(), "4");
        QCOMPARE(editor.find<QLineEdit>("Tint as hex")->text(), "#00ff00");
    }

    void aDroppedMaterialIsTunedAndWrittenBack() {
        const Folder folder;
        const QString path = writeMaterial(folder);
        Editor editor({writeTwoSquares(folder, "")});
        editor.click(left);
        editor.drop(&editor.viewport(), editor.at(left), path);
        EVENTUALLY(editor.colorAt(left) == QColor(Qt::green));
        QCOMPARE(editor.colorAt(right), QColor(Qt::blue));

        editor.type("Gain", "2.5"); // the Material tab has come up
        const auto answer = Answer::accepting();
        editor.choose({"File", "Unity", "Write Values to a Material"});
        QCOMPARE(answer->question, path);
        QCOMPARE(folder.read("Assets/Green.mat"), QByteArray(material).replace("_Gain: 1", "_Gain: 2.5"));
    }

    void aMaterialOnTheCommandLineDressesEverything() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, ""), writeMaterial(folder)});
        QCOMPARE(editor.colorAt(left), QColor(Qt::green));
        QCOMPARE(editor.colorAt(right), QColor(Qt::green));
        QCOMPARE(editor.find<QLineEdit>("Gain")->text(), "1");
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.colorAt(right), QColor(Qt::blue));
    }

    void aMaterialWithoutItsShaderIsRefused() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, "")});
        const auto answer = Answer::button("OK");
        editor.drop(&editor.viewport(), editor.at(left), folder.write("Lost.mat", material));
        EVENTUALLY(answer->given);
        VERIFY_CONTAINS(answer->question, "has the GUID aa11");
        QCOMPARE(editor.undoSteps(), 0);
    }
};

LIMN_TEST(UnityEditorTest)
#include "UnityEditorTest.moc"
