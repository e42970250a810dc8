#include "core/probe/Probe.h"
#include "core/base/EnumName.h"
#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/probe/Listing.h"
#include "core/probe/Marks.h"
#include "tests/render/Studio.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

namespace {

const glm::ivec2 middle(84, 55); // on the diagonal of a sheet, where two triangles share the samples
const glm::vec3 magenta(1, 0, 1), cyan(0, 1, 1);

/// The body starts on line 4.
QByteArray painter(const QByteArray& body, const QByteArray& keys = {}) {
    return "#pragma pass paint " + keys + "\nvec4 paint(Fragment f) {\n" + body + "\n}\n";
}

QString resultsOf(const PixelStory& story) {
    QStringList results;
    for (const Visit& visit : story.visits)
        results << visit.pass + ' ' + visit.node + ' ' + nameOf(visit.result);
    return results.join(", ");
}

QString watched(const PixelStory& story, int watch = 0) {
    QStringList texts;
    for (const WatchValue& value : valuesOfWatch(story.visits, watch))
        texts << describeValue(*value.type, value.numbers);
    return texts.join(' ');
}

QString textOf(const LineValues& line) {
    QStringList texts;
    for (const LineValues::Entry& entry : line.entries)
        texts << entry.text;
    return line.runs == 0 ? "not run" : texts.join("; ");
}

} // namespace

class ProbeTest : public QObject {
    Q_OBJECT

    Studio m_studio;
    Instruments m_instruments;

    PixelStory probe(const glm::ivec2& pixel, const Questions& questions = {}) {
        PixelStory story = probePixel(m_studio.stage, m_studio.still.seconds, m_studio.view(), pixel, questions,
                                      m_instruments, m_studio.assets.meshVariants(), m_studio.renderer().replays());
        story.problems.add(m_studio.renderer().takeDriverErrors());
        [&] { QVERIFY2(!story.problems.hasErrors(), qPrintable(story.problems.toString())); }();
        return story;
    }

    QString use(const QByteArray& effect) {
        QString path = m_studio.writeEffect(effect);
        m_studio.addEffect(path);
        m_studio.restage();
        return path;
    }

    Picture marked(const Marks& marks) {
        MarkPlanner planner;
        const FramePlan plan =
            planner.plan(m_studio.stage, 0, m_studio.view(), m_studio.assets.meshVariants(), {}, marks);
        Diagnostics problems = m_studio.renderer().render(plan).problems;
        problems.add(planner.problems());
        [&] { VERIFY_SILENT(problems); }();
        return {m_studio.renderer().readImage()};
    }

private slots:
    void init() {
        m_studio.reset();
        m_studio.add("Wall", "sheet", "#ff0000", {}, glm::dvec3(2));
    }

    void historyGivesEachPassAndTheSurface_data() { Studio::addViewRows(); }
    void historyGivesEachPassAndTheSurface() {
        use(painter("if (f.world.y > 0.0) discard;\nreturn vec4(0.0, 0.0, 1.0, 0.25);"));
        const PixelStory below = probe(middle);
        QCOMPARE(resultsOf(below), "plain Wall drawn, paint Wall drawn");
        COMPARE_NEAR(below.visits[0].after, glm::vec4(1, 0, 0, 1));
        COMPARE_NEAR(below.visits[1].color.value_or(glm::vec4()), glm::vec4(0, 0, 1, 0.25));
        COMPARE_NEAR(below.color, glm::vec4(0.75, 0, 0.25, 1));
        const SurfacePoint surface = below.surface().value_or(SurfacePoint());
        COMPARE_COLOR(surface.position, {4.5 / 40, -4.5 / 40, 0}, 0.001F);
        COMPARE_NEAR(surface.normal, glm::vec3(0, 0, 1));
        COMPARE_WITHIN(surface.uv.x, 0.5 + 4.5 / 80, 0.001);
        COMPARE_WITHIN(surface.depth, 6, 0.001);
        QCOMPARE(resultsOf(probe({84, 70})), "plain Wall drawn, paint Wall discarded");
        QCOMPARE(resultsOf(probe({2, 2})), "");
    }

