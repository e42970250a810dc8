#include "core/dialects/EffectParser.h"
#include "core/dialects/shaderlab/Shader.h"
#include "core/editing/ShaderFile.h"
#include "core/formats/unity/ImportSettings.h"
#include "core/formats/unity/MaterialFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Mutation.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray properties = "[Header(Main look)] [HDR] _Tint ('T\xc3\xafnt', Color) = (1, .5, 0)\n"
                              "[PowerSlider(2)] _Gain ('Gain', RANGE(-1, 2)) = 0.5\n"
                              "[Enum(Near, 2, Far, 8)] _Reach ('Reach', Float) = 8\n"
                              "_Image ('Image', 2D) = 'white' {}";

const QByteArray material = "%YAML 1.1\r\nMaterial:\r\n  m_Shader: {fileID: 4800000, guid: aa11, type: 3}\r\n"
                            "  m_CustomRenderQueue: 2100\r\n  m_SavedProperties:\r\n    m_TexEnvs:\r\n    - _Image:\r\n"
                            "        m_Texture: {fileID: 2800000, guid: bb22, type: 3}\r\n"
                            "        m_Scale: {x: 2, y: 3}\r\n        m_Offset: {x: 0, y: 0}\r\n"
                            "    m_Floats:\r\n    - _Gain: 1.25\r\n    - _Reach: 2\r\n"
                            "    m_Colors:\r\n    - _Tint: {r: 0.1234567, g: 0, b: 1, a: 1}\r\n";

} // namespace

/// ShaderLab and materials as text.
class UnityFilesTest : public QObject {
    Q_OBJECT

private slots:
    void propertiesBecomeParameters() {
        const Folder folder;
        const ParsedEffect parsed = parseEffect(folder.write(
            "a.SHADER",
            unityShader(properties,
                        "Tags { 'queue' = 'Transparent-10' }" +
                            unityPaint("_Wind.xyxy", "#pragma multi_compile FAST FINE\nfloat2 _Wind, _Unused;"))));
        VERIFY_SILENT(parsed.diagnostics);
        const Effect& effect = *parsed.effect;
        QCOMPARE(effect.parameterNames().join(' '), "_Tint _Gain _Reach _Image _Image_ST FAST _Wind");
        COMPARE_NEAR(effect.parameters[0].initial, glm::dvec4(1, 0.735, 0, 1));
        QCOMPARE(effect.parameters[1].group, "Main look");
        QCOMPARE(effect.parameters[1].range->low, -1);
        QCOMPARE(encodeValue(effect.parameters[2], effect.parameters[2].initial).toString(), "Far");
        QCOMPARE(effect.queue, 2990);
    }

