#include "core/project/ProjectFile.h"
#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QTest>

#include <random>

using namespace limn;
using namespace limn::test;

/// The short cuts of the renderer leave the picture as it is.
class FastPathTest : public QObject {
    Q_OBJECT

    Studio studio;

    /// In a picture of the project with only these improvements.
    int pixelsChangedBy(Improvements improvements) {
        const Picture plain = studio.draw({.improvements = {}});
        return studio.draw({.improvements = improvements}).differences(plain, 8);
    }

private slots:
    void init() { studio.reset(); }

    void noImprovementChangesAnExample_data() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(":/resources/examples").entryInfoList({"*.limn"}))
            QTest::newRow(qPrintable(file.completeBaseName())) << file.filePath();
    }

    void noImprovementChangesAnExample() {
        QFETCH(const QString, path);
        Diagnostics problems;
        studio.project = loadProject(path, problems).value_or(Project());
        QVERIFY(!studio.project.effects.empty());
        studio.still.size = {240, 136};
        studio.restage();
        for (const Improvement exact :
             {Improvement::FuseOverlays, Improvement::SceneForTargets, Improvement::SpareClears,
              Improvement::ShareBuffers, Improvement::BackgroundLast})
            QCOMPARE(pixelsChangedBy(exact), 0);
        // Away from the scene's edges, a step that an effect makes by itself is no longer smoothed.
        QVERIFY2(pixelsChangedBy(allImprovements) < 240 * 136 / 200, "more than half a percent of the pixels differ");
    }

    void shadingOnceAPixelKeepsEveryEdgeSmooth_data() {
        QTest::addColumn<QString>("effect");
        for (const char* effect : {"height-fog", "ink", "outline"})
            for (const char* view : {"orthographic", "perspective"})
                QTest::addRow("%s, %s", effect, view) << effect;
    }

    void shadingOnceAPixelKeepsEveryEdgeSmooth() {
        QFETCH(const QString, effect);
        studio.add("Wall", "sheet", "#0000ff", {0.7, 0, 0}, glm::dvec3(2.2));
        studio.add("Flush", "sheet", "#00ff00", {0.7, 0, 0.001}, glm::dvec3(0.81));
        studio.add("Cube", "cube", "#ff0000", {-0.8, 0.2, 1}).rotation = {20, 35, 10};
        studio.add("Wire", "cube", "#ff0000", {-1.703, 0, 0}, {0.008, 2, 0.008});
        EffectEntry& entry = studio.addEffect(effect, {}, {"Flush", "Cube", "Wire"});
        entry.values =
            effect == "height-fog" ? QJsonObject{{"start", 5}, {"end", 9}} : QJsonObject{{"color", "#ffffff"}};
        studio.restage();
        QCOMPARE(pixelsChangedBy(Improvement::OnceAPixel), 0);
    }

    void aGpusShortCutsChangeNoExample_data() { noImprovementChangesAnExample_data(); }

    /// The background is filled last, and depth is cleared only where the last frame drew.
    void aGpusShortCutsChangeNoExample() {
        QFETCH(const QString, path);
        Diagnostics problems;
        studio.project = loadProject(path, problems).value_or(Project());
        studio.still.profile = SampleProfile();
        const Picture plain = studio.render();
        studio.still.profile = SampleProfile{.clearsQuickly = false};
        studio.still.turn = 70;
        QVERIFY(studio.render().differences(plain) > 1000);
        studio.still.turn = 0;
        QCOMPARE(studio.render().differences(plain, 0), 0);
    }

    void noEffectSeesTheGrid_data() {
        QTest::addColumn<QByteArray>("keys");
        for (const char* keys :
             {"draw(targets)", "draw(screen)", "draw(screen) samples(one)", "draw(screen) samples(edges)"})
            QTest::newRow(keys) << QByteArray(keys);
    }

    void noEffectSeesTheGrid() {
        QFETCH(const QByteArray, keys);
        studio.add("Sheet", "sheet", "#0000ff", {}, {2, 2, 1});
        studio.addEffect(studio.writeEffect(
            "#pragma pass show " + keys +
            "\nvec4 show(Fragment f) {\n"
            "    vec3 slopes = vec3(10.0 * fwidth(f.world.x), 0.5 * dFdy(f.pixel.y), gl_FragCoord.x / 160.0);\n"
            "    if (f.pixel.y > 80.0 || isSky(f.pixel)) discard;\n"
            "    return vec4(slopes, 1.0);\n}"));
        studio.still.profile = SampleProfile{.multisamples = false};
        COMPARE_PICTURE(studio.render(), [](const glm::vec2& pixel) {
            const bool onSheet = distanceToBox(pixel, {0, 0}, {2, 2}) < 0;
            return !onSheet ? black : pixel.y > 80 ? blue : glm::vec3(0.25, 0.5, pixel.x / 160);
        });
    }

    void idsOfAnEarlierFrameNeverShow() {
        studio.add("Cube", "cube", "#ff0000", {-1, 0, 0});
        studio.addEffect(studio.writeEffect("#pragma pass show draw(screen) blend(replace)\n"
                                            "vec4 show(Fragment f) { return vec4(f.id, abs(f.normal.yz), 1.0); }"));
        COMPARE_COLOR(studio.render().at(pixelOf(-1, 0)), {1, 0, 1});
        studio.project.objects[0].position.x = 1;
        COMPARE_COLOR(studio.render().at(pixelOf(-1, 0)), black);
    }

    /// Most textures of the distance field are never cleared, and one may be larger than the frame needs.
    void aLineOwesNothingToTheFrameBefore() {
        std::mt19937 random(3);
        const auto within = [&](double most) { return std::uniform_real_distribution(-most, most)(random); };
        const auto scatter = [&](int count, double width) {
            studio.reset();
            for (int index = 0; index < count; ++index)
                studio.add(QString::number(index), "sphere", "#ff0000", {within(2.4), within(1.9), 0}, glm::dvec3(0.3));
            studio.addEffect("outline", {{"width", width}});
            return studio.project;
        };
        for (const double width : {1.0, 5.0, 12.0, 13.0, 30.0, 70.0}) {
            const Project subject = scatter(3, width);
            std::vector<Picture> pictures;
            for (const double before : {11.0, 100.0}) {
                scatter(40, before);
                studio.render();
                studio.project = subject;
                pictures.push_back(studio.render());
            }
            QVERIFY(pictures[0].sum().g > 1);
            QCOMPARE(pictures[0].differences(pictures[1], 0), 0);
        }
    }

    /// A software driver gets parameters as inputs of the fragments, up to a limit.
    void parametersOfEveryFormArrive() {
        for (const int spare : {0, 20}) {
            studio.reset();
            QByteArray text =
                "uniform highp float a = 0.25, b =\n 0.5;\nuniform bool on = true;\nuniform int count = 3;\n"
                "uniform sampler2D map;\nfloat sum = a + b;\n";
            for (int index = 0; index < spare; ++index)
                text += "uniform vec4 spare" + QByteArray::number(index) + ";\n";
            studio.add("Sheet", "sheet");
            studio.addEffect(studio.writeEffect(text +
                                                "void shift(inout Vertex v) { v.custom.x = b; }\n"
                                                "#pragma pass paint vertex(shift)\n"
                                                "vec4 paint(Fragment f) { return vec4(sum, on ? f.custom.x : 0.0, "
                                                "texture(map, f.uv).r * float(count) / 10.0, 1.0); }"),
                             {{"a", 0.125}});
            COMPARE_COLOR(studio.render().at({80, 60}), glm::vec3(0.625F, 0.5F, 0.3F));
        }
    }
};

LIMN_TEST(FastPathTest)
#include "FastPathTest.moc"
