#include "core/codegen/GlslCheck.h"
#include "core/codegen/ShaderSource.h"
#include "core/dialects/EffectParser.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

using namespace limn;
using namespace limn::test;

namespace {

/// The code starts on line 7.
ParsedEffect parsed(const QByteArray& code, const QByteArray& color = "run()") {
    const QString text = QString::fromUtf8(unityShader({}, unityPaint(color, code)));
    return parseEffect("/nowhere/a.shader", [&](const QString&, Diagnostics&) { return text; });
}

/// Definitions that each use the one before twice.
QByteArray doubling(const QByteArray& first, const QString& next) {
    QByteArray code = first;
    for (int level = 1; level <= 40; ++level)
        code += next.arg(level).arg(level - 1).toUtf8();
    return code;
}

const QByteArray varied = R"(
    Texture2D map ; SamplerState reader ; sampler2D plain ; float4 tint ; int2x2 cells ;
    static const float3 axis = { 1 , 2 , 3 } ; static float2 taps [ 2 ] [ 2 ] ;
    struct S { float3 a ; int b ; float sum ( float k = 2 ) { return a . x + b * k ; } } ;
    void split ( inout float2 v , out float w ) { w = v . x % 2 ; v *= 0.5 ; }
    float4 read ( Texture2D t , float2 uv ) { return t . Sample ( reader , uv ) ; }
    float4 run ( ) {
        S s = ( S ) 0 ; float3x3 m = ( float3x3 ) unity_ObjectToWorld ; bool on = tint . x > 0 ; uint u = 3 ;
        for ( int k = 0 ; k < 2 ; ++ k ) { split ( taps [ k ] [ 1 ] , s . b ) ; if ( on && u ) break ; }
        switch ( s . b ) { case 1 : m . _m00_m11 = tint ; break ; default : u <<= 1 ; }
        s . a += on ? mul ( m , axis ) : lerp ( axis , tint , 0.5 ) ; clip ( s . a ) ;
        return read ( map , s . a ) * tex2D ( plain , mul ( cells , tint . xy ) ) + s . sum ( ) + pow ( tint , 2 ) ;
    })";

/// One word changed, lost or doubled. That often leaves the syntax whole, and so tries the rules of type.
QByteArray withASlip(QRandomGenerator& random) {
    QByteArrayList words = varied.simplified().split(' ');
    const qsizetype at = random.bounded(words.size());
    const auto isWord = [](const QByteArray& text) { return QChar(text[0]).isLetterOrNumber(); };
    QByteArray other = words[random.bounded(words.size())];
    while (isWord(other) != isWord(words[at]))
        other = words[random.bounded(words.size())];
    const int slip = random.bounded(8);
    words[at] = slip == 0 ? QByteArray() : slip == 1 ? words[at] + ' ' + words[at] : other;
    return words.join(' ');
}

} // namespace

/// What the reader of HLSL says of wrong code.
class HlslReaderTest : public QObject {
    Q_OBJECT

private slots:
    void faultsAreInTheAuthorsTerms_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* message, const QByteArray& body) { QTest::newRow(message) << body << message; };
        row("this is a float2, where a float4 is needed", "return half2(1, 2);");
        row("a float3 cannot be made from (int, int)", "return float3(1, 2).x;");
        row("a float2x3 needs 6 numbers, not 2", "float2x3 m = {1, 2}; return 0;");
        row("a float2x3 has no '._33'", "float2x3 m = 0; return m._33;");
        row("'&' does not work on a float and a int", "return _Time.x & 1;");
        row("'tex2D' does not take (float4)", "return tex2D(_Time);");
        row("there is no function 'mix'. That is GLSL; in HLSL, write 'lerp'.", "return mix(0, 1, 0.5);");
        row("there is no function 'Absent'", "return Absent(1);");
        row("'k' can only be read", "const int k = 1; k = 2; return k;");
        row("'run' calls itself", "return run();");
        row("expected ';'", "return 1 }");
    }
    void faultsAreInTheAuthorsTerms() {
        QFETCH(QByteArray, body);
        QFETCH(QString, message);
        VERIFY_SAYS(parsed("float4 run() {\n" + body + "\n}").diagnostics, "a.shader:8: error: " + message);
    }

    void aNameOfUnitysMayLackWhereNothingIsDrawn() {
        const ParsedEffect result = parsed("float4 shadow(Caster c) {\nreturn Absent(c); }", "1");
        QVERIFY(result.effect);
        VERIFY_SAYS(result.diagnostics, "a.shader:7: warning: there is no type 'Caster'");
    }

    void codeThatMultipliesIsRefused_data() {
        QTest::addColumn<QByteArray>("code");
        QTest::newRow("calls") << doubling("float f0() { return _Time.x; }", "float f%1() { return f%2() + f%2(); }");
        QTest::newRow("default arguments")
            << doubling("float f0(float x = 1) { return x; }", "float f%1(float x = f%2() + f%2()) { return x; }");
        QTest::newRow("structs") << doubling("struct S0 { float a; };", "struct S%1 { S%2 a, b; };") +
                                        "float f40() { S40 s = (S40)1; return 0; }";
    }
    void codeThatMultipliesIsRefused() {
        QFETCH(QByteArray, code);
        const ParsedEffect result = parsed(code, "f40()");
        QVERIFY(!result.effect);
        VERIFY_SAYS(result.diagnostics, "the limit");
    }

    void onlyWhatSomeKeywordsIncludeIsAFile() {
        const Folder folder;
        for (const char* name : {"never", "always", "switched", "both"})
            folder.write(QString(name) + ".cginc", "");
        const QByteArray code = "#pragma multi_compile _ A\n#pragma multi_compile _ B C D\n"
                                "#if 0\n#include 'never.cginc'\n#endif\n#include 'always.cginc'\n"
                                "#if C\n#include 'switched.cginc'\n#if A\n#include 'both.cginc'\n#endif\n#endif\n"
                                "#if D\n#include 'absent.cginc'\n#endif";
        const ParsedEffect result = parseEffect(folder.write("a.shader", unityShader({}, unityPaint("1", code))));
        QVERIFY(result.effect);
        QCOMPARE(result.effect->files, QStringList({folder.path("a.shader"), folder.path("always.cginc"),
                                                    folder.path("switched.cginc"), folder.path("both.cginc")}));
        QVERIFY(result.files.contains(folder.path("absent.cginc")));
    }

    void aSlipGivesAnErrorOrValidGlsl() {
        VERIFY_CONTAINS(composeShader(recipeFor(parsed(varied).effect, 0), {}).fragment, "discard");
        constexpr int rounds = 100;
        QRandomGenerator random(24);
        int accepted = 0;
        for (int round = 0; round < rounds; ++round) {
            const QByteArray code = withASlip(random);
            const ParsedEffect result = parsed(code);
            QVERIFY2(result.diagnostics.hasErrors() == !result.effect, code);
            if (!result.effect)
                continue;
            ++accepted;
            const QByteArray log =
                checkGlsl(GlslStage::Fragment, composeShader(recipeFor(result.effect, 0), {}).fragment);
            QVERIFY2(log.isEmpty(), log + code);
        }
        QVERIFY(accepted > 0 && accepted < rounds);
    }
};

LIMN_TEST(HlslReaderTest)
#include "HlslReaderTest.moc"
