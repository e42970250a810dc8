#include "core/codegen/Validation.h"
#include "core/base/Library.h"
#include "core/dialects/EffectParser.h"
#include "core/effect/Engine.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QTest>

using namespace limn;

/// What stands between a received shader and the driver.
class ValidationTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    ParsedEffect parsed(const QString& code, const QString& keys = {}) {
        return parseEffect(
            m_folder.write("own.glsl", ("#pragma effect 1\n#pragma pass paint " + keys + '\n' + code).toUtf8()));
    }

    QString errorsOf(const QString& code, const QString& keys = {}) {
        const ParsedEffect own = parsed(code, keys);
        return (own.effect ? validateEffect(own.effect) : own.diagnostics).toString().remove(m_folder.path() + '/');
    }

    /// `step` for each %1 from 1 to `count`, with %2 one less.
    static QString doubling(const QString& step, int count) {
        QString text;
        for (int level = 1; level <= count; ++level)
            text += step.arg(level).arg(level - 1) + '\n';
        return text;
    }

private slots:
    void allThatIsBuiltInPasses() {
        int files = 0;
        for (const char* folder : {"effects", "materials", "templates"})
            for (QDirIterator file(QString(":/shaders/") + folder); file.hasNext(); ++files)
                QCOMPARE(validateEffect(parseEffect(file.next()).effect).toString(), QString());
        QVERIFY(files > builtInEffects().size());
    }

    void refusesWhatIsPastALimit_data() {
        QTest::addColumn<QString>("code");
        const QString paint = "vec4 paint(Fragment f) { return vec4(%1); }\n";
        const QString macros = "#define M0 f.uv.x\n" + doubling("#define M%1 (M%2 + M%2)", 30);
        QTest::newRow("a long sum") << paint.arg(QString("f.uv.x + ").repeated(60000) + "1.0");
        QTest::newRow("a deep sum") << paint.arg(QString("f.uv.x + ").repeated(1200) + "1.0");
        QTest::newRow("macros") << macros + paint.arg("M30");
        QTest::newRow("fewer macros") << macros + paint.arg("M16");
        const QString calls =
            "float c0(float x) { return sin(x); }\n" + doubling("float c%1(float x) { return c%2(c%2(x)); }", 28);
        QTest::newRow("calls") << calls + paint.arg("c28(f.uv.x)");
        QTest::newRow("calls that never run") << calls + paint.arg("1.0");
        QTest::newRow("an array") << "vec4 big[9000000];\n" + paint.arg("big[f.id]");
        QTest::newRow("structs") << "struct S0 { vec4 a; };\n" + doubling("struct S%1 { S%2 a, b; };", 16) +
                                        "S16 big;\n" + paint.arg("1.0");
    }

    void refusesWhatIsPastALimit() {
        QFETCH(const QString, code);
        const QString errors = errorsOf(code);
        QVERIFY2(errors.startsWith("own.glsl:") && errors.contains("limit"), qPrintable(errors));
        QCOMPARE(errorsOf("vec4 paint(Fragment f) { return vec4(0.5); }"), QString());
    }

    void aDriversMacroHidesNoCode() {
        QCOMPARE(errorsOf("#if defined(GL_ARB_sample_shading) || defined(LIMN_MULTISAMPLE) || GL_core_profile\n"
                          "#error seen\n#endif\nvec4 paint(Fragment f) { return vec4(1.0); }"),
                 QString());
    }

    void everyFunctionOfTheInterfaceExists() {
        QString body;
        for (const QString& name : engine::publicNames()->outer()->own().keys()) {
            for (const shader::FunctionRef& function : engine::publicNames()->functions(name)) {
                QStringList arguments;
                body += "{ ";
                for (const shader::VariableRef& parameter : function->parameters) {
                    arguments << (parameter->type.isPlain() || parameter->type.isStruct() ? parameter->name : "image");
                    if (arguments.back() != "image")
                        body += parameter->type.name() + ' ' + parameter->name + "; ";
                }
                body += function->returned.name() + " result = " + name + '(' + arguments.join(", ") + "); }\n";
            }
        }
        QVERIFY(body.count('\n') > 35);
        QCOMPARE(errorsOf("#pragma silhouette width(1)\nuniform sampler2D image;\nvec4 paint(Fragment unused) {\n" +
                          body + "return vec4(1.0); }"),
                 QString());
    }

    void writingToAParameterIsAnError() {
        const QString code = "uniform vec4 color;\nvec4 paint(Fragment f) {\ncolor.r = 0.0;\nreturn color; }";
        for (const char* keys : {"draw(screen)", "draw(surface)"})
            QVERIFY2(errorsOf(code, keys).startsWith("own.glsl:5: error"), qPrintable(errorsOf(code, keys)));
    }

    void aRememberedVerdictHoldsOnlyForItsSource() {
        const QString sound = "vec4 paint(Fragment f) { return vec4(1.0); }";
        QCOMPARE(errorsOf(sound), QString());
        QVERIFY(errorsOf("vec4 paint(Fragment f) { return 1.0; }").contains("own.glsl:3"));
        QCOMPARE(errorsOf(sound), QString());
    }

    void aPassKnowsHowFarItReads() {
        const auto reach = [&](const QString& body, const QString& keys = {}) {
            return parsed("uniform float size;\nvec4 paint(Fragment f) { " + body + " }", keys).effect->passes[0].reach;
        };
        QVERIFY(reach("return sceneColor(f.pixel) * sceneDepth(f.pixel);"));
        QVERIFY(!reach("return sceneColor(1.0 + f.pixel);"));
        QVERIFY(!reach("f.pixel.x += 3.0; return sceneColor(f.pixel);"));
        const Reach declared = reach("return sceneColor(f.pixel + size);", "reach(size / 4, 7)").value_or(Reach());
        QCOMPARE(declared[0].parameter, 0);
        QCOMPARE(declared[0].factor, 0.25);
        QCOMPARE(declared[1].number, 7.0);
    }

    void aReachIsNoSum() {
        const ParsedEffect sum =
            parsed("uniform float size;\nvec4 paint(Fragment f) { return vec4(size); }", "reach(size * 2 + 10)");
        QVERIFY(sum.diagnostics.toString().contains("cannot take 'size * 2 + 10'"));
    }
};

LIMN_TEST(ValidationTest)

#include "ValidationTest.moc"