    void historyNamesTheTestThatFailed() {
        m_studio.add("Behind", "sheet", "#00ff00", {0, 0, -1});
        use("#pragma pass paint stencil(inside)\n" + painter("return vec4(1.0);", "stencil(mark) write(none)"));
        const QString results = resultsOf(probe(middle));
        VERIFY_CONTAINS(results, "plain Wall drawn, plain Behind depth, paint Wall stencil");
        VERIFY_CONTAINS(results, "paint Wall drawn, paint Behind depth");
    }

    void aCoatHasItsOwnVisit() {
        use(painter("if (f.world.y > 0.0) discard;\nreturn vec4(0.0, 1.0, 0.0, 0.5);", "draw(coat)"));
        const PixelStory story = probe(middle);
        QCOMPARE(resultsOf(story), "plain Wall drawn, paint Wall drawn");
        COMPARE_NEAR(story.visits[0].color.value_or(glm::vec4()), glm::vec4(1, 0, 0, 1));
        COMPARE_NEAR(story.visits[1].color.value_or(glm::vec4()), glm::vec4(0, 1, 0, 0.5));
        QCOMPARE(resultsOf(probe({84, 70})), "plain Wall discarded, paint Wall discarded");
    }

    void colorIsThePicturesUnderEveryEffect_data() {
        QTest::addColumn<QString>("effect");
        for (const QString& id : builtInEffects())
            QTest::newRow(qPrintable(id)) << id;
    }

    void colorIsThePicturesUnderEveryEffect() {
        QFETCH(const QString, effect);
        m_studio.still.size = {400, 300};
        m_studio.add("Ball", "sphere", "#4080c0", {0.6, 0.2, 0.5});
        m_studio.addEffect(effect, {}, {"Ball"});
        const Picture before = m_studio.render();
        const Questions listing{m_studio.stage.effects[0].look.effect->files[0]};
        for (const glm::ivec2 pixel : {glm::ivec2(260, 170), {309, 170}, {311, 170}, {10, 290}}) {
            const PixelStory story = probe(pixel, listing);
            if (glm::all(glm::lessThanEqual(story.color, glm::vec4(1)))) // an image clips each sample
                COMPARE_COLOR(story.color, before.at(glm::vec2(pixel) + 0.5F));
            for (const Visit& visit : story.visits)
                VERIFY_SILENT(visit.code ? visit.code->problems : Diagnostics());
        }
        QCOMPARE(m_studio.render().differences(before, 0), 0);
    }

    void everyMaterialCanBeListed_data() {
        QTest::addColumn<QString>("material");
        for (const QString& id : builtInMaterials())
            QTest::newRow(qPrintable(id)) << id;
    }

    void everyMaterialCanBeListed() {
        QFETCH(const QString, material);
        m_studio.project.objects[0].material = MaterialEntry{.effect = material};
        const QString file = m_studio.restage().materials.at(m_studio.stage.partMaterials[0]).look.effect->files[0];
        const PixelStory plain = probe(middle);
        const PixelStory listed = probe(middle, {file});
        QCOMPARE(resultsOf(listed), resultsOf(plain));
        QVERIFY(!listed.visits.at(0).readings.empty());
        COMPARE_NEAR(listed.visits[0].color.value_or(glm::vec4(-1)), plain.visits[0].color.value_or(glm::vec4(-1)));
    }

