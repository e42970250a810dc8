#include "tests/render/MaterialColor.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

namespace {

/// The body returns three numbers from 0 to 16. `one` is 1, but no constant.
void rule(const char* name, const QByteArray& body, const QVector3D& numbers, const QByteArray& above = {}) {
    QTest::newRow(name) << unityPaint("float4(run() / 16, 1)",
                                      "float _One;\n#define one _One\n" + above + "\nfloat3 run() { " + body + " }")
                        << numbers;
}

void program(const char* name, const QByteArray& subShader, const QVector3D& numbers) {
    QTest::newRow(name) << subShader << numbers;
}

void conversionRows() {
    rule("truncation", "float2 a = float4(1, 2, 3, 4) * one; float b = a.yx; return float3(a + float3(4, 5, 6), b);",
         {5, 7, 2});
    rule("promotion", "int k = 7 * one; bool b = k; return float3(k / 2, k / 2.0, b + b + (k > 1u));", {3, 3.5, 3});
    rule("toward zero", "return 8 + float3((int)(-2.7 * one), int(-7 * one) / 2, int(-7 * one) % 4);", {6, 5, 5});
    rule("sign is whole", "return 4 + float3(sign(one) / 2, sign(-3 * one), sign(0 * one));", {4, 3, 4});
    rule("swizzles of scalars",
         "float x = 3 * one; x.r += 1; return float3(x.xx + 1.0.xx + 0.0f.xx + 0.xx + 0e-3f.rr, (2).x);", {5, 5, 2});
    rule("comparisons of vectors", "bool3 b = float3(1, 2, 3) > float3(2, 1, 2); return b + 2 * !b + (b && one);",
         {2, 2, 2});
    rule("a choice for each component", "return float3(1, 0, one) ? float3(1, 2, 3) : 9;", {1, 9, 3});
    rule("bits of bools", "bool b = one < 0; b |= one > 0; bool c = b; c ^= true; return float3(b, c, b & 3);",
         {1, 0, 1});
    rule("casts of structs", "S s = (S)(2 * one); s.b.y = 5; T t = (T)s; return float3(t.all[0], t.all[2], ((S)0).a);",
         {2, 5, 0}, "struct S { float a; int2 b; }; struct T { float all[3]; };");
    rule("lists",
         "float2 a[] = {1, 2, float2(3, 4), {5, 6}}; float b[2][2] = {a[2], a[0]}; S s = {a[1], 7}; "
         "return float3(a[one].y, b[0][one], s.b.y);",
         {4, 6, 7}, "struct S { float a; float2 b; };");
    rule("typedefs and templates",
         "Pair p = one; vector<int, 2> v = 2.5; matrix<float, 2, 2> m = 3; "
         "return float3(p.y, v.y, m._22);",
         {1, 2, 3}, "typedef half2 Pair;");
}

void matrixRows() {
    const QByteArray wide = "static float2x3 m = {1, 2, 3, 4, 5, 6};";
    rule("a matrix and a column", "return float3(mul(m, float3(1, 0, one)), m[1].y);", {4, 10, 5}, wide);
    rule("a row and a matrix", "return mul(float2(2, one), m);", {6, 9, 12}, wide);
    rule("two matrices", "float2x2 p = mul(m, float3x2(1, 0, 0, 1, one, 0)); return float3(p[0], p._21);", {4, 2, 10},
         wide);
    rule("a product that is cut", "return float3(mul(m, float2(1, one)), mul(float2(1, 2), float2(3, 4)));", {3, 9, 11},
         wide);
    rule("cells that are written", "m._m01_m12 = float2(9, 8); m._21 += 3; return float3(m[0].y, m[1].zx);", {9, 8, 7},
         wide);
    rule("casts of matrices", "return float3(((float2x2)m)[1], ((float3x3)2)._31);", {4, 5, 2}, wide);
    rule("intrinsics on matrices", "return abs(lerp(-m, -3 * m, 0.5))[0] + transpose(m)[0].y + (m % 2)[0];", {7, 8, 11},
         wide);
    rule("matrices that GLSL lacks",
         "int2x2 k = {1, 2, 3, 4}; float1x3 r = {1, 2, 3}; "
         "return float3(mul(k, k)[0] / 2, mul(r, float3(1, 1, one)));",
         {3, 5, 6});
}

void functionRows() {
    rule("default arguments", "return float3(add(1), add(1, 5), add(1, 5, 7));", {6, 9, 13},
         "float add(float a, float b = 2, float c = 3 * one) { return a + b + c; }");
    rule("overloads", "return float3(f(1), f(one), f(float4(1, 1, 1, 1)));", {1, 2, 4},
         "float f(int x) { return 1; } float f(float x) { return 2; } float f(float2 x) { return 3; } "
         "float f(float3 x) { return 4; }");
    rule("arguments that come back", "int n = 3 * one; halve(n); float4 v = 8; set(v); return float3(n, v.yz);",
         {1, 2, 8}, "void halve(inout float x) { x /= 2; } void set(out float2 v) { v = 2; }");
    rule("methods", "B b = (B)0; b.add(3); b.add(one); return float3(b.sum, b.twice(), A::four());", {4, 8, 4},
         "struct A { float sum; void add(float x) { sum += x; } static float four() { return 4; } };"
         "struct B : A { float twice() { return 2 * sum; } };");
    rule("namespaces", "return float3(N::k, N::f(), k);", {2, 3, 5},
         "static float k = 5; namespace N { static float k = 2; float f() { return k + 1; } }");
    rule("static locals", "float a = next(); float b = next(); return float3(a, b, next());", {3, 4, 5},
         "float next() { static float count = 2; return ++count; }");
    rule("both sides are worked out",
         "int a = 0, b = 0, c = 0; bool x = one < 0 && ++a; x = one > 0 || ++b; x = x ? ++c : ++c; "
         "return float3(a, b, c);",
         {1, 1, 2});
    rule("a target is worked out once", "float a[2] = {1, 2}; int k = 0; a[k++] += 4; return float3(a[0], a[1], k);",
         {5, 2, 1});
    rule("a path that returns nothing", "return float3(f(one), f(-one), 0);", {3, 0, 0},
         "float f(float x) { if (x > 0) return 3; }");
    rule("names that GLSL or the engine has",
         "Fragment input = {2, 3}; float mix = unit(input.length); "
         "return float3(mix, input.filter, lerp(0, 8, 0.5));",
         {4, 3, 4}, "struct Fragment { float length, filter; }; float unit(float vec3) { return 2 * vec3; }");
    rule("bits", "uint x = 44 * one; return float3(countbits(x), firstbithigh(x), firstbitlow(x));", {3, 5, 2});
    rule("halves and exponents",
         "float e; float m = frexp(12 * one, e); return float3(f16tof32(f32tof16(2.5 * one)), e, 4 * m);", {2.5, 4, 3});
    rule("a keyword as a value", "return float3(OFF ? 1 : 2, ON ? 3 : 4, 0);", {2, 3, 0},
         "#pragma shader_feature OFF\n#pragma multi_compile ON OTHER");
}

/// `_Ramp` is two texels, 0 and then 1.
void textureRows() {
    const QByteArray objects = "Texture2D _Ramp, _White; SamplerState sampler_Ramp;";
    rule("a scalar for coordinates", "return 8 * float3(tex2D(_Ramp, 0.75).r, tex2D(_Ramp, 0.25 * one).r, 0);",
         {8, 0, 0}, "sampler2D _Ramp;");
    rule("textures as arguments", "return float3(read(_Ramp, sampler_Ramp), read(_White, sampler_Ramp), 0);", {0, 8, 0},
         objects + "float read(Texture2D t, SamplerState s) { return 8 * t.Sample(s, 0.25).r; }");
    rule(
        "textures in variables",
        "Map a = {_Ramp}, b = {_White}; if (one > 0) a = b; Texture2D c = _Ramp; "
        "return 8 * float3(a.t.Sample(sampler_Ramp, 0.25).r, c.Sample(sampler_Ramp, 0.25).r, c.Load(int3(1, 0, 0)).r);",
        {8, 0, 8}, objects + "struct Map { Texture2D t; };");
    rule("a texture's size", "uint w, h; _Ramp.GetDimensions(w, h); return float3(w, h, _Ramp[uint2(1, 0)] * 5);",
         {2, 1, 5}, "Texture2D<float> _Ramp;");
    rule("modes in a sampler's name",
         "return 8 * float3(_Ramp.Sample(linear_clamp, 1.25).r, _Ramp.Sample(PointRepeat, 1.55).r, "
         "_Ramp.Sample(sampler_PointClampMap, 1.25).r);",
         {8, 8, 0},
         objects + "Texture2D _PointClampMap; SamplerState linear_clamp, PointRepeat, sampler_PointClampMap;");
    rule("a compute buffer", "return 1 + points[5].xyz;", {1, 1, 1}, "StructuredBuffer<float4> points;");
}

void stageRows() {
    const QByteArray corner = "struct V { float4 p : SV_POSITION; float3 c : TEXCOORD0; };"
                              "float4 frag(V i) : SV_Target { return float4(i.c / 16, 1); }\n";
    program(
        "matrices and integers between stages",
        unityPass(
            "struct V { float4 p : SV_POSITION; float2x2 m : TEXCOORD0; int k : TEXCOORD2; };"
            "V vert(float4 p : POSITION) { V o = {UnityObjectToClipPos(p), 1, 2, 3, 4, 5}; return o; }"
            "float4 frag(float4 row : TEXCOORD1, int k : TEXCOORD2) : COLOR { return float4(row.yw, k, 16) / 16; }"),
        {4, 1, 5});
    program(
        "tessellation",
        unityPass("#pragma hull hull\n#pragma domain domain\n" + corner +
                  "struct C { float4 p : INTERNALTESSPOS; float a : TEXCOORD0; };"
                  "struct F { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };"
                  "C vert(float4 p : POSITION) { C o = {p, 2}; return o; }"
                  "F factors(InputPatch<C, 3> all) { return (F)5; }"
                  "[domain('tri')] [patchconstantfunc('factors')] [outputcontrolpoints(3)]"
                  "C hull(InputPatch<C, 3> all, uint k : SV_OutputControlPointID) { C o = all[k]; o.a += 1; return o; }"
                  "[domain('tri')] V domain(F f, const OutputPatch<C, 3> all, float3 at : SV_DomainLocation) {"
                  "V o = {UnityObjectToClipPos(all[0].p * at.x + all[1].p * at.y + all[2].p * at.z), all[0].a, "
                  "f.inside, 0}; return o; }"),
        {3, 5, 0});
    program("instances of a geometry program",
            unityPass("#pragma geometry geom\n" + corner +
                          "V vert(float4 p : POSITION) { V o = {UnityObjectToClipPos(p), 1, 2, 3}; return o; }"
                          "void put(V o, uint k, inout TriangleStream<V> made) { o.c.x += k; made.Append(o); }"
                          "[maxvertexcount(3)] [instance(2)] void geom(triangle V all[3], uint k : SV_GSInstanceID, "
                          "inout TriangleStream<V> made) { for (int i = 0; i < 3; ++i) put(all[i], k, made); }",
                      "Blend One One"),
            {3, 4, 6});
    program("state for each target",
            unityPaint("0.25") +
                unityPaint("0.25", {}, "Blend 0 One One Blend 1 Off BlendOp 1 Min ColorMask RB 0 ColorMask 0 1"),
            {8, 4, 8});
}

} // namespace