    void problemsAreNamedAtTheirLine_data() {
        QTest::addColumn<QByteArray>("subShader");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* message, const QByteArray& subShader) {
            QTest::newRow(message) << subShader << message;
        };
        row("a.shader:11: error: there is no variable 'nothing'", unityPaint("nothing"));
        row("a.shader:14: error: there is no variable 'nothing'",
            unityPaint("nothing", "\n#if 0\n#include 'absent.cginc'\n#endif"));
        row("broken.cginc:2: error: there is no variable 'nothing'", unityPaint("1", "#include 'broken.cginc'"));
        row("a.shader:7: error: cannot find the include", unityPaint("1", "#include 'absent.cginc'"));
        row("a.shader:2: error: there is no function 'vert'", unityPass("float4 frag() : COLOR { return 1; }"));
        row("a.shader:7: warning: a global that is not static", unityPaint("1", "float speed = 2;"));
        row("a.shader:2: error: expected one of off, front, back", unityPaint("1", {}, "Cull Sideways"));
        row("a.shader:7: warning: tessellation", unityPaint("1", "#pragma hull more"));
        row("a.shader:7: error: a variable holds more than the limit",
            unityPaint("1", "static float many[100000000];"));
        row("error: a variable holds more than the limit",
            unityPaint("pick(i.uv)",
                       "float pick(float2 at) { float many[999 * 999]; many[at.x] = 1; return many[at.y]; }"));
        row("error: '_A' is declared again, with another type", unityPaint("_A", "float4 _A; float _A;"));
        row("error: compute buffers", unityPaint("points[0]", "RWStructuredBuffer<float4> points;"));
        row("a.shader:7: warning: a script would fill the compute buffer",
            unityPaint("points[0]", "StructuredBuffer<float4> points;"));
        row("error: HDRP is not", "Tags { 'RenderPipeline' = 'HDRenderPipeline' }" + unityPaint("1"));
        row("warning: this deferred pass is left out",
            unityPaint("1") + unityPaint("1", {}, "Tags { 'LightMode' = 'Deferred' }"));
        row("warning: a script would set 'corners'", unityPaint("corners[0]", "float4x4 corners;"));
        row("warning: a script would set 'unity_Projector'",
            unityPaint("unity_Projector[0]", "float4x4 unity_Projector;"));
        row("a.shader:7: error: Limn has no version of the Unity include",
            unityPaint("1", "#include 'UnityStandardCore.cginc'"));
        row("a.shader:2: warning: a texture matrix", "Pass { SetTexture [_Image] { Combine texture Matrix [_Turn] } }");
        row("error: no shader of this Assets folder has the pass", "UsePass 'Other/BASE'");
    }
    void problemsAreNamedAtTheirLine() {
        QFETCH(QByteArray, subShader);
        QFETCH(QString, message);
        const Folder folder;
        folder.write("broken.cginc", "\nfloat broken() { return nothing; }");
        VERIFY_SAYS(parseEffect(folder.write("a.shader", unityShader({}, subShader))).diagnostics, message);
    }

    void runawaySizesEndInAnError_data() {
        QTest::addColumn<QByteArray>("subShader");
        QTest::addColumn<QString>("message");
        QByteArray macros = "#define M0 1\n";
        for (int level = 1; level <= 40; ++level)
            macros += QString("#define M%1 M%2 + M%2\n").arg(level).arg(level - 1).toUtf8();
        QTest::newRow("macros that multiply")
            << unityPaint("M40", macros) << "error: with its macros written out, the code is longer than the limit";
        QTest::newRow("brackets") << unityPaint(QByteArray(100'000, '(') + '1' + QByteArray(100'000, ')'))
                                  << "a.shader:11: error: this nests deeper than the limit";
        QTest::newRow("includes that multiply")
            << unityPaint("1", "#include '0.cginc'") << "error: the includes nest too deeply, or are too many";
        QTest::newRow("SubShaders") << QByteArray("} SubShader {").repeated(1000)
                                    << "error: there are more SubShaders than the limit";
        QTest::newRow("keywords") << unityPaint("1", QByteArray("#pragma multi_compile A B\n").repeated(1100))
                                  << "error: the program names more keywords";
    }
    void runawaySizesEndInAnError() {
        QFETCH(QByteArray, subShader);
        QFETCH(QString, message);
        const Folder folder;
        for (int level = 0; level < 30; ++level)
            folder.write(QString("%1.cginc").arg(level),
                         QString("#include \"%1.cginc\"\n").arg((level + 1) % 30).repeated(2).toUtf8());
        VERIFY_SAYS(parseEffect(folder.write("a.shader", unityShader({}, subShader))).diagnostics, message);
        VERIFY_SILENT(parseEffect(folder.write("next.shader", unityShader({}, unityPaint("1")))).diagnostics);
    }

    void proseMayStandInCodeThatIsLeftOut() {
        const Folder folder;
        const QByteArray text = unityShader({}, unityPaint("1", "#if 0\nPROSE\n#endif")).replace("PROSE", "don't use");
        VERIFY_SILENT(parseEffect(folder.write("a.shader", text)).diagnostics);
    }

    void switchesAlsoTakeUnitysNumbers() {
        const Folder folder;
        const ParsedEffect parsed = parseEffect(folder.write(
            "a.shader",
            unityShader("[Enum(Near, 2, Far, 8)] _Reach ('', Float) = 2 [MaterialToggle] _On ('', Float) = 0",
                        unityPaint("1"))));
        VERIFY_SILENT(parsed.diagnostics);
        const auto read = [&](int index, const QJsonValue& value) {
            const Parameter& parameter = parsed.effect->parameters[index];
            glm::dvec4 numbers(0);
            const QString expected = decodeValue(parameter, value, numbers);
            return expected.isEmpty() ? encodeValue(parameter, numbers) : expected;
        };
        QCOMPARE(read(0, 8), "Far");
        QCOMPARE(read(0, 1), "one of Near, Far");
        QCOMPARE(read(1, 1), true);
        QCOMPARE(read(1, 0.5), "true or false");
    }

    void aMergeConflictIsRefused() {
        const Folder folder;
        folder.write("a.shader", unityShader(properties, unityPaint("1")));
        folder.write("a.shader.meta", "guid: aa11\n");
        const QByteArray conflict = "<<<<<<< HEAD\r\n    - _Gain: 1\r\n=======\r\n    - _Gain: 2\r\n>>>>>>> theirs\r\n";
        Diagnostics said;
        QVERIFY(!unity::readMaterial(folder.write("a.mat", unityMaterial("aa11", conflict)), said));
        VERIFY_SAYS(said, "a.mat:5: error: the file holds a merge conflict");
        folder.write("a.png.meta", conflict);
        VERIFY_SAYS(unity::readImportSettings(folder.path("a.png")).diagnostics,
                    "a.png.meta:1: error: the file holds a merge");
    }

    void materialsSayWhatTheyCannotRead() {
        const Folder folder;
        folder.write("a.shader", unityShader(properties, unityPaint("1")));
        folder.write("a.shader.meta", "guid: aa11\n");
        const QString path = folder.write(
            "a.mat",
            unityMaterial("aa11",
                          "    - _Gain: 1,5\n    - _Reach: 3\n    - _Tint: {r: 0, g: 1, b: 0,\n        a: 1}\n"));
        Diagnostics said;
        QCOMPARE(unity::readMaterial(path, said).value_or(MaterialEntry()).values,
                 json("{'_Tint': '#00ff00'}").toObject());
        VERIFY_SAYS(said, "a.mat:5: warning: cannot read the value of '_Gain'");
        VERIFY_SAYS(said, "a.mat:6: warning: '_Reach' has no such choice");

        const QByteArray before = folder.read("a.mat");
        QVERIFY(!unity::writeMaterial(
            path, {.effect = folder.write("b.shader", folder.read("a.shader") + "\n// changed")}, said));
        VERIFY_SAYS(said, "this material uses another shader");
        QCOMPARE(folder.read("a.mat"), before);
        QVERIFY(unity::writeMaterial(path, {.effect = folder.write("copy.shader", folder.read("a.shader"))}, said));
    }

    void usePassLooksThroughTheAssetsFolder() {
        const Folder folder;
        const QString lender =
            folder.write("Assets/b/lender.shader", unityShader({}, unityPaint("1", {}, "Name 'Rim'")));
        const ParsedEffect parsed = parseEffect(
            folder.write("Assets/a/user.shader", "Shader \"User\" { SubShader { UsePass \"Tests/Probe/RIM\" } }"));
        VERIFY_SILENT(parsed.diagnostics);
        QCOMPARE(parsed.effect->passes.at(0).function, "Rim");
        QVERIFY(parsed.files.contains(lender));
    }

    void mutationsGiveAnEffectOrAnError() {
        const QByteArray sound = unityShader(
            properties, unityPaint("_Tint * tex2D(_Image, i.uv)", "float4 _Tint; sampler2D _Image;",
                                   "Blend One One Stencil { Ref [_Reach] }") +
                            "Pass { Lighting On SetTexture [_Image] { Combine texture * primary double } }");
        QRandomGenerator random(7);
        int refused = 0;
        for (int round = 0; round < 150; ++round) {
            const QString text = QString::fromUtf8(mutatedText(sound, random));
            const ParsedEffect parsed =
                parseEffect("/nowhere/a.shader", [&](const QString&, Diagnostics&) { return text; });
            QVERIFY2(parsed.diagnostics.hasErrors() == !parsed.effect, qPrintable(text));
            refused += int(!parsed.effect);
        }
        QVERIFY(refused > 0 && refused < 150);
    }

    void defaultsChangeOnlyTheirOwnText() {
        const Folder folder;
        QByteArray text = "\xef\xbb\xbf" + unityShader(properties, unityPaint("1")).replace("\n", "\r\n");
        Diagnostics said;
        const QJsonObject values = json("{'_Gain': -0.75, '_Reach': 'Near', '_Image_ST': [2, 2, 0, 0]}").toObject();
        QCOMPARE(saveValuesAsDefaults(folder.write("a.shader", text), values, said).join(' '), "_Gain _Reach");
        QCOMPARE(folder.read("a.shader"), text.replace("= 0.5", "= -0.75").replace("= 8", "= 2"));
        VERIFY_SAYS(said, "cannot hold a default for '_Image_ST'");
    }

    void materialsAreReadAndWrittenInPlace() {
        const Folder folder;
        const QString shader = folder.write("Assets/Shaders/a.shader", unityShader(properties, unityPaint("1")));
        folder.write("Assets/Shaders/a.shader.meta", "fileFormatVersion: 2\nguid: aa11\n");
        folder.write("Assets/Images/wall.png.meta", "fileFormatVersion: 2\nguid: bb22\n");
        const QString path = folder.write("Assets/Materials/Wall.mat", material);
        Diagnostics said;
        MaterialEntry entry = unity::readMaterial(path, said).value();
        QCOMPARE(entry.effect, shader);
        QCOMPARE(entry.queue, 2100);
        QCOMPARE(entry.values.value("_Image").toString(), folder.path("Assets/Images/wall.png"));
        QCOMPARE(entry.values.value("_Image_ST"), json("[2, 3, 0, 0]"));
        QCOMPARE(entry.values.value("_Reach").toString(), "Near");

        entry.values["_Gain"] = 2;
        entry.values["_Image_ST"] = json("[2, 4, 0, 0]");
        entry.values.remove("_Reach");
        QVERIFY(unity::writeMaterial(path, entry, said));
        VERIFY_SILENT(said);
        QCOMPARE(folder.read("Assets/Materials/Wall.mat"),
                 QByteArray(material).replace("1.25", "2").replace("y: 3", "y: 4").replace("_Reach: 2", "_Reach: 8"));

        QVERIFY(
            !unity::readMaterial(folder.write("Assets/Lost.mat", QByteArray(material).replace("aa11", "cc33")), said));
        VERIFY_SAYS(said, "has the GUID cc33");
    }

    void aMaterialFindsWhatPackagesHold_data() {
        QTest::addColumn<QString>("path");
        QTest::newRow("in the assets") << "Assets/Wall.mat";
        QTest::newRow("in another package") << "Packages/org.walls/Wall.mat";
    }

    void aMaterialFindsWhatPackagesHold() {
        QFETCH(QString, path);
        const Folder folder;
        folder.write("Assets/Scene.unity", "");
        const QString shader =
            folder.write("Packages/org.toon/Assets/Toon.shader", unityShader(properties, unityPaint("1")));
        folder.write("Packages/org.toon/Assets/Toon.shader.meta", "guid: aa11\n");
        const QString image = folder.write("Library/PackageCache/org.stone@1.2.0/wall.png", "");
        folder.write("Library/PackageCache/org.stone@1.2.0/wall.png.meta", "guid: bb22\n");
        Diagnostics said;
        const auto entry = unity::readMaterial(folder.write(path, material), said);
        VERIFY_SILENT(said);
        QCOMPARE(entry.value().effect, shader);
        QCOMPARE(entry.value().values.value("_Image").toString(), image);
    }
};

LIMN_TEST(UnityFilesTest)
#include "UnityFilesTest.moc"
