#include "core/formats/ModelLoader.h"
#include "core/formats/gltf/Bake.h"
#include "tests/render/Studio.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray paintGreen = unityPaint("fixed4(0, 1, 0, 1)");
const QByteArray plainVertex = "float4 vert(float4 p : POSITION) : POSITION { return UnityObjectToClipPos(p); }\n";

/// A triangle whose one joint moves a unit to the left in a second.
QByteArray skinnedTriangle() {
    Gltf gltf;
    gltf.shorts(std::vector<quint16>(12), "VEC4");
    gltf.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
    gltf.floats({0, 1}, "SCALAR");
    gltf.floats({0, 0, 0, -1, 0, 0}, "VEC3");
    gltf.floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, "MAT4");
    gltf.floats({0.25F, 0, 0.25F, 0, 0.25F, 0}, "VEC2");
    const QByteArray image = QByteArray::number(gltf.view(png({Qt::green, Qt::green, Qt::blue, Qt::blue})));
    return gltf
        .primitive("{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'TEXCOORD_0': 6}, 'material': 0}")
        .set("images", "[{'mimeType': 'image/png', 'bufferView': " + image + "}]")
        .set("textures", "[{'source': 0}]")
        .set("materials", "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}, 'baseColorFactor': [1, 0.5, 1, "
                          "1], 'metallicFactor': 0}}]")
        .set("nodes", "[{'name': 'Rig', 'children': [1, 2]}, {'name': 'Skin', 'mesh': 0, 'skin': 0}, {'name': 'Bone'}]")
        .set("skins", "[{'joints': [2], 'inverseBindMatrices': 5}]")
        .set("animations", "[{'name': 'Slide', 'samplers': [{'input': 3, 'output': 4}], 'channels': [{'sampler': 0, "
                           "'target': {'node': 2, 'path': 'translation'}}]}]")
        .glb();
}

} // namespace

/// Unity shaders, judged by their pixels.
class UnityTest : public QObject {
    Q_OBJECT

    QString write(const QByteArray& properties, const QByteArray& subShader) {
        return m_studio.folder.write(QString("probe%1.shader").arg(++m_files), unityShader(properties, subShader));
    }
    /// A square of side 2, unless it is another shape.
    SceneObject& add(const QString& shader, const QJsonObject& values = {}, const QString& shape = "sheet") {
        SceneObject& object = m_studio.add("Probe", shape, "#ff0000", {}, glm::dvec3(2));
        object.material = MaterialEntry{.effect = shader, .values = values};
        return object;
    }
    /// Allows warnings.
    Picture draw() {
        m_studio.stage = stageProject(m_studio.project, m_studio.assets);
        if (m_studio.stage.diagnostics.hasErrors())
            QTest::qFail(qPrintable(m_studio.stage.diagnostics.toString()), __FILE__, __LINE__);
        return m_studio.draw();
    }

    Studio m_studio;
    int m_files = 0;

private slots:
    void init() {
        m_studio.reset();
        m_studio.project.light = {
            .azimuth = 0, .elevation = 30, .sunColor = {{1, 1, 1, 1}}, .sunIntensity = 1, .ambientIntensity = 0};
    }

