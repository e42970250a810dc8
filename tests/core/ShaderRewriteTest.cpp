#include "core/shader/Rewrite.h"
#include "core/shader/Simplify.h"
#include "core/shader/glsl/Glsl.h"
#include "core/shader/godot/Printer.h"
#include "core/shader/hlsl/Printer.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

using namespace limn;
using namespace limn::shader;

namespace {

/// Its last function is the root.
struct Sample {
    explicit Sample(const QString& text) {
        FileSyntax file = parseFile(text, glsl::grammar());
        program = glsl::readProgram(std::move(file.code.tokens), {}, faults);
        roots = {program.items.back().function};
    }

    static QString declare(const VariableRef& variable, const QString& name) {
        return "uniform " + variable->type.name() + ' ' + name + ";\n";
    }
    QString inGodot() {
        removeSamplerParameters(program, roots);
        return godot::list(program, roots, {.declare = declare}).text();
    }
    QString inHlsl() const { return hlsl::list(program, nullptr, roots, {.declare = declare}).text(); }

    Faults faults;
    Program program;
    std::vector<Symbol> roots;
};

} // namespace

/// tests/engines and UnityExportTest draw what these changes give.
class ShaderRewriteTest : public QObject {
    Q_OBJECT

private slots:
    void simplifyingKeepsWhatHasAnEffect() {
        Sample sample("uniform float level; float count = 0.0;\nfloat counted() { count += 1.0; return count; }\n"
                      "float unreached() { return 3.0; }\nvoid cut() { if (level < 0.0) discard; }\n"
                      "float root() { float idle = level * 7.0; float first = counted(); cut();\n"
                      "if (false) return unreached(); return counted(); }");
        QVERIFY(sample.faults.empty());
        simplify(sample.program, {sample.roots});
        const QString text = glsl::print(sample.program);
        QCOMPARE(text.count("counted()"), 3);
        QCOMPARE(text.count("cut()"), 2);
        QVERIFY2(!text.contains("unreached") && !text.contains("idle"), qPrintable(text));
    }

    void onlyShortLoopsEscapeTheLimit_data() {
        QTest::addColumn<bool>("isOpen");
        QTest::addColumn<bool>("isLimited");
        QTest::newRow("for (int i = -6; i <= 6; ++i) x += 1.0;") << false << false;
        QTest::newRow("for (int i = 8; i >= 0; i--) x += 1.0;") << false << false;
        QTest::newRow("for (int i = 0; i < 100000; ++i) x += 1.0;") << false << true;
        QTest::newRow("for (int i = 0; i < count; ++i) x += 1.0;") << false << true;
        QTest::newRow("for (int i = 0; i < 4; --i) x += 1.0;") << true << true;
        QTest::newRow("for (int i = 0; i < 4; ++i) i = 0;") << true << true;
        QTest::newRow("for (int i = 0, j = 0; i < 4; ++j) x += 1.0;") << true << true;
        QTest::newRow("for (uint i = 4u; i >= 0u; --i) x += 1.0;") << true << true;
        QTest::newRow("for (;;) if (x > 1.0) break;") << true << true;
        QTest::newRow("while (x < 1.0);") << true << true;
        QTest::newRow("do x *= 2.0; while (x < 1.0);") << true << true;
    }

    void onlyShortLoopsEscapeTheLimit() {
        QFETCH(bool, isOpen);
        QFETCH(bool, isLimited);
        Sample sample(QString("uniform int count;\nfloat root(float x) { %1 return x; }").arg(QTest::currentDataTag()));
        QVERIFY(sample.faults.empty());
        QCOMPARE(reachedFrom(sample.program, sample.roots).loops, isOpen ? Loops::Open : Loops::Counted);
        limitIterations(sample.program, 10);
        QCOMPARE(glsl::print(sample.program).contains("--limnIterationsLeft < 0"), isLimited);
    }