    void listingFollowsTheCode() {
        const QString file = use(painter("float a = 1.0, b = a + 1.0;\n"
                                         "vec3 c = vec3(0.0); c.g += b;\n"
                                         "for (int i = 0; i < 3; ++i)\n"
                                         "    a *= 2.0;\n"
                                         "if (a < 0.0)\n"
                                         "    b = 7.0;\n"
                                         "else switch (int(a)) { case 8: b++; break; default: b--; }\n"
                                         "do b -= 1.0;\n"
                                         "while (b > 1.5);\n"
                                         "return vec4(c, b);"));
        const PixelStory story = probe(middle, {file});
        std::map<int, LineValues> lines = listingOf(story.visits.at(1), file, {6, 1});
        QCOMPARE(textOf(lines[4]), "a = 1; b = 2");
        QCOMPARE(textOf(lines[5]), "c = (0, 0, 0); c.g = 2");
        QCOMPARE(textOf(lines[6]), "i = 1");
        QCOMPARE(textOf(lines[7]), "a = 4");
        QCOMPARE(lines[7].runs, 3);
        QCOMPARE(textOf(lines[8]), "false");
        QCOMPARE(textOf(lines[9]), "not run");
        QCOMPARE(textOf(lines[10]), "b = 3");
        QCOMPARE(lines[11].runs, 2);
        QCOMPARE(textOf(lines[13]), "return (0, 2, 0, 1)");
        QVERIFY(lines[13].entries[0].color.has_value());
    }

