#include "core/formats/unity/MaterialFile.h"
#include "tests/render/MaterialColor.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

using namespace limn;
using namespace limn::test;

namespace {

const float lit = std::cos(glm::radians(30.0F));
const QByteArray plainVertex = "float4 vert(float4 p : POSITION) : POSITION { return UnityObjectToClipPos(p); }\n";

void row(const char* name, const QByteArray& subShader, const QVector3D& color) {
    QTest::newRow(name) << subShader << color;
}

void looseHlslRows() {
    row("a uniform is written to",
        unityPaint("halved()", "uniform float _Other, _One; float halved() { _One /= 2; return _One; }"),
        {0.5, 0.5, 0.5});
    row("a vector is passed for a scalar",
        unityPaint("run()", "void add(inout float2 sum, float more, bool twice = false) { sum += more; }\n"
                            "float4 run() { float2 sum = 0.25; add(sum, float2(0.25, 9)); return sum.xyxy; }"),
        {0.5, 0.5, 0.5});
    row("a counter outlives its loop",
        unityPaint("count()", "float count() {\n[unroll] for (int k = 0; k < 2; ++k) {}\nreturn k / 4.0; }"),
        {0.5, 0.5, 0.5});
    row("a hinted loop",
        unityPaint(
            "sum()",
            "float _One; float sum() { float s = 0; [loop] for (int k = 0; k < 2 * _One; ++k) s += 0.25; return s; }"),
        {0.5, 0.5, 0.5});
    row("fine derivatives", unityPaint("ddx_fine(i.uv.y) + ddy_coarse(i.uv.y) * 40"), {0.5, 0.5, 0.5});
    row("stray semicolons and words",
        unityPaint("ldexp((double)((S)0.25).a, 1)",
                   "#if 1\nstruct S { UNITY_FOG_COORDS(1); float a;; };\n#else NEVER\n#endif NEVER"),
        {0.5, 0.5, 0.5});
    row("a projection of three numbers", unityPaint("tex2Dproj(_Image, float3(1, 1, 2))", "sampler2D _Image;"),
        {1, 0, 0});
    row("a switch on a float",
        unityPaint("pick()", "float _One; float pick() { switch (_One) { case 1: return 0.5; default: return 0; } }"),
        {0.5, 0.5, 0.5});
    row("an initializer calls a function",
        unityPaint("float4(a, b, 0, 1)",
                   "float _One; float part(float n) { return _One / n; } static float a = part(2);\n"
                   "void unused() {} float third() { return 0.25; } void idle() {} static float b = third();"),
        {0.5, 0.25, 0});
    row("a constant buffer", unityPaint("_One / 2", "cbuffer Values : register(b0) { float _Other; float _One; };"),
        {0.5, 0.5, 0.5});
    row("an array of arrays",
        unityPaint("cell()", "float _One; float cell() { float cells[2][2]; for (int k = 0; k < 4; ++k) cells[k / 2][k "
                             "% 2] = k / 4.0; return cells[int(_One)][0]; }"),
        {0.5, 0.5, 0.5});
    row("names that Limn's includes also have",
        unityPaint("LambertTerm(0, 0) * mine()",
                   "#include 'UnityLightingCommon.cginc'\nstruct SurfaceOutput { float own; };\n"
                   "static float unity_ShadowColor = 1; float LambertTerm(float3 a, float3 b) { return 0.5; }\n"
                   "float mine() { SurfaceOutput o; o.own = unity_ShadowColor; return o.own; }"),
        {0.5, 0.5, 0.5});
    row("a pixel position of two numbers",
        unityPass(plainVertex + "fixed4 frag(float2 p : VPOS) : COLOR { return fixed4(p / _ScreenParams.xy, 0, 1); }"),
        {100.0F / 160, 80.0F / 120, 0});
    row("two samplers on a texture",
        unityPaint("(_Image.Sample(a, i.uv) + _Image.Sample(b, i.uv)) / 4", "Texture2D _Image; SamplerState a, b;"),
        {0.5, 0, 0});
    row("a cube map object", unityPaint("_Image.Sample(a, i.world)", "TextureCube _Image; SamplerState a;"), {1, 0, 0});
    row("a texture array object", unityPaint("_Image.Sample(a, i.world)", "Texture2DArray _Image; SamplerState a;"),
        {1, 0, 0});
    row("gradients and bias",
        unityPaint("(tex2D(_Image, i.uv, ddx(i.uv), ddy(i.uv)) + tex2Dgrad(_Image, i.uv, ddx(i.uv), ddy(i.uv)) + "
                   "tex2Dbias(_Image, float4(i.uv, 0, 1))) / 6",
                   "sampler2D _Image;"),
        {0.5, 0, 0});
}

void shaderLabRows() {
    row("an include below its pass", unityPaint("SHADE") + "CGINCLUDE\n#define SHADE 0.5\nENDCG", {0.5, 0.5, 0.5});
    row("a SubShader that cannot draw",
        unityPaint("1", {}, "Tags { 'LightMode' = 'Deferred' }") + "} SubShader {" + unityPaint("0.5"),
        {0.5, 0.5, 0.5});
    row("Unity's shadow pass", unityPaint("0.5") + "UsePass 'Legacy Shaders/VertexLit/SHADOWCASTER'", {0.5, 0.5, 0.5});
    row("Unity's diffuse pass", "UsePass 'Diffuse/FORWARD'", {0, lit, 0});
    row("a number in gamma space", unityPaint("_Half", "float _Half;"), {0.214F, 0.214F, 0.214F});
    row("a texture that only a script sets", unityPaint("tex2D(_Unset, i.uv)", "sampler2D _Unset;"),
        {0.214F, 0.214F, 0.214F});
    row("a missing second UV set",
        unityPass("void vert(appdata_full v, out float4 p : POSITION, out float2 uv : TEXCOORD0) { p = "
                  "UnityObjectToClipPos(v.vertex); uv = v.texcoord1; }"
                  "fixed4 frag(float2 uv : TEXCOORD0) : COLOR { return uv.xyxy; }"),
        {0.75, 0.75, 0.75});
}

void builtInRows() {
    const QByteArray lighting = "#include 'UnityPBSLighting.cginc'\n";
    row("the light of a vertex-lit pass",
        unityPaint("float4(unity_LightColor[0].r * unity_LightPosition[0].y, unity_LightColor[1].r, "
                   "ShadeVertexLights(0, float3(0, 1, 0)).b, 1)",
                   {}, "Tags { 'LightMode' = 'Vertex' }"),
        {0.5, 0, lit});
    row("terms of a BRDF",
        unityPaint("float4(GGXTerm(1, 1), FresnelTerm(0.5, 0.5).r, SmithJointGGXVisibilityTerm(1, 1, 0.5) * "
                   "DisneyDiffuse(1, 1, 1, 1), 1)",
                   lighting),
        {0.318F, 0.516F, 0.25});
    row("energy is conserved",
        unityPaint(
            "diffuse()",
            lighting +
                "float4 diffuse() { float share; return float4(EnergyConservationBetweenDiffuseAndSpecular(float3(1, "
                "0.5, 0), float3(0, 0.5, 0), share), 1); }"),
        {0.5, 0.25, 0});
    row("own lighting with global illumination",
        unitySurface("Own",
                     "struct Input { float3 worldPos; }; void surf(Input i, inout SurfaceOutput o) { o.Albedo = 0.5; }"
                     "half4 LightingOwn(SurfaceOutput s, UnityGI gi) { return UnityLambertLight(s, gi.light); }"
                     "void LightingOwn_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = "
                     "UnityGI_Base(data, 1, s.Normal); }"),
        {lit / 2, lit / 2, lit / 2});
    row("a tessellated surface",
        unitySurface("Lambert tessellate:split", "#include 'Tessellation.cginc'\nstruct Input { float3 worldPos; };"
                                                 "float4 split(appdata_full a, appdata_full b, appdata_full c) { "
                                                 "return UnityEdgeLengthBasedTess(a.vertex, b.vertex, c.vertex, 5); }"
                                                 "void surf(Input i, inout SurfaceOutput o) { o.Albedo = 1; }"),
        {lit, lit, lit});
    row("a sprite",
        unityPass("#include 'UnitySprites.cginc'")
            .replace("vertex vert", "vertex SpriteVert")
            .replace("fragment frag", "fragment SpriteFrag"),
        {0, 1, 0});
    row("hue and back",
        unityPaint("HsvToRgb(RgbToHsv(float3(0.25, 0.75, 0.5))).rgbb",
                   "#include 'Packages/com.unity.postprocessing/PostProcessing/Shaders/Colors.hlsl'"),
        {0.25, 0.75, 0.5});
}

} // namespace

