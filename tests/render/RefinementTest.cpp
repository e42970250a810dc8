#include "core/frame/Refinement.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Suite.h"

#include <QTest>

#include <set>

using namespace limn;
using namespace limn::test;

namespace {

/// How many pixels of the middle row lie between 10% and 90% of its brightest.
int blurredWidth(const Picture& picture) {
    float brightest = 0;
    for (int x = 0; x < picture.size().x; ++x)
        brightest = std::max(brightest, picture.at({x, 60}).g);
    int count = 0;
    for (int x = 0; x < picture.size().x; ++x)
        count += int(std::abs(picture.at({x, 60}).g / brightest - 0.5F) < 0.4F);
    return count;
}

constexpr double innerShareOfADisc = 0.687; ///< Of its width, between 10% and 90% of its area.

} // namespace

/// Images of more than four samples, against closed forms.
class RefinementTest : public QObject {
    Q_OBJECT

    LitStudio studio;

    /// A matte wall, and a roof over its left half. The camera stands under the roof.
    void addRoof(double height) {
        studio.project.objects.clear();
        studio.project.camera->position.z = 0.5;
        studio.project.camera->orthographic = false;
        studio.project.camera->fov = glm::degrees(2 * std::atan(1.5 / 0.5));
        studio.add("Wall", "sheet", {}, {}, {9, 9, 1}).material = {.effect = "standard", .values = matte};
        studio.add("Roof", "cube", "#000000", {-3, 0, height}, {6, 8, 0.01});
    }

private slots:
    void init() {
        studio.reset();
        studio.project.light = {.sunIntensity = 0, .ambientIntensity = 0};
        studio.still.samples = 64;
    }

    void everyPowerOfTwoOfPointsIsStratified() {
        for (const Spread spread : {Spread::Pixel, Spread::Lens, Spread::Ambient}) {
            for (const int count : {4, 16, 256}) {
                std::set<int> columns;
                std::set<int> squares;
                const int side = int(std::sqrt(count));
                for (int index = 0; index < count; ++index) {
                    const glm::dvec2 point = spreadPoint(index, spread);
                    columns.insert(int(point.x * count));
                    squares.insert(int(point.x * side) + side * int(point.y * side));
                }
                QCOMPARE(int(columns.size()), count);
                QCOMPARE(int(squares.size()), count);
            }
        }
    }

    void anEdgeHasItsExactCover() {
        studio.add("Sheet", "sheet", "#ffffff", {0.3 / 40, 0, 0}, {2, 2, 1});
        const Picture picture = studio.render();
        COMPARE_WITHIN(picture.at({40, 60}).g, 0.7, 0.02);
        COMPARE_WITHIN(picture.at({120, 60}).g, 0.3, 0.02);
        QCOMPARE(picture.at({39, 60}) + picture.at({121, 60}) + picture.at({80, 100}), black);
        QCOMPARE(picture.at({80, 99}), white);
    }

    void anOutlineKeepsItsWidthAndColor() {
        studio.add("Sheet", "sheet", "#ff0000", {0.37 / 40, 0, 0});
        studio.addEffect("outline", {{"width", 8}, {"color", "#00ff00"}});
        const Picture picture = studio.render();
        float width = 0;
        for (int x = 0; x < 80; ++x)
            width += picture.at({x, 60}).g;
        COMPARE_WITHIN(width, 8, 0.1);
        QCOMPARE(picture.at({56, 60}), green);
    }

    void anImageOwesNothingToTheOneBefore() {
        studio.usePerspective();
        studio.project.camera->aperture = 0.5;
        studio.add("Ball", "sphere", "#ffffff", {0, 0, -3});
        const Picture first = studio.render();
        studio.project.objects[0].position.x = 1;
        QVERIFY(studio.render().differences(first) > 100);
        studio.project.objects[0].position.x = 0;
        QCOMPARE(studio.render().differences(first, 0), 0);
    }

    void aLensBlursWhatIsOutOfFocus() {
        studio.usePerspective();
        studio.project.camera->aperture = 1;
        studio.add("Sheet", "sheet", "#ffffff", {10, 0, -6}, {20, 20, 1});
        COMPARE_WITHIN(blurredWidth(studio.render()), innerShareOfADisc * 0.5 * Studio::pixelsPerUnit, 2);
        studio.project.camera->focus = 12;
        QVERIFY(blurredWidth(studio.render()) <= 1);
    }

    void effectsSeeTheWorldThroughTheSameLens() {
        studio.usePerspective();
        studio.project.camera->aperture = 1;
        studio.add("Sheet", "sheet", "#000000", {}, {9, 9, 1});
        studio.addEffect(studio.writeEffect("#pragma pass right draw(screen)\n"
                                            "vec4 right(Fragment f) { return vec4(vec3(f.world.x > 0.0), 1.0); }"));
        QVERIFY(blurredWidth(studio.render()) <= 1);
    }