/// Each rule in which HLSL differs from GLSL, judged by the numbers that a pixel gets.
class HlslRulesTest : public QObject {
    Q_OBJECT

    glm::vec3 numbersOf(const QByteArray& properties, const QByteArray& subShader, const QJsonObject& values) {
        m_studio.reset();
        const QString file =
            m_studio.folder.write(QString("%1.shader").arg(++m_files), unityShader(properties, subShader));
        return colorOnSheet(m_studio, {.effect = file, .values = values});
    }

    Studio m_studio;
    int m_files = 0;

private slots:
    void rules_data() {
        QTest::addColumn<QByteArray>("subShader");
        QTest::addColumn<QVector3D>("numbers");
        conversionRows();
        matrixRows();
        functionRows();
        textureRows();
        stageRows();
    }
    void rules() {
        QFETCH(QByteArray, subShader);
        QFETCH(QVector3D, numbers);
        const QString ramp = m_studio.folder.write("ramp.png", png({Qt::black, Qt::white}));
        COMPARE_COLOR(numbersOf("_One ('', Float) = 1 _Ramp ('', 2D) = '' {} _White ('', 2D) = 'white' {}", subShader,
                                {{"_Ramp", ramp}}),
                      glm::vec3(numbers.x(), numbers.y(), numbers.z()) / 16.0F);
    }

