#include "core/scene/BuiltInPanoramas.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Suite.h"

#include <QTest>
#include <glm/gtc/constants.hpp>

using namespace limn;
using namespace limn::test;

/// The backdrop, ambient occlusion, tone curves, and fog on what is transparent.
class EnvironmentTest : public QObject {
    Q_OBJECT

    LitStudio studio;

    glm::vec3 toneOf(ToneCurve curve, const glm::vec3& light) {
        studio.project.light.toneMapping = true;
        studio.project.light.toneCurve = curve;
        studio.subject().material = {
            .effect = studio.writeEffect(
                QString("#pragma pass shade draw(surface)\nvec4 shade(Fragment f) { return vec4(vec3%1, 1.0); }")
                    .arg(describe(light))
                    .toUtf8())};
        return studio.render().at(middle);
    }

    /// Seen from above: green fog that ends at y = 0, and half hides a blue ground at y = -2.
    void addFogOverGround() {
        studio.project.objects.clear();
        studio.project.camera = Camera{.position = {0, 6, 0.001}, .orthographic = true, .height = 3};
        studio.add("Ground", "plane", "#0000ff", {0, -2, 0}, {9, 1, 9});
        studio.addEffect("height-fog", {{"color", "#00ff00"}, {"start", -4}, {"end", 0}, {"density", 1}});
    }

private slots:
    void init() { studio.start("sheet", "standard"); }

    void theBackdropIsWhatAMirrorShowsBehindIt() {
        studio.usePerspective();
        studio.project.light = {
            .sunIntensity = 0,
            .ambientIntensity = 0.5,
            .panorama = studio.imageOf({Qt::blue, Qt::blue, Qt::red, Qt::red, Qt::red, Qt::red, Qt::blue, Qt::blue}),
            .showPanorama = true};
        const QByteArray mirror = "'color': '#ffffff', 'metallic': 1, 'roughness': 0";
        const Picture picture = studio.with(mirror);
        COMPARE_COLOR(picture.at({2, 60}), red / 2.0F);
        COMPARE_COLOR(picture.at(middle), blue / 2.0F);
        studio.project.light.panoramaRotation = 180;
        COMPARE_COLOR(studio.render().at({2, 60}), blue / 2.0F);
        studio.project.light.showPanorama = false;
        COMPARE_COLOR(studio.render().at({2, 60}), black);
    }

    void fullBlurIsTheLightOnAMattSurface() {
        studio.project.objects.clear();
        QList<QColor> halves(64, Qt::black);
        std::fill_n(halves.begin(), 32, Qt::white);
        studio.project.light = {.ambientIntensity = 1, .panorama = studio.imageOf(halves), .showPanorama = true};
        COMPARE_COLOR(studio.render().at({20, 60}), white);
        studio.project.light.panoramaBlur = 1;
        // A surface that is turned by an angle toward a white half of the sky gets (1 + sine) / 2.
        const float sine = std::sin(std::atan(59.5F / 60 * std::tan(glm::radians(22.5F))));
        COMPARE_COLOR(studio.render().at({20, 60}), white * (1 + sine) / 2.0F);
    }

    void aSunFarBrighterThanAHalfFloatKeepsItsLight() {
        QByteArray texels(qsizetype(4) * 1024 * 512, 0);
        texels.replace(qsizetype(4) * 1024 * 256, 4, QByteArray::fromHex("80808092")); // 2^17 on the horizon, toward +z
        studio.project.light.panorama =
            studio.folder.write("sun.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 512 +X 1024\n" + texels);
        studio.project.light.ambientIntensity = 0.5;
        COMPARE_WITHIN(studio.with({}, matte).at(middle).g, 0.5 * 131072 * glm::pi<double>() / (512 * 512), 0.04);
    }

    /// The mirror faces a black band in a white sky, and takes in what GGX's slopes beyond 12.5° see.
    void anisotropyStretchesAReflection() {
        QImage sky(8, 180, QImage::Format_RGB32);
        for (int index = 0; index < 8 * 180; ++index)
            sky.setPixelColor(index % 8, index / 8, index / 8 >= 65 && index / 8 < 115 ? Qt::black : Qt::white);
        studio.project.light = {.sunIntensity = 0, .ambientIntensity = 1, .panorama = studio.writeImage(sky)};
        const QJsonObject brushed{{"color", "#ffffff"}, {"metallic", 1}, {"roughness", 0.1}, {"anisotropy", 0.7}};
        COMPARE_WITHIN(studio.with({}, brushed).at(middle).g, 0, 0.03);
        COMPARE_WITHIN(studio.with("'anisotropyRotation': 90", brushed).at(middle).g, 0.46, 0.07);
    }