    void programsKeepTheirMeaning_data() {
        QTest::addColumn<QByteArray>("subShader");
        QTest::addColumn<QVector3D>("color"); // at (0.5, 0.5)
        const auto row = [](const char* name, const QByteArray& subShader, const QVector3D& color) {
            QTest::newRow(name) << subShader << color;
        };
        const float lit = std::cos(glm::radians(30.0F));
        row("x is mirrored and v runs up", unityPaint("fixed4(-i.world.x, i.uv, 1)"), {0.5, 0.75, 0.75});
        row("remainders",
            unityPaint(
                "fixed4(0.75 + fmod(-1.5 * _One, 1), 0.75 + (-1.25 * _One) % 1, 0.75 + 0.25 * (int(-7 * _One) % 3), 1)",
                "float _One;"),
            {0.25, 0.5, 0.5});
        row("constant remainders",
            unityPaint("fixed4(0.75 + fmod(-1.5, 1), 0.75 + -1.25 % 1.0, 0.75 + 0.25 * (-7 % 3), 1)"),
            {0.25, 0.5, 0.5});
        const auto loop = [&](const char* name, const QByteArray& body) {
            row(name,
                unityPaint("fixed4(sum(5), sum(0.3), sum(0.5), 1)",
                           "float _One; float sum(float most) { float r = 0; int k = 0; most *= _One; " + body +
                               " return r; }"),
                {0.8F, 0.4F, 0.6F});
        };
        loop("for with break", "for (; k < 4; k++) { r += 0.2; if (r > most) break; }");
        loop("for with return", "for (; k < 4; k++) { r += 0.2; if (r > most) return r; }");
        loop("while not", "while (!(k >= 4)) { r += 0.2; k++; if (r > most) break; }");
        loop("do", "do { r += 0.2; if (r > most) break; } while (++k < 4);");
        loop("nested loops", "for (; k < 2; k++) for (int j = 0; j < 2; j++) { r += 0.2; if (r > most) return r; }");
        row("matrices cell by cell",
            unityPaint("fixed4((a * a)[0].y, mul(a, a)[0].y, squared(mul(a, a) * a)[0].y, 1)",
                       "static float2x2 a = {0.5, 0.75, 0, 0.5}; float2x2 squared(float2x2 m) { m *= m; return m; }"),
            {0.5625, 0.75, 0.3164F});
        row("an include's constant as a uniform", unityPaint("_LightShadowData + 0.5", "float _LightShadowData;"),
            {0.5, 0.5, 0.5});
        const auto sums = [&](const char* name, const QByteArray& body, const QVector3D& color,
                              const QByteArray& above = {}) {
            row(name, unityPaint("fixed4(sums(), 1)", "float _One; " + above + " float3 sums() { " + body + " }"),
                color);
        };
        sums("large literals",
             "uint r = 0x40000000u * (uint)_One; return float3(r / float(0xffffffff), r / float(2147483648), 0);",
             {0.25, 0.5, 0});
        sums("whole times a fraction",
             "int k = 9 * _One, j = k; k *= 0.5; uint u = 2; u /= 0.25 * _One; return float3(k, j, u) / 16.0;",
             {0.25, 0.5625, 0.5});
        sums("whole powers", "float x = -0.5 * _One; return 0.5 + float3(pow(x, 3), pow(x.xx, 2.0f).y, pow(x, 4));",
             {0.375, 0.75, 0.5625});
        sums("constant vectors", "return (K > 0.5 ? float3(1, 1, 1) : 0) * 0.5 + 0.25 * any(K > 0.5) + all(K > 0.5);",
             {0.25, 0.75, 0.75}, "static const float3 K = float3(0.2, 0.7, 0.9);");
        sums("constant matrices",
             "const float2x2 k = {0.5, 0.75, 1, 1}; return float3((k * k)[0], ((float2x2)0.5)[1].x);",
             {0.25, 0.5625, 0.5});
        sums("scalars", "float2 v = _One; sincos(v.x, v.x, v.y); return float3(v.y, any(0.5 * _One), round(2.5) / 4);",
             {0.5403F, 1, 0.5});
        row("the w of a fragment's position",
            unityPass("float4 vert(float4 p : POSITION) : SV_POSITION { return 4 * UnityObjectToClipPos(p); } "
                      "fixed4 frag(float4 p : SV_POSITION) : SV_Target { return p.w / 8; }"),
            {0.5, 0.5, 0.5});
        sums("a constant that is not static", "return S;", {0.25, 0.5, 0.75},
             "const float3 S = float3(0.25, 0.5, 0.75);");
        sums("the user's own functions", "return float3(sincos(0.25), pow(0.375 * _One, 2.0));", {0.25, 0.25, 0.75},
             "float2 sincos(float x) { return x; } float pow(float a, float b) { return a * b; }");
        sums("the lowest int", "return int(_One) > -2147483648;", {1, 1, 1});
        sums("constants that must be", "float all[K]; all[3] = 0.25; return float3(all[3], halved());", {0.25, 1, 1},
             "static const float2 S = float2(2, 2); static const int K = pow(S.x, 2); "
             "float2 halved(float2 a = S) { return a / 2; }");
        row("initialized globals",
            unityPaint("fixed4(ignored, kept, 0, 1)", "float ignored = 1; static float kept = 1;"), {0, 1, 0});
        row("matrix order",
            unityPaint("fixed4(mul(float2x2(0, 1, 0, 0), float2(0.25, 0.5)), UNITY_MATRIX_V[2][3] / -12, 1)"),
            {0.5, 0, 0.5});
        row("matrix cells",
            unityPaint("fixed4(cells._m01_m10, cells._11_22.y, 1)", "static float2x2 cells = {0, 0.25, 0.5, 0.75};"),
            {0.25, 0.5, 0.75});
        row("macros defined anew", unityPaint("UNITY_PI", "#define UNITY_PI 0.5"), {0.5, 0.5, 0.5});
        row("varyings by semantic",
            unityPass("void vert(float4 p : POSITION, out float4 a : TEXCOORD1, out float b : TEXCOORD0, out float4 o "
                      ": POSITION) {"
                      "o = UnityObjectToClipPos(p); a = 0.25; b = 0.5; }"
                      "fixed4 frag(float b : TEXCOORD, float2 a : texcoord1) : COLOR { return fixed4(a.y, b, 0, 1); }"),
            {0.25, 0.5, 0});
        row("arrays of varyings",
            unityPass("struct V { float4 p : SV_POSITION; float2 taps[2] : TEXCOORD0; };"
                      "V vert(float4 p : POSITION) { V o; o.p = UnityObjectToClipPos(p); o.taps[0] = 0.25; o.taps[1] = "
                      "0.5; return o; }"
                      "fixed4 frag(V i) : COLOR { return fixed4(i.taps[0].x, i.taps[1].x, 0, 1); }"),
            {0.25, 0.5, 0});
        row("inout position",
            unityPass("void vert(inout float4 p : POSITION) { p = UnityObjectToClipPos(p); } fixed4 frag() : COLOR { "
                      "return 1; }"),
            {1, 1, 1});
        row("pixel position",
            unityPass(
                plainVertex +
                "fixed4 frag(UNITY_VPOS_TYPE p : VPOS) : COLOR { return fixed4(p.xy / _ScreenParams.xy, 0, 1); }"),
            {100.0F / 160, 80.0F / 120, 0});
        row("blend and mask", paintGreen + unityPaint("0.5", {}, "blend one ONE colormask rb"), {0.5, 1, 0.5});
        row("subtract", unityPaint("1") + unityPaint("0.25", {}, "Blend One One BlendOp RevSub"), {0.75, 0.75, 0.75});
        row("state from properties", paintGreen + unityPaint("1", {}, "Cull [_One]"), {0, 1, 0});
        row("stencil",
            unityPaint("0", {}, "Stencil { Ref 3 Pass Replace }") +
                unityPaint("0.5", {}, "Stencil { Ref 3 Comp Equal }") +
                unityPaint("1", {}, "Stencil { Ref 2 Comp Equal }"),
            {0.5, 0.5, 0.5});
        row("fixed function",
            "Pass { Material { Diffuse (1, 0, 1, 1) } Lighting On SetTexture [_Image] { ConstantColor (1, 1, 0, 1) "
            "Combine primary * constant } }",
            {lit, 0, 0});
        row("a property as a channel", "Pass { Color (0.5, [_One], 0) }", {0.214F, 1, 0});
        row("one channel", unityPaint("UNITY_SAMPLE_1CHANNEL(_Image, i.uv)", "sampler2D _Image;"), {1, 1, 1});
        row("lambert",
            unitySurface("Lambert", "struct Input { float2 uv_Image; }; void surf(Input i, inout SurfaceOutput o) { "
                                    "o.Albedo = float3(1, i.uv_Image.y, 0); }"),
            {lit, 0.75F * lit, 0});
        row("tangent normals",
            unitySurface("Lambert", "struct Input { float2 uv_Image; }; void surf(Input i, inout SurfaceOutput o) { "
                                    "o.Albedo = 1; o.Normal = float3(0, 1, 0); }"),
            {0.5, 0.5, 0.5});
        row("standard",
            unitySurface("Standard",
                         "struct Input { float3 worldPos; }; void surf(Input i, inout SurfaceOutputStandard o) "
                         "{ o.Albedo = float3(1, 0, 0); o.Emission.b = i.worldPos.y; }"),
            {0.97F * lit, 0.01F, 0.51F});
        row("own lighting and alpha",
            unitySurface(
                "Flat vertex:mark alpha:fade",
                "struct Input { float own; }; void mark(inout appdata_full v, out Input o) { o.own = 0.5; }"
                "half4 LightingFlat(SurfaceOutput s, half3 light, half atten) { return half4(s.Albedo * atten, "
                "s.Alpha); }"
                "void surf(Input i, inout SurfaceOutput o) { o.Albedo = i.own; o.Alpha = 0.5; }"),
            {0.25, 0.25, 0.25});
        row("geometry",
            unityPass("#pragma geometry geom\nstruct V { float4 p : SV_POSITION; float c : TEXCOORD0; };"
                      "V vert(float4 p : POSITION) { V o; o.p = UnityObjectToClipPos(p / 10); o.c = 0.25; return o; }"
                      "[maxvertexcount(3)] void geom(triangle V given[3], inout TriangleStream<V> made) {"
                      "for (int i = 0; i < 3; ++i) { V o = given[i]; o.p.xy *= 10; o.c *= 2; made.Append(o); } }"
                      "fixed4 frag(V i) : SV_Target { return i.c; }"),
            {0.5, 0.5, 0.5});
        row("texture objects",
            unityPaint("_Image.Sample(sampler_Image, i.uv)", "Texture2D _Image; SamplerState sampler_Image;"),
            {1, 0, 0});
    }
    void programsKeepTheirMeaning() {
        QFETCH(QByteArray, subShader);
        QFETCH(QVector3D, color);
        add(write("_One ('', Float) = 1 _Image ('', 2D) = 'red' {}", subShader));
        const Picture picture = draw();
        COMPARE_COLOR(picture.at(pixelOf(0.5, 0.5)), {color.x(), color.y(), color.z()});
        COMPARE_COLOR(picture.at(pixelOf(1.2F, 0)), black);
    }