    void godotGetsOnlyWhatItsLanguageHas() {
        Sample sample("uniform sampler2D a, b; float gain = 1.0;\nfloat halved() { gain *= 0.5; return gain; }\n"
                      "vec4 tap(sampler2D s) { return texture(s, vec2(0)); }\n"
                      "vec3 root(float light) { return mat3(1, 2, 3, 4, 5, 6, 7, 8, 9) * vec3(tap(a) + tap(b)) * "
                      "halved() * light; }");
        QVERIFY(sample.faults.empty());
        const QString text = sample.inGodot();
        for (const char* wanted :
             {"float halved(inout float gain)", "texture(a, ", "texture(b, ", "mat3(vec3(1.0, 2.0, 3.0), ", ").xyz"})
            VERIFY_CONTAINS(text, wanted);
        QVERIFY2(!text.contains("(sampler2D") && !text.contains("float light)"), qPrintable(text));
    }

    void godotGetsNoDoubleSignAndNoMixedShift() {
        Sample sample("float root(float x, uint bits) { return -dFdy(x) + float(bits >> 3); }");
        QVERIFY(sample.faults.empty());
        VERIFY_CONTAINS(sample.inGodot(), "return dFdy(x) + float(bits >> 3u);");
    }

    void hlslKeepsGlslsMeaning() {
        const Sample sample("uniform mat3 m; uniform int k;\nvec3 root(vec3 v, float lerp) { v[k] = mod(lerp, 2.0);\n"
                            "return v == vec3(0) ? m * v : mix(v, fract(v), lerp); }");
        QVERIFY(sample.faults.empty());
        const QString text = sample.inHlsl();
        for (const char* wanted : {"mul(v, m)", "all(v == ", "lerp(v, frac(v), ", "floor(", "k == int3(0, 1, 2)"})
            VERIFY_CONTAINS(text, wanted);
        QVERIFY2(!text.contains("v[k]") && !text.contains("float lerp)"), qPrintable(text));
    }

    void hlslChoosesBetweenStructsInAFunction() {
        const Sample sample("struct Hit { float t; };\nHit root(Hit a, Hit b) { return a.t < b.t ? a : b; }");
        QVERIFY(sample.faults.empty());
        VERIFY_CONTAINS(sample.inHlsl(), "return selectHit(a.t < b.t, a, b);");
    }

    void aSideEffectNeverRunsMoreOftenThanInGlsl() {
        const QString next = "float next(inout float seed) { return seed += 1.0; }\nfloat root(float s) { return %1; }";
        for (const char* value : {"s > 0.0 ? next(s) : 0.0", "float(s > 0.0 && next(s) > 2.0)", "mat2(next(s))[0].x"})
            QVERIFY_THROWS_EXCEPTION(Inexpressible, Sample(next.arg(value)).inHlsl());
        QVERIFY_THROWS_EXCEPTION(Inexpressible, Sample(next.arg("mat2(vec4(next(s)))[0].x")).inGodot());
        for (const char* value : {"next(s) > 0.0 ? 1.0 : 0.0", "mat2(next(s), 0.0, 0.0, 1.0)[0].x", "vec3(next(s)).y"})
            QCOMPARE(Sample(next.arg(value)).inHlsl().count("next(s)"), 1);
    }

    void hlslHasArrayValuesOnlyAsInitializers() {
        const Sample initialized("float root(int k) { float w[2] = float[](1.0, 2.0); return w[k]; }");
        VERIFY_CONTAINS(initialized.inHlsl(), "float w[2] = {1.0, 2.0};");
        for (const char* text : {"float root(int k) { return float[](1.0, 2.0)[k]; }",
                                 "float[2] root() { float w[2] = float[](1.0, 2.0); return w; }"})
            QVERIFY_THROWS_EXCEPTION(Inexpressible, Sample(text).inHlsl());
    }
};

LIMN_TEST(ShaderRewriteTest)
#include "ShaderRewriteTest.moc"
