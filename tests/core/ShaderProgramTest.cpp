#include "core/codegen/GlslCheck.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Soundness.h"
#include "core/shader/Uses.h"
#include "core/shader/glsl/Glsl.h"
#include "core/shader/glsl/Printer.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

using namespace limn;
using namespace limn::shader;

namespace {

Program programOf(const QString& text, Faults& faults) {
    FileSyntax file = parseFile(text, glsl::grammar());
    Comments comments;
    addComments(file, comments);
    Program program = glsl::readProgram(std::move(file.code.tokens), {.comments = &comments}, faults);
    if (faults.empty())
        checkCalls(program, faults);
    return program;
}

QString printed(const QString& text) {
    Faults faults;
    const Program program = programOf(text, faults);
    return faults.empty() ? glsl::print(program)
                          : QString("%1: %2").arg(faults.items()[0].line).arg(faults.items()[0].text);
}

QByteArray logOfGlslang(const QString& code) {
    return checkGlsl(GlslStage::Fragment, ("#version 330 core\n" + code + "\nvoid main() {}\n").toUtf8());
}

/// Random expressions over a variable of each type, a quarter of them sound.
class Generator {
public:
    const QStringList types =
        QString("float vec2 vec3 vec4 int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 bool bvec2 bvec3 "
                "bvec4 mat2 mat3 mat4 mat2x3 mat3x2 mat2x4 mat4x2 mat3x4 mat4x3")
            .split(' ');

    QString expression(int depth) {
        if (depth == 0)
            return "a_" + types[m_random.bounded(m_random.bounded(3) == 0 ? int(types.size()) : 6)];
        const QString a = expression(depth - 1);
        const QString b = m_random.bounded(2) == 0 ? a : expression(m_random.bounded(depth));
        switch (m_random.bounded(8)) {
        case 0:
            return '(' + pick("- ! ~") + a + ')';
        case 1:
            return a + pick(".x .yx .zzz .rgba .xg [1] [a_int]");
        case 2:
            return pick(types.join(' ')) + '(' + a + (m_random.bounded(2) == 0 ? ", " + b : "") + ')';
        case 3:
            return pick("abs sign floor length normalize transpose inverse any not isnan floatBitsToInt") + '(' + a +
                   ')';
        case 4:
            return pick("min mod dot cross step pow lessThan equal outerProduct matrixCompMult") + '(' + a + ", " + b +
                   ')';
        case 5:
            return "(a_bool ? " + a + " : " + b + ')';
        default:
            return '(' + a + ' ' + pick("+ - * * * / % << & < == &&") + ' ' + b + ')';
        }
    }

private:
    QString pick(const QString& words) {
        const QStringList list = words.split(' ');
        return list[m_random.bounded(int(list.size()))];
    }

    QRandomGenerator m_random{330};
};

} // namespace

/// The typed tree, what is learnt from it, and how it is printed.
class ShaderProgramTest : public QObject {
    Q_OBJECT

private slots:
    void typesAgreeWithGlslang() {
        Generator generator;
        // An overload for each type gives an array of a length of its own, which nothing converts.
        QString head;
        for (qsizetype index = 0; index < generator.types.size(); ++index)
            head += QString("uniform %1 a_%1; float[%2] kind(%1 x) { float r[%2]; return r; }\n")
                        .arg(generator.types[index])
                        .arg(index + 1);
        Faults none;
        const Program declared = programOf(head, none);
        int sound = 0;
        for (int round = 0; round < 1500; ++round) {
            const QString text = generator.expression(1 + round % 3);
            Faults faults;
            const Expression mine = glsl::readExpression(tokenize(text), {declared.scope}, faults);
            QCOMPARE(mine.isError(), !faults.empty());
            const QString use = QString("float r[%1] = kind(%2), s[%1] = kind(%3);")
                                    .arg(generator.types.indexOf(mine.type.name()) + 1)
                                    .arg(text, glsl::print(mine));
            const QByteArray log = logOfGlslang(head + "void f() { " + (mine.isError() ? text + ';' : use) + " }");
            QVERIFY2(log.isEmpty() == faults.empty(), qPrintable(text + " is " + mine.type.name() + '\n' + log));
            sound += int(faults.empty());
        }
        QVERIFY2(sound > 300, qPrintable(QString::number(sound)));
    }

