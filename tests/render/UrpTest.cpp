#include "core/dialects/EffectParser.h"
#include "core/formats/unity/MaterialFile.h"
#include "tests/render/Studio.h"
#include "tests/support/Checks.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray urpTag = "Tags { 'RenderPipeline' = 'UniversalPipeline' }";

QByteArray library(const QByteArray& name) {
    return "\n#include 'Packages/com.unity.render-pipelines.universal/ShaderLibrary/" + name + ".hlsl'\n";
}

/// A pass whose fragment function has the body, and reads `i.clip`, `i.world` and `i.normal`.
QByteArray urpPass(const QByteArray& body, const QByteArray& head = {}, const QByteArray& state = {},
                   const QByteArray& place = "p") {
    return "Pass { " + state + "\nHLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag" + library("Lighting") +
           head +
           "\nstruct V { float4 clip : SV_POSITION; float3 world : TEXCOORD0; float3 normal : TEXCOORD1; };\n"
           "V vert(float3 p : POSITION, float3 n : NORMAL) { VertexPositionInputs at = GetVertexPositionInputs(" +
           place +
           "); V o = {at.positionCS, at.positionWS, TransformObjectToWorldNormal(n)}; return o; }\n"
           "half4 frag(V i) : SV_Target { " +
           body + " }\nENDHLSL\n}\n";
}

QByteArray variantOf(const QByteArray& parent, const QByteArray& properties) {
    return unityMaterial("aa11", properties) + "  m_Parent: {fileID: 2100000, guid: " + parent + ", type: 2}\n";
}

} // namespace

/// URP's shaders, and the values that any Unity shader is given.
class UrpTest : public QObject {
    Q_OBJECT

    QString write(const QByteArray& subShader, const QByteArray& properties = {}) {
        return m_studio.folder.write(QString("urp%1.shader").arg(++m_files), unityShader(properties, subShader));
    }
    SceneObject& add(const QString& shader, const QJsonObject& values = {}, const QString& shape = "sheet") {
        SceneObject& object = m_studio.add("Probe", shape, "#ff0000", {}, glm::dvec3(2));
        object.material = MaterialEntry{.effect = shader, .values = values};
        return object;
    }
    glm::vec3 middle() { return m_studio.render().at(pixelOf(0, 0)); }

    Studio m_studio;
    int m_files = 0;

private slots:
    void init() {
        m_studio.reset();
        m_studio.project.light = {
            .azimuth = 0, .elevation = 60, .sunColor = {{1, 1, 1, 1}}, .sunIntensity = 1, .ambientIntensity = 0};
    }

    void theMainLightFollowsLambert() {
        add(write(
            urpTag +
            urpPass(
                "Light sun = GetMainLight(); return half4(LightingLambert(sun.color, sun.direction, i.normal), 1);")));
        COMPARE_COLOR(middle(), glm::vec3(0.5));
    }

    void onlyForwardPassesAreDrawn() {
        const auto mode = [](const QByteArray& name) { return "Blend One One Tags { 'LightMode' = '" + name + "' }"; };
        add(write(urpPass("return half4(1, 0, 0, 1);", {}, mode("UniversalForward")) +
                  urpPass("return half4(0, 0, 1, 1);", {}, mode("SRPDefaultUnlit")) +
                  urpPass("return 1;", {}, mode("DepthNormals")) +
                  "UsePass 'Universal Render Pipeline/Lit/DepthOnly'"));
        COMPARE_COLOR(middle(), red + blue);
    }

    void lampsAreAdditionalLights() {
        m_studio.project.light.sunIntensity = 0;
        m_studio.project.objects.push_back({.name = "Lamp", .position = {0, 0, 2}});
        m_studio.project.objects.back().light = Lamp{.intensity = 2};
        add(write(urpTag +
                  urpPass("InputData at = (InputData)0; at.positionWS = i.world; at.normalWS = i.normal;"
                          "return UniversalFragmentBlinnPhong(at, half3(0, 1, 0), (half4)0, 0.0, (half3)0, 1.0);",
                          "#pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS")));
        COMPARE_COLOR(middle(), 0.5F * green);
        QCOMPARE(m_studio.stage.materials.at(0).look.effect->parameterNames(), QStringList());
    }