/// What Unity accepts beyond plain HLSL, and what it has built in, judged by pixels.
class UnityDialectTest : public QObject {
    Q_OBJECT

    QString write(const QByteArray& text) {
        return m_studio.folder.write(QString("probe%1.shader").arg(++m_files), text);
    }
    glm::vec3 colorOf(const MaterialEntry& material) { return colorOnSheet(m_studio, material); }

    Studio m_studio;
    int m_files = 0;

private slots:
    void init() {
        m_studio.reset();
        m_studio.project.light = {
            .azimuth = 0, .elevation = 30, .sunColor = {{1, 1, 1, 1}}, .sunIntensity = 1, .ambientIntensity = 0};
    }

    void paints_data() {
        QTest::addColumn<QByteArray>("subShader");
        QTest::addColumn<QVector3D>("color");
        looseHlslRows();
        shaderLabRows();
        builtInRows();
    }
    void paints() {
        QFETCH(QByteArray, subShader);
        QFETCH(QVector3D, color);
        const QByteArray properties = "_One ('', Float) = 1 [Gamma] _Half ('', Float) = 0.5 _Image ('', 2D) = 'red' {} "
                                      "_MainTex ('', 2D) = 'white' {} _Color ('', Color) = (0, 1, 0, 1)";
        COMPARE_COLOR(colorOf({.effect = write(unityShader(properties, subShader))}),
                      {color.x(), color.y(), color.z()});
    }