    void aGroundMirrorsOnlyWhatIsAboveIt_data() {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<double>("height");
        const QByteArray lowering =
            "V vert(float4 p : POSITION) { V o; p.y -= 1; o.p = UnityObjectToClipPos(p); return o; }";
        const QByteArray still = QByteArray(lowering).replace("p.y -= 1;", "");
        QTest::newRow("placed") << still << 0.0;
        QTest::newRow("moved") << lowering << 2.0;
        QTest::newRow("geometry")
            << "#pragma geometry geom\n" + lowering +
                   "[maxvertexcount(3)] void geom(triangle V given[3], inout TriangleStream<V> made) {"
                   "for (int i = 0; i < 3; ++i) made.Append(given[i]); }"
            << 2.0;
    }
    /// Each program's cube ends up partly sunk, as the plain one is.
    void aGroundMirrorsOnlyWhatIsAboveIt() {
        QFETCH(QByteArray, code);
        QFETCH(double, height);
        m_studio.project.camera->position = {2, 3, 5};
        m_studio.add("Ground", "plane", {}, {}, {30, 1, 30}).material = {
            .effect = "reflective-ground", .values = {{"reflectance", 1}, {"roughness", 0}}};
        m_studio.add("Plain", "cube", "#00ff00", {0, 0.6, 0}, glm::dvec3(2));
        const Picture plain = draw();
        m_studio.project.objects.pop_back();
        const QByteArray pass = unityPass("struct V { float4 p : SV_POSITION; };\n" + code +
                                              "fixed4 frag(V i) : SV_Target { return fixed4(0, 1, 0, 1); }",
                                          "Cull Off");
        add(write({}, pass), {}, "cube").position.y = height + 0.6;
        QVERIFY(draw().differences(plain, 100) < 10);
    }