    void printingKeepsNamesAndComments() {
        const QString text = "struct Wave {\n    float height; // meters\n};\n\n"
                             "// Sums the waves.\nfloat total(Wave waves[2], out bool high) {\n    float sum = 0.0;\n"
                             "    for (int i = 0; i < 2; ++i) {\n        // Each counts less.\n"
                             "        sum += (waves[i].height - 1.0) / -(-2.5e0); // so far\n    }\n"
                             "    if (sum > 1.0) {\n        high = true;\n    } else if (sum < 0.0) {\n"
                             "        discard;\n    }\n    return sum;\n}\n";
        QCOMPARE(printed(text), text);
        QCOMPARE(logOfGlslang(text), QByteArray());
    }

    void conversionsAreWrittenOut() {
        VERIFY_CONTAINS(printed("vec2 f(int n, ivec2 v) { return max(n * v + 0.5, 1); }"),
                        "return max(vec2(n * v) + 0.5, 1.0);");
    }

    void namesNeitherClashNorHide() {
        const QString code =
            printed("struct S { float length, input; };\nfloat mix(S s) { return s.length + s.input; }\n"
                    "float f(float sample) { for (int i = 0, j = 1; i < j; ++i) sample += 1.0;\n"
                    "float sin = sin(sample); { float sample = sample + sin; return mix(sample, 1., 2.); } }");
        QCOMPARE(logOfGlslang(code), QByteArray());
        VERIFY_CONTAINS(code, "float sample3 = sample2 + sin2;");
    }

    void constantsAreWorkedOut() {
        Faults faults;
        const Program program =
            programOf("struct P { int a; vec2 b; };\nconst P list[] = P[](P(1, vec2(2)), P(7 / 2, "
                      "vec2(mat2(4.5)[1].yx)));\nconst int n = list.length() + (-1 >> 1) + int(0xFFFFFFFFu);",
                      faults);
        QVERIFY(faults.empty());
        QCOMPARE(program.items[1].variable->value, std::vector<double>({1, 2, 2, 3, 4.5, 0}));
        QCOMPARE(program.items[2].variable->value, std::vector<double>({0}));
    }

    void onlyWhatIsReachedIsKept() {
        Faults faults;
        const Program program =
            programOf("struct A { float x; }; struct B { float x; }; const float k = 2.0, unused = 1.0;\n"
                      "float g(); float h() { discard; } float f() { return g(); }\n"
                      "float g() { A a; return k; }",
                      faults);
        const std::vector<Symbol> roots{program.scope->find<FunctionRef>("f")};
        QStringList kept;
        for (const Statement& item : keepReached(program, roots).items)
            kept << nameOf(declaredBy(item));
        QCOMPARE(kept.join(' '), "A k g f g");
        QVERIFY(!reachedFrom(program, roots).discards);
    }

    void faultsAreInPlainWords_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* code, const char* message) { QTest::newRow(code) << code << message; };
        row("float a = 1.0\nvec3 b;", "2: expected ';' after '1.0'");
        row("float vec3;", "2: 'vec3' is a type, so it cannot be a name");
        row("float a = (1.0 + ;", "2: expected a value, not ';'");
        row("float a = lerp(1., 2., .5);", "2: there is no function 'lerp'. That is HLSL; in GLSL, write 'mix'.");
        row("float a = frac(1.5);", "2: there is no function 'frac'. That is HLSL; in GLSL, write 'fract'.");
        row("float3 a;", "2: there is no type 'float3'. That is HLSL; in GLSL, write 'vec3'.");
        row("vec3 a = half3(1);", "2: there is no function 'half3'. That is HLSL; in GLSL, write 'vec3'.");
        row("float speed; float a = sped;", "2: there is no variable 'sped'. Did you mean 'speed'?");
        row("vec3 a = vec4(1);", "2: this is a vec4, where a vec3 is needed; convert it with vec3(...)");
        row("vec3 a = vec3(1, 2);", "2: a vec3 needs 3 numbers, not 2");
        row("float a = vec2(1).z;", "2: a vec2 has no '.z'");
        row("float a = 1.0 % 2.0;", "2: '%' does not work on a float and a float; for floats, use mod(x, y)");
        row("dot(vec3(1), vec2(1));",
            "2: 'dot' does not take (vec3, vec2). The nearest is 'float dot(vec3 a, vec3 b)'.");
        row("const int a = 1; a++;", "2: 'a' can only be read");
        row("float a[2]; a[2] = 1.0;", "2: a float[2] has no index 2");
        row("int a; int a;", "2: 'a' is declared twice");
        row("break;", "2: 'break' belongs in a loop");
        row("return 1.0;", "2: 'f' is void, so it returns no value");
        row("f();", "2: 'f' calls itself, which a shader cannot");
    }

    void faultsAreInPlainWords() {
        QFETCH(QString, code);
        QTEST(printed("void f() {\n" + code + "\n}"), "message");
    }
};

LIMN_TEST(ShaderProgramTest)
#include "ShaderProgramTest.moc"
