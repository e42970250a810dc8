#include "core/editing/OpenShaders.h"
#include "core/editing/Workspace.h"
#include "core/editing/help/Completion.h"
#include "core/editing/help/Renaming.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

using namespace limn;

namespace {

const QString header = "#pragma effect 1\nuniform float gain = 1.0; // @range(0, 2) How bright\n";

/// A text in which `|` marks the cursor.
struct Marked {
    explicit Marked(QString text) : cursor(int(text.indexOf('|'))) {
        context = {.file = "/nowhere/main.glsl", .openTexts = {{"/nowhere/main.glsl", text.remove(cursor, 1)}}};
    }

    QString text() const { return context.openTexts[context.file]; }
    std::vector<Completion> completions() const { return completionsAt(context, startOfWord(text(), cursor)); }
    QStringList offered() const {
        QStringList words;
        for (const Completion& each : completions())
            words << each.text;
        return words;
    }
    /// The new text, or why not.
    QString renamed(const QString& name) const {
        const Renaming renaming = planRenaming(context, cursor, name);
        return renaming.refusal.isEmpty() ? withEdits(text(), renaming.edits[context.file]) : renaming.refusal;
    }

    int cursor;
    CodeContext context;
};

QString inPass(const QString& body) {
    return header + "#pragma pass paint\nvec4 paint(Fragment f) {\n" + body +
           "\n    return vec4(gain);\n}\nfloat later;\n";
}

} // namespace