    void texturesUseBothCoordinatesAndTheirTiling() {
        QImage image(2, 16, QImage::Format_RGB32);
        image.fill(Qt::blue);
        std::fill_n(reinterpret_cast<QRgb*>(image.bits()), 16, qRgb(128, 0, 0));
        const QString shader = write("_Image ('', 2D) = '' {}", unityPaint("tex2D(_Image, TRANSFORM_TEX(i.uv, _Image))",
                                                                           "sampler2D _Image; float4 _Image_ST;"));
        QJsonObject& values = add(shader, {{"_Image", m_studio.writeImage(image)}}).material->values;
        COMPARE_COLOR(m_studio.render().at(pixelOf(0, 0.5)), {0.216, 0, 0});
        values["_Image_ST"] = QJsonArray{1, 1, 0, 0.5};
        COMPARE_COLOR(m_studio.render().at(pixelOf(0, 0.5)), blue);
    }

    /// The image is two texels: black, then sRGB 128.
    void texturesFollowTheirImportSettings_data() {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QByteArray>("place");
        QTest::addColumn<float>("gray");
        const auto row = [](const char* name, const QByteArray& settings, const QByteArray& place, float gray) {
            QTest::newRow(name) << settings << place << gray;
        };
        row("unset", "  wrapU: -1\n  filterMode: -1", "1, 0, 0, 0", 0.108F);
        row("clamp", "  wrapU: 1\n  wrapV: 0", "1.25, 0, 0, 0", 0.216F);
        row("clamp the other way", "  wrapU: 0\n  wrapV: 1", "1.25, 0, 0, 0", 0);
        row("clamp in Unity 5, from Windows", "  wrapMode: 1\r\n  aniso: 1\r", "1.25, 0, 0, 0", 0.216F);
        row("clamp, from an old Mac", "  aniso: 1\r  wrapMode: 1\r  mipBias: 0", "1.25, 0, 0, 0", 0.216F);
        row("mirror", "  wrapU: 2", "-0.75, 0, 0, 0", 0.216F);
        row("point", "  filterMode: 0", "0.55, 0, 0, 0", 0.216F);
        row("mipmaps", "  enableMipMap: 1", "0.75, 0, 0, 1", 0.108F);
        row("no mipmaps", "  enableMipMap: 0", "0.75, 0, 0, 1", 0.216F);
        row("linear", "  sRGBTexture: 0", "0.75, 0, 0, 0", 0.502F);
        row("linear in Unity 5", "  linearTexture: 1", "0.75, 0, 0, 0", 0.502F);
        row("normal map", "  sRGBTexture: 1\n  textureType: 1", "0.75, 0, 0, 0", 0.502F);
        row("another type", "  textureType: 10", "0.75, 0, 0, 0", 0.216F);
    }