    void builtInPanoramasLightFromAbove() {
        QCOMPARE(builtInPanoramaNames(), QStringList({"overcast", "showroom", "studio", "sunset"}));
        studio.start("sphere", "standard");
        for (const QString& name : builtInPanoramaNames()) {
            studio.project.light = {.sunIntensity = 0, .panorama = name};
            const Picture picture = studio.render();
            const glm::vec3 top = picture.at(pixelOf(0, 0.9F));
            QVERIFY2(top.g > 0.1F && top.g < 0.9F && top.g > 1.3F * picture.at(pixelOf(0, -0.9F)).g,
                     qPrintable(name + describe(top)));
        }
    }

    void aRightAngledCornerHidesHalfTheSky_data() { Studio::addViewRows(); }

    void aRightAngledCornerHidesHalfTheSky() {
        studio.useEvenSky(1);
        studio.project.objects.clear();
        for (const double side : {-1, 1}) {
            SceneObject& wall = studio.add("Wall", "sheet", {}, {}, {9, 9, 1});
            wall.rotation.y = 45 * side;
            wall.material = {.effect = "standard", .values = {{"color", "#ffffff"}, {"specular", 0}}};
        }
        COMPARE_COLOR(studio.render().at({82, 60}), white);
        studio.project.light.occlusion = 1;
        studio.project.light.occlusionRadius = 1;
        const Picture picture = studio.render();
        COMPARE_WITHIN(picture.at({80, 60}).g, 0.5, 0.12);
        QVERIFY(picture.at({88, 60}).g > picture.at({81, 60}).g + 0.1F);
        COMPARE_COLOR(picture.at(pixelOf(1.2F, 0)), white, 0.01F);
    }

    void aBallDoesNotOccludeItselfOrAFarWall() {
        studio.start("sphere", "standard");
        studio.useEvenSky(1);
        studio.add("Wall", "sheet", {}, {0, 0, -3}, {9, 9, 1}).material.reset();
        const Picture before = studio.render();
        studio.project.light.occlusion = 1;
        QCOMPARE(studio.render().differences(before, 4), 0);
    }

    void neutralFollowsKhronos() {
        COMPARE_COLOR(toneOf(ToneCurve::Neutral, {0.54, 0.24, 0.14}), {0.5, 0.2, 0.1}, 0.004F);
        const float peak = 1 - 0.24F * 0.24F / (4 + 0.24F - 0.76F);
        const float rest = peak * (1 - 1 / (0.15F * (4 - peak) + 1));
        COMPARE_COLOR(toneOf(ToneCurve::Neutral, {4, 0, 0}), {peak, rest, rest}, 0.006F);
    }

    void agxKeepsMiddleGrayAndTakesBrightColorsToWhite() {
        COMPARE_COLOR(toneOf(ToneCurve::Agx, white * 0.18F), white * std::pow(0.5F, 2.2F), 0.006F);
        COMPARE_COLOR(toneOf(ToneCurve::Agx, blue * 500.0F), white);
    }

    void fogTakesEachSurfaceAtItsOwnHeight_data() {
        QTest::addColumn<bool>("unused");
        QTest::newRow("four samples") << false;
        QTest::newRow("one sample") << false;
    }

    void fogTakesEachSurfaceAtItsOwnHeight() {
        addFogOverGround();
        studio.add("High", "plane", "#ff000080", {-1, 1, 0});
        studio.add("Low", "plane", "#ff000080", {1, -1, 0});
        const glm::vec3 ground = glm::mix(blue, green, 0.5F);
        COMPARE_PICTURE(studio.render(), [&](const glm::vec2& pixel) {
            if (distanceToBox(pixel, {-1, 0}, {1, 1}) < 0)
                return glm::mix(ground, red, 0.5F);
            return distanceToBox(pixel, {1, 0}, {1, 1}) < 0 ? glm::mix(ground, glm::mix(red, green, 0.25F), 0.5F)
                                                            : ground;
        });
    }

    void glassAboveFogShowsItOnce() {
        addFogOverGround();
        studio.add("Pane", "plane", {}, {0, 1, 0}).material = {
            .effect = "standard", .values = {{"color", "#ffffff"}, {"roughness", 0}, {"transmission", 1}}};
        COMPARE_COLOR(studio.render().at(middle), glm::mix(blue, green, 0.5F) * 0.96F);
    }

    void aUsersEffectTreatsGlassAtItsOwnDepth() {
        studio.project.objects.clear();
        studio.add("Wall", "sheet", "#000000", {0, 0, -2}, {9, 9, 1});
        studio.add("Pane", "sheet", "#00000080", {0, 0, 4});
        studio.addEffect(studio.writeEffect("#pragma pass haze draw(screen)\n#pragma pass haze draw(glass)\n"
                                            "vec4 haze(Fragment f) { return vec4(1.0, 1.0, 1.0, f.depth / 10.0); }"));
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at({10, 10}), white * 0.8F);
        COMPARE_COLOR(picture.at(middle), white * (0.8F + 0.2F) / 2.0F);
    }
};

LIMN_TEST(EnvironmentTest)
#include "EnvironmentTest.moc"