class CodeHelpTest : public QObject {
    Q_OBJECT

private slots:
    void completionKnowsTheContext_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("present");
        QTest::addColumn<QString>("absent");
        QTest::newRow("a member") << inPass("f.|") << "normal uv"
                                  << "gain mix _limnMapped";
        QTest::newRow("in a call") << inPass("float a = dot(f.no|") << "normal"
                                   << "normalize";
        QTest::newRow("in a condition") << inPass("if (limn.|") << "time eye"
                                        << "uv";
        QTest::newRow("of a call") << inPass("lampAt(0, f).|") << "direction"
                                   << "uv";
        QTest::newRow("a swizzle") << inPass("f.uv.|") << "x y xy rg"
                                   << "z xyz";
        QTest::newRow("in an unclosed function") << header + "void up(inout Vertex v) {\n v.|"
                                                 << "shift"
                                                 << "pixel";
        QTest::newRow("names") << inPass("float first = 1.0;\n{ float inner; }\nfi|\nfloat second;")
                               << "first f gain mix sceneDepth limn Surface vec3 return"
                               << "inner second later limnMapped LimnValues LIMN_FRAGMENT normal";
        QTest::newRow("a macro") << "#define TURN 6.28\n" + inPass("T|") << "TURN"
                                 << "__VERSION__";
        QTest::newRow("a hint") << header + "uniform float a; // @|"
                                << "range color"
                                << "gain";
        QTest::newRow("a comment") << inPass("// the ga|") << ""
                                   << "gain";
        QTest::newRow("a number") << inPass("float a = 1.|") << ""
                                  << "gain x";
        QTest::newRow("a pragma") << header + "#pragma |"
                                  << "pass surface"
                                  << "gain";
        QTest::newRow("its function") << inPass("") + "#pragma pass |"
                                      << "paint"
                                      << "gain mix";
        QTest::newRow("its keys") << inPass("") + "#pragma surface paint |"
                                  << "light blend"
                                  << "into paint";
        QTest::newRow("their words") << inPass("") + "#pragma pass paint blend(|"
                                     << "alpha add gain"
                                     << "front";
        QTest::newRow("an include") << header + "#include \"limn/n|"
                                    << "limn/noise.glsl"
                                    << "gain";
    }

    void completionKnowsTheContext() {
        QFETCH(const QString, text);
        QFETCH(const QString, present);
        QFETCH(const QString, absent);
        const QStringList offered = Marked(text).offered();
        for (const QString& word : present.split(' ', Qt::SkipEmptyParts))
            QVERIFY2(offered.contains(word), qPrintable(word));
        for (const QString& word : absent.split(' '))
            QVERIFY2(!offered.contains(word), qPrintable(word));
    }

    void aLibraryFunctionBringsItsInclude() {
        const Marked marked("#pragma effect 1\n// Snow.\n\nvoid paint(Fragment f, inout Surface s) { s = mod| }\n");
        const std::vector<Completion> all = marked.completions();
        const auto found = std::ranges::find(all, "modelSurface", &Completion::text);
        QVERIFY(found != all.end());
        QVERIFY(withEdits(marked.text(), {found->include.value_or(TextEdit())})
                    .startsWith("#pragma effect 1\n// Snow.\n\n#include \"limn/model.glsl\"\n\nvoid"));
    }

    void aNameLeadsToItsDeclaration_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("signature");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("said");
        QTest::newRow("a parameter") << inPass("ga|in;") << "uniform float gain"
                                     << "main.glsl"
                                     << "How bright";
        QTest::newRow("a local that hides it") << inPass("int gain = 1; gain|++;") << "int gain"
                                               << "main.glsl"
                                               << "";
        QTest::newRow("an overload") << inPass("m|ix(f.uv, f.uv, 0.5);") << "vec2 mix("
                                     << "built-ins.glsl"
                                     << "";
        QTest::newRow("a member") << inPass("f.|uv2;") << "vec2 uv2"
                                  << "types.glsl"
                                  << "second UV set";
        QTest::newRow("the engine's") << inPass("isS|ky(f.pixel);") << "bool isSky(vec2 pixel)"
                                      << "interface.glsl"
                                      << "opaque";
        QTest::newRow("an include's") << "#include \"limn/noise.glsl\"\n" + inPass("no|ise(f.world);")
                                      << "float noise(vec3"
                                      << "noise.glsl"
                                      << "noise";
        QTest::newRow("in a pragma") << inPass("") + "#pragma pass pa|int"
                                     << "vec4 paint("
                                     << "main.glsl"
                                     << "";
        QTest::newRow("a macro") << "#define HALF(x) x / 2\n" + inPass("HA|LF(1);") << "#define HALF(x)"
                                 << "main.glsl"
                                 << "";
    }

    void aNameLeadsToItsDeclaration() {
        QFETCH(const QString, text);
        QFETCH(const QString, signature);
        QFETCH(const QString, file);
        QFETCH(const QString, said);
        const Marked marked(text);
        const Declaration named = declarationAt(marked.context, marked.cursor).value_or(Declaration());
        VERIFY_CONTAINS(named.signature, signature);
        QVERIFY(named.documentation.contains(said) && named.file.endsWith('/' + file));
        Diagnostics problems;
        QCOMPARE(marked.context.textOf(named.file, problems).value_or(QString()).mid(named.offset, named.name.size()),
                 named.name);
    }

    void renamingFollowsMeaning() {
        // `$` stands for the name that is renamed, and `color` for those that are only spelled the same.
        const QString text =
            "#pragma effect 1\nuniform vec4 $|; // the color\nuniform sampler2D map; // @multiplies($)\n"
            "uniform int mode; // @choice(color, none)\n#define TWICE(color) (color + color)\n#define UNUSED $\n"
            "#pragma pass paint when($) when(mode, color) write(color) opacity($)\n"
            "float other(vec4 color) { return color.r; }\n"
            "vec4 paint(Fragment f) {\n#if 0\n    return $;\n#endif\n    return TWICE(f.color) * $;\n}\n";
        QCOMPARE(Marked(QString(text).replace('$', "color")).renamed("ink"),
                 QString(text).remove('|').replace('$', "ink"));
    }

    void renamingIsRefusedWhereItWouldChangeMeaning() {
        const Marked local(inPass("float le|vel = 2.0; level *= gain * sin(f.uv.x);"));
        for (const char* name : {"gain", "f", "sin"})
            VERIFY_CONTAINS(local.renamed(name), "would clash");
        for (const char* name : {"vec3", "limnLevel", "gl_Level"})
            VERIFY_CONTAINS(local.renamed(name), "is reserved");
        VERIFY_CONTAINS(local.renamed("a b"), "A name has letters");
        VERIFY_CONTAINS(local.renamed("later"), "float later = 2.0; later *=");
        VERIFY_CONTAINS(Marked(inPass("f.u|v;")).renamed("st"), "is built in");
    }

    void aParameterTakesItsValuesAndKeysAlong() {
        const test::Folder folder;
        const QString shared = folder.write("shared.glsl", "// Shared\r\nuniform float gain = 1.0;\r\n");
        const QByteArray user = "#pragma effect 1\n#include \"shared.glsl\"\n#pragma pass paint\n"
                                "vec4 paint(Fragment f) { return vec4(gain); }\n";
        const QString first = folder.write("first.glsl", user);
        const QString second = folder.write("second.glsl", user);
        const QJsonValue keys = test::json("{'keys': [{'time': 0, 'value': 2}, {'time': 1, 'value': 3}]}");
        const Project before{.effects = {{.effect = first, .values = {{"gain", keys}}},
                                         {.effect = second, .values = {{"gain", 5}}},
                                         {.effect = "bloom", .values = {{"gain", 7}}}}};
        Workspace workspace;
        workspace.open(before, {});
        Diagnostics problems;
        QVERIFY(applyRenaming(planRenaming(CodeContext::of(workspace, first), int(user.indexOf("gain")), "power"),
                              workspace, problems));
        workspace.finishReloading();
        QCOMPARE(workspace.shaders().unsaved().keys(), QStringList({first, second, shared}));
        QCOMPARE(workspace.project().effects[0].values, QJsonObject({{"power", keys}}));
        QCOMPARE(workspace.project().effects[1].values, QJsonObject({{"power", 5}}));
        QCOMPARE(workspace.project().effects[2].values, QJsonObject({{"gain", 7}}));

        workspace.shaders().closeAll();
        workspace.finishReloading();
        QVERIFY(workspace.project().effects == before.effects);
    }
};

LIMN_TEST(CodeHelpTest)
#include "CodeHelpTest.moc"