    void texturesFollowTheirImportSettings() {
        QFETCH(QByteArray, settings);
        QFETCH(QByteArray, place);
        QFETCH(float, gray);
        const QString image = m_studio.folder.write("ramp.png", png({Qt::black, QColor(128, 128, 128)}));
        m_studio.assets.reload({m_studio.folder.write("ramp.png.meta", "TextureImporter:\n" + settings + '\n')});
        add(write("_Image ('', 2D) = '' {}",
                  unityPaint("tex2Dlod(_Image, float4(" + place + "))", "sampler2D _Image;")),
            {{"_Image", image}});
        COMPARE_COLOR(m_studio.render().at(pixelOf(0, 0)), glm::vec3(gray));
    }

    void facingIsPlusOrMinusOne() {
        SceneObject& sheet =
            add(write({}, unityPass(plainVertex + "fixed4 frag(fixed side : VFACE) : COLOR { return 0.5 + side / 4; }",
                                    "Cull Off")));
        COMPARE_COLOR(m_studio.render().at(pixelOf(0, 0)), glm::vec3(0.75));
        sheet.rotation.x = -90;
        COMPARE_COLOR(m_studio.render().at(pixelOf(0, 0)), glm::vec3(0.25));
    }

    void keywordsFollowTheirSwitches() {
        const QString shader =
            write("[Toggle] _Warm ('', Float) = 0 [KeywordEnum(Low, High)] _Level ('', Float) = 1",
                  unityPaint("fixed4(R, G, B, 1)", "#pragma shader_feature _WARM_ON\n#pragma multi_compile _LEVEL_LOW "
                                                   "_LEVEL_HIGH\n#pragma multi_compile __ COLD\n"
                                                   "#ifdef _WARM_ON\n#define R 1\n#else\n#define R 0\n#endif\n#if "
                                                   "_LEVEL_HIGH\n#define G 1\n#else\n#define G 0\n#endif\n"
                                                   "#ifdef COLD\n#define B 1\n#else\n#define B 0\n#endif"));
        SceneObject& sheet = add(shader);
        COMPARE_COLOR(m_studio.render().at(pixelOf(0, 0)), green);
        sheet.material->values = {{"_Warm", true}, {"_Level", "Low"}, {"COLD", true}};
        COMPARE_COLOR(m_studio.render().at(pixelOf(0, 0)), red + blue);

        // The window does not wait for a new variant: it shows one that is ready until then.
        sheet.material->values = {{"_Warm", true}, {"COLD", true}};
        m_studio.restage();
        const glm::vec3 meanwhile = m_studio.draw({.waits = false}).at(pixelOf(0, 0));
        QVERIFY(isNear(meanwhile, white) || isNear(meanwhile, green) || isNear(meanwhile, red + blue));
        QTRY_VERIFY_WITH_TIMEOUT(isNear(m_studio.draw({.waits = false}).at(pixelOf(0, 0)), white), 60'000);
    }

    void screenEffectsReadThePictureAndItsDepth_data() {
        QTest::addColumn<int>("samples");
        QTest::newRow("one sample") << 1;
        QTest::newRow("four samples") << 4;
    }
    void screenEffectsReadThePictureAndItsDepth() {
        QFETCH(int, samples);
        m_studio.still.samples = samples;
        m_studio.usePerspective();
        m_studio.add("Sheet", "sheet", "#ff0000", {0.5, 0.5, 0});
        const QString shader =
            write("_MainTex ('', 2D) = '' {}",
                  unityPass("sampler2D _MainTex, _CameraDepthTexture, _CameraDepthNormalsTexture;"
                            "fixed4 frag(v2f_img i) : COLOR { float depth; float3 normal; "
                            "DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, i.uv), depth, normal);"
                            "return fixed4(normal.z * depth * _ProjectionParams.z / 24, tex2D(_MainTex, i.uv).r, "
                            "LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.uv)) / 12, 1); }")
                      .replace("vertex vert", "vertex vert_img"));
        m_studio.addEffect(shader).screen = true;
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.5, 0.5)), {0.25, 1, 0.5});
        COMPARE_WITHIN(picture.sum().g, 1600, 20);
    }

    void grabPassSeesWhatIsBehind() {
        m_studio.add("Wall", "sheet", "#ff0000", {0, 0.5, -1});
        add(write({}, "Tags { 'Queue' = 'Transparent' } GrabPass {} " +
                          unityPaint("1 - tex2Dproj(_GrabTexture, i.screen)", "sampler2D _GrabTexture;")));
        const Picture picture = draw();
        COMPARE_COLOR(picture.at(pixelOf(0, 0.5)), green + blue);
        COMPARE_COLOR(picture.at(pixelOf(0, -0.5)), white);
    }

    void shadowsAreCastAndReceived() {
        m_studio.project.light.shadows = true;
        const QString shader = write(
            {}, unitySurface(
                    "Lambert",
                    "struct Input { float3 worldPos; }; void surf(Input i, inout SurfaceOutput o) { o.Albedo = 1; }"));
        add(shader);
        m_studio.add("Caster", "sheet", "#ff0000", {0.5, 0.6, 2}, glm::dvec3(0.5)).material =
            MaterialEntry{.effect = shader};
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.5, -0.55F)), black);
        COMPARE_COLOR(picture.at(pixelOf(-0.5, -0.55F)), glm::vec3(0.866F));
    }

    void ownEffectsAndPickingFollowTheMaterial() {
        add(write({}, unityPass("float4 vert(float4 p : POSITION) : POSITION { return UnityObjectToClipPos(p / 2); } "
                                "fixed4 frag() : COLOR { return fixed4(0, 1, 0, 1); }")));
        m_studio.add("Other", "cube", "#ff0000", {-1.5, 0, 0}, glm::dvec3(0.2));
        m_studio.addEffect("outline", {{"width", 6}, {"color", "#0000ff"}}, {"Probe"});
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.58F, 0)), blue);
        COMPARE_COLOR(picture.at(pixelOf(1.08F, 0)), black);
        const Picked picked =
            m_studio.renderer().pick(planPick(m_studio.stage, 0, m_studio.view(), m_studio.assets.meshVariants()));
        QCOMPARE(picked.nodes[60 * 160 + 80], 0);
        QCOMPARE(picked.nodes[60 * 160 + 110], -1);
    }

    void overlaysLandOnTheSameDepth() {
        m_studio.usePerspective();
        SceneObject& ball = m_studio.add("Ball", "sphere", "#00ff00", {0.1, 0.2, 0.3}, glm::dvec3(2));
        ball.rotation = {10, 20, 30};
        m_studio.addEffect("wireframe", {{"color", "#0000ff"}, {"width", 3}});
        const Picture own = m_studio.render();
        ball.material = MaterialEntry{.effect = write({}, paintGreen)};
        QCOMPARE(m_studio.render().differences(own), 0);
    }

    void skinsMoveAndSurviveBaking() {
        SceneObject& object = m_studio.project.objects.emplace_back(
            SceneObject{.name = "M", .model = m_studio.folder.write("skin.glb", skinnedTriangle()), .clip = "Slide"});
        m_studio.still.seconds = 0.75;
        const Picture original = m_studio.render();
        const QStringList nodes = m_studio.stage.scene->nodeByPath.keys();
        Diagnostics said;
        QVERIFY(gltf::bakeModel(*m_studio.assets.model(object.model).model, EdgeKind::Polygons,
                                m_studio.folder.path("baked.glb"), said));
        object.model = m_studio.folder.path("baked.glb");
        QCOMPARE(m_studio.render().differences(original), 0);
        QVERIFY(std::ranges::is_permutation(m_studio.stage.scene->nodeByPath.keys(), nodes));
        QVERIFY(original.at(pixelOf(-0.5, 0.25)).g > 0.3);

        object.material = MaterialEntry{.effect = write({}, paintGreen)};
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(-0.5, 0.25)), green);
        COMPARE_COLOR(picture.at(pixelOf(0.25, 0.25)), black);
    }
};

LIMN_TEST(UnityTest)
#include "UnityTest.moc"