    void aPassIsChosenByItsLightMode() {
        const QByteArray passes = unityPaint("0.5", {}, "Tags { 'LightMode' = 'ShadowCaster' }") +
                                  unityPaint("float4(0, 1, 0, 1)", {}, "Tags { 'LightMode' = 'MyLit' }") +
                                  unityPaint("float4(0, 0, 1, 1)", {}, "Tags { 'LightMode' = 'MyRim' }");
        COMPARE_COLOR(numbersOf({}, passes, {}), green);
        COMPARE_COLOR(numbersOf({}, passes, {{"lightMode", "MyRim"}}), blue);
    }

    void aShaderMayHaveHundredsOfKeywordsAndParameters() {
        QByteArray properties, code = "float _P299;\n";
        for (int index = 0; index < 300; ++index) {
            properties += QString("[Toggle] _K%1 ('', Float) = 0 _P%1 ('', Float) = 0 ").arg(index).toUtf8();
            code += QString("#pragma shader_feature _K%1_ON\n").arg(index).toUtf8();
        }
        COMPARE_COLOR(numbersOf(properties, unityPaint("float4(_K299_ON, _K43_ON, _P299, 1)", code),
                                {{"_K299", true}, {"_P299", 0.5}}),
                      {1, 0, 0.5});
    }
};

LIMN_TEST(HlslRulesTest)
#include "HlslRulesTest.moc"