    void watchesGiveValues_data() {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("value");
        for (const auto& [expression, value] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"40.0 * vec2(dFdx(f.world.x), dFdy(f.world.y))", "(1, 1)"},
                 {"vec4(f.pixel, floor(gl_FragCoord.xy))", "(84.5, 55.5, 84, 55)"},
                 {"ivec2(-2147483647, 16777217)", "(-2147483647, 16777217)"},
                 {"4294967295u", "4294967295"},
                 {"pair", "{low 1, on true}"},
                 {"mat2(1.0, 2.0, 3.0, 4.0)", "{(1, 2), (3, 4)}"},
                 {"sqrt(-f.depth)", "NaN"},
                 {"twice(3.0)", "6"},
                 {"sceneDepth(f.pixel)", "6"},
                 {"sceneColor(f.pixel + vec2(70.0, 0.0)).r", "0"}})
            QTest::newRow(expression) << expression << value;
    }

    void watchesGiveValues() {
        QFETCH(const QString, expression);
        QFETCH(const QString, value);
        const QString library = m_studio.folder.write(
            "library.glsl", "struct Pair { float low; bool on; };\nfloat twice(float x) {\n    return 2.0 * x;\n}\n");
        const QString file =
            use("#include \"library.glsl\"\n" + painter("Pair pair = Pair(twice(0.5), true);\nreturn vec4(pair.low);"));
        const PixelStory story = probe(middle, {.watches = {{file, 6, expression}, {library, 3, "x"}}});
        VERIFY_SILENT(story.ofWatches[0]);
        QCOMPARE(watched(story), value);
        QCOMPARE(watched(story, 1), "0.5");
    }

    void wrongWatchesAreNamed_data() {
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("message");
        QTest::newRow("unknown") << 5 << "nothing"
                                 << ":5: error: there is no variable 'nothing'";
        QTest::newRow("not yet declared") << 4 << "a"
                                          << "there is no variable 'a'";
        QTest::newRow("two statements") << 5 << "a); discard; (a"
                                        << "one expression";
        QTest::newRow("directive") << 5 << "a\n#define a 2"
                                   << "one expression";
        QTest::newRow("comment") << 5 << "a //"
                                 << "one expression";
        QTest::newRow("assignment") << 5 << "a += 1.0"
                                    << "may not assign";
        QTest::newRow("argument") << 5 << "modf(2.5, a)"
                                  << "may not assign";
        QTest::newRow("recursion") << 5 << "paint(f)"
                                   << "cannot call";
        QTest::newRow("not given") << 5 << "silhouette(f.pixel)"
                                   << "is not given";
        QTest::newRow("outside") << 1 << "1"
                                 << "no fragment function";
        QTest::newRow("far outside") << 999'999'999 << "1"
                                     << "no fragment function";
    }

    void wrongWatchesAreNamed() {
        QFETCH(const int, line);
        QFETCH(const QString, expression);
        QFETCH(const QString, message);
        const QString file = use(painter("float a = 1.0;\nreturn vec4(a);"));
        const PixelStory story = probe(middle, {.watches = {{file, line, expression}, {file, 5, "a"}}});
        VERIFY_SAYS(story.ofWatches[0], message);
        QCOMPARE(watched(story, 1), "1");
    }

    void aLoopThatOnlyDiscardEndsStillEnds() {
        const QString file = use(painter("for (int i = 0;; ++i) {\nif (i == 2) discard;\n}\nreturn vec4(1.0);"));
        const PixelStory story = probe(middle, {.watches = {{file, 5, "i"}, {file, 7, "1"}}});
        QCOMPARE(watched(story), "0 1 2");
        QCOMPARE(watched(story, 1), "");
    }

    void aLongLoopKeepsItsEnds() {
        const QString file = use(painter("int sum = 0;\nfor (int i = 0; i < 5000; ++i)\nsum += 1;\nreturn vec4(sum);"));
        const PixelStory story = probe(middle, {.watches = {{file, 6, "i"}, {file, 7, "sum"}}});
        const std::vector<WatchValue> values = valuesOfWatch(story.visits, 0);
        QVERIFY(story.visits.at(1).isCut && values.size() <= limits::probeNotes);
        QCOMPARE(values.at(2000).numbers[0], 2000);
        QCOMPARE(values.back().numbers[0], 4999);
        QCOMPARE(watched(story, 1), "5000");
    }

    void anotherPixelCompilesNothing() {
        const Questions questions{use(painter("float a = f.world.x;\nreturn vec4(a);"))};
        probe(middle, questions);
        const int compiles = glCounters.compiles;
        QCOMPARE(textOf(listingOf(probe({99, 40}, questions).visits.at(1), questions.listedFile)[4]), "a = 0.4875");
        QCOMPARE(glCounters.compiles, compiles);
    }

    void anExpressionShowsOverItsPass() {
        const QString file = use(painter("float x = f.world.x;\nif (f.world.y > 0.5) discard;\nreturn vec4(0.0);"));
        const Picture picture = marked({Watch{file, 6, "x"}, 0, {-1, 1}});
        for (const float x : {-0.8F, 0.0F, 0.6F})
            COMPARE_COLOR(picture.at(pixelOf(x, 0)), glm::vec3(srgbToLinear((x + 1) / 2)));
        COMPARE_COLOR(picture.at(pixelOf(0, 0.8F)), {srgbToLinear(0.3), 0, 0});
    }

    void whatIsNotFiniteIsMarked() {
        use(painter("return vec4(sqrt(f.world.x), 1.0 / max(f.world.y, 0.0), 0.0, 0.0);"));
        const Picture picture = marked({});
        COMPARE_COLOR(picture.at(pixelOf(-0.5F, 0.5F)), magenta);
        COMPARE_COLOR(picture.at(pixelOf(0.5F, -0.5F)), cyan);
        COMPARE_COLOR(picture.at(pixelOf(0.5F, 0.5F)), red);
        COMPARE_COLOR(picture.at(pixelOf(1.5F, 0)), black);
    }

    void aUnityShaderHasAHistory() {
        m_studio.addEffect(m_studio.folder.write(
            "half.shader", "Shader \"Half\" { SubShader { Pass { Blend SrcAlpha OneMinusSrcAlpha\nCGPROGRAM\n"
                           "#pragma vertex vert\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n"
                           "float4 vert(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v); }\n"
                           "float4 frag(float4 p : SV_POSITION) : SV_Target { clip(60 - p.y); "
                           "return float4(0, 1, 0, 0.5); }\nENDCG\n} } }"));
        m_studio.restage();
        const PixelStory story = probe(middle);
        QCOMPARE(story.visits.size(), 2);
        COMPARE_NEAR(story.visits[1].color.value_or(glm::vec4()), glm::vec4(0, 1, 0, 0.5));
        COMPARE_COLOR(story.visits[1].after, {0.5, 0.5, 0});
        QCOMPARE(probe({84, 70}).visits.at(1).result, Visit::Result::Discarded);
    }
};

LIMN_TEST(ProbeTest)
#include "ProbeTest.moc"
