#include "core/dialects/EffectParser.h"
#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/codegen/DriverLog.h"
#include "core/effect/EffectCode.h"
#include "core/shader/glsl/Printer.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Mutation.h"
#include "tests/support/Suite.h"

using namespace limn;

namespace {

const QByteArray header = "#pragma effect 1\n";
const QByteArray paint = "vec4 paint(Fragment f) { return vec4(1.0); }\n";
const QByteArray onePass = "#pragma pass paint\n" + paint;

QByteArray numbered(const QByteArray& line, int count) {
    QByteArray text;
    for (int number = 0; number < count; ++number)
        text += QByteArray(line).replace("%", QByteArray::number(number));
    return text;
}

} // namespace

class EffectParserTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    ParsedEffect parse(const QByteArray& text) const { return parseEffect(m_folder.write("main.glsl", text)); }
    /// The lines stand between the header and one pass.
    ParsedEffect parseWith(const QByteArray& lines) const { return parse(header + lines + '\n' + onePass); }

private slots:
    void hintsDescribeTheParameter() {
        const ParsedEffect parsed = parseWith("// Wets things,\n// up to a level.\n\n"
                                              "uniform float seaLevel; // @range(-2, 2, 0.5) @height How high, a@b\n"
                                              "uniform vec3 tint; // @color @label(Sea color) @group(Look)\n"
                                              "uniform int side = 1; // @choice(above, below)\n"
                                              "uniform sampler2D bumps; // @data @empty(normal)");
        VERIFY_SILENT(parsed.diagnostics);
        QCOMPARE(parsed.effect->description, "Wets things, up to a level.");
        QCOMPARE(parsed.effect->parameterNames(), QStringList({"seaLevel", "tint", "side", "bumps"}));
        const auto& found = parsed.effect->parameters;
        QCOMPARE(found[0].label, "Sea level");
        QCOMPARE(found[0].tooltip, "How high, a@b");
        QCOMPARE(found[0].meaning, Parameter::Meaning::Height);
        COMPARE_NEAR(glm::dvec3(found[0].range->low, found[0].range->high, found[0].step), glm::vec3(-2, 2, 0.5));
        QCOMPARE(found[1].meaning, Parameter::Meaning::Color);
        QCOMPARE(found[1].label + '|' + found[1].group, "Sea color|Look");
        QCOMPARE(found[2].choices, QStringList({"above", "below"}));
        QCOMPARE(found[3].meaning, Parameter::Meaning::Data);
        COMPARE_NEAR(found[3].initial, glm::vec4(0.5, 0.5, 1, 1));
    }

    void defaultsAreWorkedOut_data() {
        QTest::addColumn<QString>("declaration");
        QTest::addColumn<QString>("value");
        const auto row = [](const char* declaration, const char* value) {
            QTest::newRow(declaration) << declaration << value;
        };
        row("float a", "0");
        row("highp float a = -.5e1f", "-5");
        row("float a = 1.0 + 2.0 * (3.0 - 1.0)", "5");
        row("float a = 7 / 2", "3");
        row("float a = radians(180.0) / radians(90.0)", "2");
        row("int a = 0x10", "16");
        row("bool a = true", "true");
        row("vec2 a = vec2(3.0) / 2.0", "[1.5,1.5]");
        row("vec4 a = vec4(vec2(1, 2), 3, 4)", "[1,2,3,4]");
        row("vec2 b = vec2(1, 2), a = vec2(3, 4)", "[3,4]");
        row("float /* wide */ a =\n 2.0", "2");
    }

    void defaultsAreWorkedOut() {
        QFETCH(QString, declaration);
        const ParsedEffect parsed = parseWith("uniform " + declaration.toUtf8() + ';');
        VERIFY_SILENT(parsed.diagnostics);
        const Parameter& parameter = parsed.effect->parameters.back();
        QTEST(quoted(encodeValue(parameter, parameter.initial)), "value");
    }

    void mistakesNameTheirLine_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* lines, const char* message) { QTest::newRow(lines) << lines << message; };
        row("uniform float a; // @rnage(0, 1)", "2: error: unknown hint '@rnage'. Did you mean 'range'?");
        row("uniform float a; // @range(1, 0)", "2: error: @range needs");
        row("uniform float a; // @power(2)", "2: error: @power follows");
        row("uniform float a; // @range(0, 1) @power(0)", "2: error: @power follows");
        row("uniform float a; // @color", "2: error: @color does not suit a float");
        row("uniform int a = 2; // @choice(x, y)", "2: error: the default is none of the choices");
        row("uniform vec3 a = vec2(1.0);", "2: error: the default of 'a' must be a vec3");
        row("uniform float a = 1.0 / 0.0;", "2: error: the default of 'a'");
        row("uniform mat4 a;", "2: error: a uniform cannot be 'mat4'");
        row("uniform float a[3];", "2: error: expected 'uniform type name");
        row("uniform float a;\nuniform int a;", "3: error: 'a' is declared twice");
        row("#pragma psas paint", "2: error: unknown pragma 'psas'. Did you mean 'pass'?");
        row("#pragma pass paint drew(targets)", "2: error: unknown key 'drew'. Did you mean 'draw'?");
        row("#pragma pass paint cull(bakc)", "not 'bakc'. Did you mean 'back'?");
        row("#pragma pass paint cull(back", "2: error: expected key(value) at 'cull'");
        row("#pragma pass pain", "2: error: there is no function 'pain'. Did you mean 'paint'?");
        row("uniform bool glow;\n#pragma pass paint when(glwo)",
            "3: error: there is no parameter 'glwo'. Did you mean 'glow'?");
        row("#pragma pass other\nvec3 other(Fragment f) { return f.world; }",
            "3: error: a pass needs this to be 'vec4 other(Fragment f)'");
        row("#pragma pass paint into(blur)", "2: error: into() needs a '#pragma buffer blur'");
        row("#pragma pass paint draw(silhouette)", "2: error: the silhouette needs to know how far");
        row("#pragma effect 2", "2: error: format version 2 is unknown");
        row("\n/* open", "3: error: this comment is never closed");
        row("void open() {", "2: error: this '{' is never closed");
        row("}", "2: error: this '}' closes nothing");
        row("float a = 1.0；", "2: error: GLSL allows '；' only in comments");
        row("float a = cloudNoise(vec3(1.0));",
            "2: error: there is no function 'cloudNoise'. Add #include \"limn/noise.glsl\" above it.");
        row("float a() {}", "2: error: 'a' must return a float");
        row("bool a(sampler2D map) { return hasTexture(map); }", "2: error: hasTexture needs a texture parameter");
        row("#include <noise>", "2: error: #include needs one file name");
        row("#include \"gone.glsl\"", "2: error: cannot include \"gone.glsl\"");
    }

    void mistakesNameTheirLine() {
        QFETCH(QString, lines);
        QFETCH(QString, message);
        const ParsedEffect parsed = parseWith(lines.toUtf8());
        QVERIFY(!parsed.effect);
        VERIFY_CONTAINS(parsed.diagnostics.items().front().toString(), message);
        QCOMPARE(parsed.diagnostics.items().front().file, m_folder.path("main.glsl"));
    }

    void headerAndPassAreRequired() {
        VERIFY_SAYS(parse(onePass).diagnostics, "main.glsl:1: error: an effect starts with");
        VERIFY_SAYS(parse(header + paint).diagnostics, "main.glsl:1: error: the effect has no");
    }

    void encodingAndLineEndingsChangeNothing() {
        const QByteArray text =
            header + "#define TWO \\\n 2.0\nuniform float a = 1.5; // @range(0, 2) 水面\n" + onePass;
        const auto plain = parse(text).effect;
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(text));
        for (const QByteArray& variant : QByteArrayList{"\xEF\xBB\xBF" + text, QByteArray(text).replace("\n", "\r\n"),
                                                        QByteArray(text).replace("\n", "\r"), text.chopped(1), utf16}) {
            const ParsedEffect parsed = parse(variant);
            VERIFY_SILENT(parsed.diagnostics);
            QCOMPARE(shader::glsl::print(*parsed.effect->code->fragment, {.marksLines = true}),
                     shader::glsl::print(*plain->code->fragment, {.marksLines = true}));
            QCOMPARE(parsed.effect->parameters[0].tooltip, "水面");
            QCOMPARE(parsed.effect->passes[0].line, 5);
        }
    }

    void includesAreRelativeAndReadOnce() {
        const QString first = m_folder.write("lib/first.glsl", "#include \"Second.GLSL\"\nuniform float one;\n");
        const QString second = m_folder.write("lib/second.glsl", "uniform float two;\n");
        const ParsedEffect parsed =
            parseWith("#include \"lib\\first.glsl\"\n#include \"lib/second.glsl\"\n#include \"limn/noise.glsl\"");
        VERIFY_SILENT(parsed.diagnostics);
        QCOMPARE(parsed.effect->parameterNames(), QStringList({"two", "one"}));
        QCOMPARE(parsed.files.mid(1), QStringList({first, second, ":/shaders/include/limn/noise.glsl"}));
    }

    void errorsInIncludesNameTheInclude() {
        m_folder.write("wrong.glsl", "\n\nuniform mat2 a;\n");
        VERIFY_SAYS(parseWith("#include \"wrong.glsl\"").diagnostics, "wrong.glsl:3: error:");
        m_folder.write("loop.glsl", "\n#include \"main.glsl\"\n");
        VERIFY_SAYS(parseWith("#include \"loop.glsl\"").diagnostics,
                    "loop.glsl:2: error: including \"main.glsl\" here closes");
        QVERIFY(parseWith("#include \"gone.glsl\"").files.contains(m_folder.path("gone.glsl")));
    }

    void needsFollowWhatEachPassReaches() {
        const ParsedEffect parsed = parseWith("#define DEPTH sceneDepth(vec2(0.0))\nfloat far() { return DEPTH; }\n"
                                              "#pragma pass deep\nvec4 deep(Fragment f) { return vec4(far()); }");
        VERIFY_SILENT(parsed.diagnostics);
        QCOMPARE(parsed.effect->passes[0].needs, Needs(Need::SceneDepth));
        QCOMPARE(parsed.effect->passes[1].needs, Needs());
    }

    void needsFollowMeaningAndNotSpelling_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<int>("needs");
        const auto row = [](const char* code, Needs needs) { QTest::newRow(code) << code << int(needs.toInt()); };
        row("struct P { vec3 normal; float depth; }; P p; p.normal *= p.depth;", {});
        row("\n#if 0\ndiscard; sceneDepth(f.pixel);\n#endif\n", {});
        row("float sceneColor = 1.0, isSky = sceneColor;", {});
        row("\n#define DEEP sceneDepth(f.pixel)\n", {});
        row("\n#define JOIN(a, b) a##b\nJOIN(scene, Depth)(f.pixel);", Need::SceneDepth);
        row("\n#define normal 1.0\nf.normal * normal;", Need::SceneNormals | Need::SceneDepth);
        row("if (f.pixel.x > 1.0) discard;", Need::Discard);
    }

    void needsFollowMeaningAndNotSpelling() {
        QFETCH(QString, code);
        const ParsedEffect parsed = parse(header + "#pragma pass paint draw(screen)\nvec4 paint(Fragment f) { " +
                                          code.toUtf8() + " return vec4(1.0); }");
        VERIFY_SILENT(parsed.diagnostics);
        QTEST(int(parsed.effect->passes[0].needs.toInt()), "needs");
    }

    void aFileThatIsLeftOutCountsOnlyForItsUniforms() {
        const QString values = m_folder.write("values.glsl", "uniform float late;\n");
        m_folder.write("diary.txt", "Dear diary, my uniform is in the wash.");
        const ParsedEffect parsed = parseWith("#if 0\n#include \"diary.txt\"\n#include \"gone.glsl\"\n"
                                              "#include \"values.glsl\"\n#endif\nuniform float later;");
        VERIFY_SILENT(parsed.diagnostics);
        QCOMPARE(parsed.effect->files.mid(1), QStringList(values));
        QCOMPARE(parsed.effect->parameterNames(), QStringList({"late", "later"}));
    }

    void eachStageReadsItsOwnCode() {
        const ParsedEffect parsed =
            parse(header + "#ifdef LIMN_VERTEX\nconst float lift = 1.0;\n#else\nconst float lift = 2.0, tint = 0.5;\n"
                           "#endif\n#pragma pass paint vertex(move)\nvoid move(inout Vertex v) { v.world.y += lift; }\n"
                           "vec4 paint(Fragment f) { return vec4(tint); }");
        VERIFY_SILENT(parsed.diagnostics);
        VERIFY_CONTAINS(shader::glsl::print(*parsed.effect->code->vertex), "lift = 1.0");
    }

    void limitsAreExact_data() {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<int>("most");
        QTest::newRow("parameters") << QByteArray("uniform float p%;\n") << limits::parameters;
        QTest::newRow("buffers") << QByteArray("#pragma buffer b%\n") << limits::buffers;
        QTest::newRow("passes") << QByteArray("#pragma pass paint\n") << limits::passes - 1;
        QTest::newRow("files") << QByteArray("#include \"empty%.glsl\"\n") << limits::shaderFiles - 1;
        QTest::newRow("lines") << QByteArray("\n") << limits::shaderLines - 4;
    }

    void limitsAreExact() {
        QFETCH(QByteArray, line);
        QFETCH(int, most);
        for (int number = 0; number < limits::shaderFiles; ++number)
            m_folder.write(QString("empty%1.glsl").arg(number), "");
        VERIFY_SILENT(parseWith(numbered(line, most)).diagnostics);
        VERIFY_SAYS(parseWith(numbered(line, most + 1)).diagnostics, "the limit of");
    }

    void deepAndLargeInputIsRefused() {
        for (int number = 0; number <= limits::includeDepth; ++number)
            m_folder.write(QString("deep%1.glsl").arg(number),
                           QString("#include \"deep%1.glsl\"").arg(number + 1).toUtf8());
        VERIFY_SAYS(parseWith("#include \"deep0.glsl\"").diagnostics, "includes nest deeper than the limit");
        VERIFY_SAYS(parseWith(QByteArray(limits::shaderBytes, ' ')).diagnostics, "larger than the limit");
        VERIFY_SAYS(parseWith("uniform float a = " + QByteArray(100'000, '-') + "1;").diagnostics,
                    "nests deeper than the limit");
    }

    void driverLogsPointIntoTheUsersFiles_data() {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("message");
        QTest::newRow("Mesa") << "0:4(9): error: `L0xtnt' undeclared\n0:4(2): error: type mismatch\n"
                              << "main.glsl:4: error: `tnt' undeclared";
        QTest::newRow("Mesa, in an include") << "0:100001(3): preprocessor error: syntax error"
                                             << "part.glsl:1: error: syntax error";
        QTest::newRow("NVIDIA") << "0(3) : warning C7011: cast\n0(100002) : error C1503: undefined variable \"tnt\"\n"
                                << "part.glsl:2: error: undefined variable \"tnt\"";
        QTest::newRow("AMD")
            << "Fragment shader failed to compile with the following errors:\r\n"
               "ERROR: 0:4: error(#143) Undeclared identifier: tnt\r\nERROR: error(#273) 1 compilation errors"
            << "main.glsl:4: error: Undeclared identifier: tnt";
        QTest::newRow("Apple") << "ERROR: 0:100001: Use of undeclared identifier 'tnt'\n"
                               << "part.glsl:1: error: Use of undeclared identifier 'tnt'";
        QTest::newRow("no line") << "error: linking\nfailed"
                                 << "main.glsl:3: error: error: linking failed";
        QTest::newRow("in the engine") << "0:9900007(1): error: clash"
                                       << "main.glsl:3: error: clash";
    }

    void driverLogsPointIntoTheUsersFiles() {
        QFETCH(QString, log);
        m_folder.write("part.glsl", "\n\n");
        const auto effect = parseWith("#include \"part.glsl\"").effect;
        QTEST(parseDriverLog(log, *effect, effect->passes[0]).toString().remove(m_folder.path() + '/'), "message");
    }

    void mutatedFilesParseOrNameALine() {
        QRandomGenerator random(1);
        constexpr int mutations = 900;
        const QStringList ids = builtInEffects() + builtInMaterials();
        int refused = 0;
        for (const QString& id : ids) {
            const QString path = effectPath(id);
            Diagnostics reading;
            const QByteArray original = readFile(path, limits::shaderBytes, reading).value();
            VERIFY_SILENT(parseEffect(path).diagnostics);
            for (int round = 0; round < mutations / ids.size(); ++round) {
                const QString text = test::mutatedText(original, random);
                const ParsedEffect parsed = parseEffect(path, [&](const QString& file, Diagnostics& diagnostics) {
                    return file == path ? text : readShaderText(file, diagnostics);
                });
                QCOMPARE(parsed.effect == nullptr, parsed.diagnostics.hasErrors());
                for (const Diagnostic& problem : parsed.diagnostics.items())
                    QVERIFY2(problem.line > 0 && parsed.files.contains(problem.file), qPrintable(problem.toString()));
                refused += int(!parsed.effect);
            }
        }
        QVERIFY(refused > mutations / 6);
    }
};

LIMN_TEST(EffectParserTest)
#include "EffectParserTest.moc"