    void aShaderMayBeOnlyAFallback() {
        const QString shader =
            write(R"(Shader "A" { Properties { _Color ("", Color) = (0, 0, 1, 1) } Fallback "Unlit/Color" })");
        COMPARE_COLOR(colorOf({.effect = shader}), blue);
    }

    void materialsMayUseUnitysOwnShaders_data() {
        QTest::addColumn<QByteArray>("fileId");
        QTest::addColumn<QVector3D>("color");
        row("diffuse", "7", {lit, 0, 0});
        row("standard with emission", "46", {0.97F * lit, 0.01F, 0.22F});
        row("unlit texture", "10752", {1, 1, 1});
        row("unlit color", "10755", {1, 0, 0});
    }
    void materialsMayUseUnitysOwnShaders() {
        QFETCH(QByteArray, fileId);
        QFETCH(QVector3D, color);
        const QByteArray values =
            "    - _Glossiness: 0\n    - _Color: {r: 1, g: 0, b: 0, a: 1}\n"
            "    - _EmissionColor: {r: 0, g: 0, b: 0.5, a: 1}\n  m_ShaderKeywords: _EMISSION _NORMALMAP\n";
        Diagnostics said;
        const auto material = unity::readMaterial(
            m_studio.folder.write("a.mat", unityMaterial("0000000000000000f000000000000000", values, fileId)), said);
        VERIFY_SAYS(said, "a.mat:3: warning: Limn's own version stands in");
        COMPARE_COLOR(colorOf(material.value_or(MaterialEntry())), {color.x(), color.y(), color.z()});
    }

    void postProcessingEffectsCoverThePicture() {
        m_studio.add("Sheet", "sheet", "#ff0000", {-1, -1, 0});
        m_studio
            .addEffect(write(
                unityShader({}, "Pass {\nHLSLPROGRAM\n#pragma vertex VertDefault\n#pragma fragment frag\n"
                                "#include 'Packages/com.unity.postprocessing/PostProcessing/Shaders/StdLib.hlsl'\n"
                                "TEXTURE2D_SAMPLER2D(_MainTex, sampler_MainTex);\n"
                                "float4 frag(VaryingsDefault i) : SV_Target { return 1 - SAMPLE_TEXTURE2D(_MainTex, "
                                "sampler_MainTex, i.texcoord); }\nENDHLSL\n}")))
            .screen = true;
        m_studio.stage = stageProject(m_studio.project, m_studio.assets);
        QVERIFY2(!m_studio.stage.diagnostics.hasErrors(), qPrintable(m_studio.stage.diagnostics.toString()));
        const Picture picture = m_studio.draw();
        COMPARE_COLOR(picture.at(pixelOf(-1, -1)), green + blue);
        COMPARE_COLOR(picture.at(pixelOf(1, 1)), white);
    }

    void aBlankMaterialNamesItsCause_data() {
        QTest::addColumn<QByteArray>("shader");
        QTest::addColumn<QString>("cause");
        const QByteArray value = "_Value ('', Float) = 0 ";
        const auto add = [&](const char* cause, const QByteArray& properties, const QByteArray& pass) {
            QTest::addRow("%s %d", cause, int(pass.size())) << unityShader(value + properties, pass) << cause;
        };
        add("set '_Color'", "_Color ('', Color) = (0, 0, 0, 1)", unityPaint("_Color", "float4 _Color;"));
        add("set '_Noise'", "_Noise ('', 2D) = 'black' {}",
            unityPaint("cut(i.uv)",
                       "sampler2D _Noise; float cut(float2 uv) { clip(tex2D(_Noise, uv).r - 0.5); return 1; }"));
        add("writes color", {}, unityPaint("1", {}, "ColorMask 0"));
        add("writes color", {}, unityPaint("1", {}, "Blend Zero One"));
        add("image effect", "_MainTex ('', 2D) = 'white' {}", unityPaint("0", {}, "Cull Off ZWrite Off ZTest Always"));
    }
    void aBlankMaterialNamesItsCause() {
        QFETCH(const QByteArray, shader);
        QFETCH(const QString, cause);
        Project project{.objects = {{.name = "Ball", .shape = "sphere"}}};
        MaterialEntry& material =
            project.objects[0].material.emplace(MaterialEntry{.effect = m_studio.folder.write("blank.shader", shader)});
        Assets assets;
        VERIFY_SAYS(stageProject(project, assets).diagnostics, cause);
        material.values["_Value"] = 1;
        VERIFY_SILENT(stageProject(project, assets).diagnostics);
    }
};

LIMN_TEST(UnityDialectTest)
#include "UnityDialectTest.moc"