    void aFullScreenShaderIsAScreenEffect() {
        m_studio.add("Sheet", "sheet", "#ff0000", {0, 1, 0});
        m_studio.addEffect(write(
            urpTag + "Pass { Blend One One\nHLSLPROGRAM\n#pragma vertex Vert\n#pragma fragment frag" + library("Core") +
            "#include 'Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl'\n"
            "half4 frag(Varyings i) : SV_Target { return FragNearest(i).grba + half4(0, 0, 0.25, 0); }\nENDHLSL\n}"));
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0, 1)), glm::vec3(1, 1, 0.25));
        COMPARE_COLOR(picture.at(pixelOf(1.5, -1)), glm::vec3(0, 0, 0.25));
    }

    void passesFollowItsMovesAndHoles() {
        m_studio.usePerspective();
        const QString own = m_studio.writeEffect(
            "void grow(inout Vertex v) { v.world += v.normal * 0.2; }\n#pragma pass shade draw(surface) vertex(grow)\n"
            "vec4 shade(Fragment f) { if (f.world.y > 0.5) discard; return vec4(1.0, 0.0, 0.0, 1.0); }\n");
        SceneObject& ball = add(own, {}, "sphere");
        m_studio.addEffect("hull", {{"width", 6}, {"color", "#00ff00"}, {"innerLines", false}});
        m_studio.addEffect("wireframe", {{"color", "#0000ff"}});
        const Picture wanted = m_studio.render();
        QVERIFY(wanted.sum().g > 300 && wanted.sum().b > 300);
        ball.material->effect =
            write(urpTag + urpPass("clip(0.5 - i.world.y); return half4(1, 0, 0, 1);", {}, {}, "p + n * 0.1"));
        COMPARE_WITHIN(m_studio.render().differences(wanted, 8), 0, 40);
    }

    void materialsOpenOnStandIns_data() {
        QTest::addColumn<QByteArray>("guid");
        QTest::addColumn<float>("brightness");
        QTest::newRow("Lit") << QByteArray("933532a4fcc9baf4fa0491de14d08ed7") << 0.48F;
        QTest::newRow("Simple Lit") << QByteArray("8d2bb70cbf9db8d4da26e15b26e74248") << 0.5F;
        QTest::newRow("Unlit") << QByteArray("650dd9526735d5b46b79224bc6e94025") << 1.0F;
    }
    void materialsOpenOnStandIns() {
        QFETCH(QByteArray, guid);
        QFETCH(float, brightness);
        Diagnostics said;
        add({}).material = unity::readMaterial(
            m_studio.folder.write("stand-in.mat", unityMaterial(guid, "    - _BaseColor: {r: 0, g: 1, b: 0, a: 1}\n")),
            said);
        VERIFY_SAYS(said, "stands in for Unity's shader 'Universal Render Pipeline/");
        COMPARE_COLOR(middle(), brightness * green);
    }

    void whatIsNotSupportedIsNamed() {
        VERIFY_SAYS(parseEffect(m_studio.folder.write("a.shadergraph", "{}")).diagnostics,
                    "error: this file must be converted");
        VERIFY_SAYS(parseEffect(write("Tags { 'RenderPipeline' = 'HDRenderPipeline' }" + unityPaint("1"))).diagnostics,
                    ":2: error: HDRP");
        VERIFY_SAYS(parseEffect(write(urpPass("return 1;", library("Absent")))).diagnostics,
                    "error: Limn has no version of the Unity include");
    }

    void aPackageIsFoundByItsName() {
        const Folder folder;
        folder.write("checkout/package.json", QByteArray("{'name': 'org.some.toon'}").replace('\'', '"'));
        const QString include = folder.write("checkout/Library/Paint.hlsl", "#define PAINT 1");
        const ParsedEffect parsed = parseEffect(folder.write(
            "checkout/Shaders/a.shader",
            unityShader({}, urpPass("return PAINT;", "#include 'Packages/org.some.toon/Library/Paint.hlsl'"))));
        VERIFY_SILENT(parsed.diagnostics);
        QVERIFY(parsed.files.contains(include));
    }

    void aVariantTakesItsParentsValues() {
        const Folder folder;
        folder.write("a.shader",
                     unityShader("_A ('', Float) = 0 _B ('', Float) = 0 _Map ('', 2D) = '' {}", unityPaint("1")));
        for (const auto& [name, guid] :
             {std::pair("a.shader", "aa11"), {"base.mat", "bb22"}, {"heir.mat", "cc33"}, {"a.png", "dd44"}})
            folder.write(QString(name) + ".meta", QByteArray("guid: ") + guid + '\n');
        folder.write(
            "base.mat",
            unityMaterial("aa11",
                          "    - _A: 1\n    - _B: 2\n    - _Map:\n        m_Texture: {fileID: 1, guid: dd44}\n"));
        const QString heir = folder.write("heir.mat", variantOf("bb22", "    - _B: 3\n"));
        Diagnostics said;
        QCOMPARE(unity::readMaterial(heir, said).value_or(MaterialEntry()).values,
                 QJsonObject({{"_A", 1}, {"_B", 3}, {"_Map", folder.path("a.png")}}));
        VERIFY_SILENT(said);

        folder.write("base.mat", variantOf("cc33", {}));
        QVERIFY(!unity::readMaterial(heir, said));
        VERIFY_SAYS(said, "base.mat:5: error: the parents of this variant run in a circle");
    }

    void valuesArriveAsInUnity_data() {
        QTest::addColumn<QByteArray>("expression");
        QTest::addColumn<float>("gray");
        QTest::newRow("an HDR color") << QByteArray("_Glow.g / 5") << 0.4F;
        QTest::newRow("one marked Gamma") << QByteArray("_Encoded.r") << 0.214F;
        QTest::newRow("black") << QByteArray("0.25 + tex2D(_Mask, 0.5).a") << 0.25F;
        QTest::newRow("Luminance") << QByteArray("Luminance(float3(0, 1, 0))") << 0.458F;
        QTest::newRow("lit") << QByteArray("lit(0.25, 0.5, 2).y + lit(0.25, 0.5, 2).z + lit(-1, 0.5, 2).z") << 0.5F;
        QTest::newRow("UNITY_NO_DXT5nm") << QByteArray("UNITY_NO_DXT5nm / 2.0") << 0.5F;
    }
    void valuesArriveAsInUnity() {
        QFETCH(QByteArray, expression);
        QFETCH(float, gray);
        add(write(unityPaint("(float4)(" + expression + ')', "float4 _Glow, _Encoded; sampler2D _Mask;"),
                  "[HDR] _Glow ('', Color) = (0.5, 2, 4, 1) [HDR] [Gamma] _Encoded ('', Color) = (0.5, 0, 0, 1) _Mask "
                  "('', 2D) = 'black' {}"));
        COMPARE_COLOR(middle(), glm::vec3(gray));
    }

    void vertexColorsAreThoseOfTheFile() {
        SceneObject& object = add(write(
            unityPass("void vert(inout float4 p : POSITION, inout float4 c : COLOR) { p = UnityObjectToClipPos(p); }\n"
                      "float4 frag(float4 c : COLOR) : SV_Target { return c; }")));
        object = {.name = "Gray",
                  .model = m_studio.folder.write("gray.obj",
                                                 "v -1 -1 0 .5 .5 .5\nv 1 -1 0 .5 .5 .5\nv 0 1 0 .5 .5 .5\nf 1 2 3\n"),
                  .material = object.material};
        COMPARE_COLOR(middle(), glm::vec3(0.5));
    }

    void importSettingsChangeChannels() {
        const QString image = m_studio.folder.write("channels.png", png({QColor(51, 51, 51, 128)}));
        add(write(unityPaint("tex2D(_Image, 0.5).gaaa", "sampler2D _Image;"), "_Image ('', 2D) = '' {}"),
            {{"_Image", image}});
        const auto with = [&](const QByteArray& settings) {
            m_studio.assets.reload({m_studio.folder.write("channels.png.meta", "  sRGBTexture: 0\n" + settings)});
            return middle();
        };
        COMPARE_COLOR(with("  alphaUsage: 0\n"), glm::vec3(0.2, 1, 1));
        COMPARE_COLOR(with("  alphaUsage: 2\n"), glm::vec3(0.2));
        COMPARE_COLOR(with("  textureType: 1\n  flipGreenChannel: 1\n"), glm::vec3(0.8, 0.5, 0.5));
    }
};

LIMN_TEST(UrpTest)
#include "UrpTest.moc"