    void aShutterSmearsWhatMoves() {
        studio.project.camera->shutter = 0.25;
        studio.still.seconds = 1;
        studio.add("Sheet", "sheet", "#ffffff", {}, {20, 20, 1}).keys["position"] =
            json("{'keys': [{'time': 0, 'value': [6, 0, 0]}, {'time': 2, 'value': [14, 0, 0]}]}");
        const Picture picture = studio.render();
        COMPARE_WITHIN(blurredWidth(picture), 0.8 * Studio::pixelsPerUnit, 3);
        COMPARE_WITHIN(picture.at(middle).g, 0.5, 0.07);
    }

    void aShadowHardensTowardContact() {
        for (const double height : {0.7, 2.0}) {
            addRoof(height);
            studio.shineFrom(0);
            studio.project.light.shadows = true;
            studio.project.light.sunSize = 30;
            const double ofSun = 2 * std::tan(glm::radians(15.0)) * height * innerShareOfADisc * Studio::pixelsPerUnit;
            COMPARE_WITHIN(blurredWidth(studio.render()), ofSun, 0.15 * ofSun + 1);

            studio.project.light.sunIntensity = 0;
            studio.project.objects.push_back({.position = {0, 0, 20}, .light = Lamp{.intensity = 300, .size = 8}});
            const double ofLamp = 8 * height / (20 - height) * innerShareOfADisc * Studio::pixelsPerUnit;
            COMPARE_WITHIN(blurredWidth(studio.render()), ofLamp, 0.2 * ofLamp + 2);
        }
    }

    /// A ball of radius r, d from a floor's point and straight above it, hides (r / d)² of an even sky.
    void theSkyCastsShadows() {
        studio.project.camera = Camera{.position = {0, 0.4, 3}, .fov = 10};
        studio.add("Floor", "plane", {}, {}, {9, 1, 9}).material = {.effect = "standard", .values = matte};
        studio.add("Ball", "sphere", "#000000", {0, 1.5, 0}, glm::dvec3(2));
        studio.useEvenSky(1);
        COMPARE_WITHIN(studio.render().at(middle).g, 1, 0.01);
        studio.project.light.ambientShadows = true;
        COMPARE_WITHIN(studio.render().at(middle).g, 1 - 1 / 2.25, 0.05);
    }

    void aPanoramaCastsItsShadowAwayFromItsLight() {
        QImage sky(64, 32, QImage::Format_RGB32);
        sky.fill(Qt::black);
        for (const QPoint& at : {QPoint(47, 7), QPoint(48, 7), QPoint(47, 8), QPoint(48, 8)}) // toward +x, 45° up
            sky.setPixelColor(at, Qt::white);
        studio.project.light = {
            .sunIntensity = 0, .ambientIntensity = 100, .ambientShadows = true, .panorama = studio.writeImage(sky)};
        studio.project.camera->position = {0, 6, 1e-3};
        studio.add("Floor", "plane", {}, {}, {9, 1, 9}).material = {.effect = "standard", .values = matte};
        studio.add("Plate", "cube", "#000000", {0, 1, 0}, {0.8, 0.01, 0.8});
        for (const double side : {1, -1}) {
            studio.project.light.panoramaRotation = side > 0 ? 0 : 180;
            const Picture picture = studio.render();
            const float lit = picture.at(pixelOf(float(side), 0)).g;
            QVERIFY(lit > 0.4F);
            COMPARE_WITHIN(picture.at(pixelOf(float(-side), 0)).g / lit, 0, 0.12);
        }
    }

    void ditherSmoothsAGradientAndKeepsExactColors() {
        studio.still.samples = 4;
        studio.project.background = *Color::fromHex("#202020");
        studio.project.backgroundTop = Color::fromHex("#232323");
        studio.add("Sheet", "sheet", "#c8fe03", {1.5, 0, 0});
        const QImage image = studio.render().image;
        double before = 35;
        for (int y = 0; y < 120; y += 4) {
            double mean = 0;
            for (int index = 0; index < 400; ++index)
                mean += image.pixelColor(index % 100, y + index / 100).green() / 400.0;
            QVERIFY2(std::abs(mean - before) < 0.3, "the gradient has a step");
            before = mean;
        }
        for (int index = 0; index < 900; ++index)
            QCOMPARE(image.pixelColor(125 + index % 30, 45 + index / 30), QColor("#c8fe03"));
    }
};

LIMN_TEST(RefinementTest)
#include "RefinementTest.moc"
