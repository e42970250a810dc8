#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

class OutlineTest : public QObject {
    Q_OBJECT

    Studio studio;

    EffectEntry& addLine(double width, QJsonObject values = {}, const QStringList& targets = {}) {
        values["width"] = width;
        values["color"] = values.value("color").toString("#00ff00");
        return studio.addEffect("outline", values, targets);
    }
    /// Red inside, green within the width, and black beyond; pixels at either edge are not judged.
    static std::optional<glm::vec3> ring(float distance, float width, const glm::vec3& line = green) {
        if (std::abs(distance) < 1.3F || std::abs(distance - width) < 1.3F)
            return std::nullopt;
        return distance < 0 ? red : distance < width ? line : black;
    }

private slots:
    void init() { studio.reset(); }

    void hasItsWidthAndRoundCorners_data() { Studio::addViewRows(); }
    void hasItsWidthAndRoundCorners() {
        studio.add("Sheet", "cube", "#ff0000", {}, {0.8, 0.5, 1e-4}).rotation.z = 25;
        EffectEntry& line = addLine(0);
        for (const float width : {4.0F, 12.0F, 13.0F, 30.0F, 64.0F}) {
            line.values["width"] = width;
            COMPARE_PICTURE(studio.render(), [&](glm::vec2 pixel) {
                return ring(distanceToBox(pixel, {}, {0.8, 0.5}, 25), width);
            });
        }
    }

    void coversTheRightArea() {
        studio.still.samples = 4;
        studio.add("Ball", "sphere");
        EffectEntry& line = addLine(0);
        for (const double width : {0.0, 0.5, 1.0, 2.5, 10.0, 35.0}) {
            line.values["width"] = width;
            const glm::dvec3 areas = studio.render().sum();
            COMPARE_WITHIN(std::sqrt((areas.r + areas.g) / M_PI) - std::sqrt(areas.r / M_PI), width,
                           width > 0 ? 0.3 : 0);
        }
    }

    void reachesItsWidestAtAnOddSize() {
        studio.still.size = {613, 71};
        studio.project.camera->height = 71 / Studio::pixelsPerUnit;
        studio.add("Ball", "sphere");
        addLine(256);
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) {
            return ring(glm::distance(pixel, {306.5, 35.5}) - 20, 256);
        });
    }

    void followsThePixelScale() {
        studio.still.pixelScale = 2;
        studio.add("Sheet", "sheet");
        addLine(8);
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) { return ring(distanceToBox(pixel, {}, {1, 1}), 16); });
    }

    void hiddenPartsTakeTheirColor_data() { Studio::addViewRows(); }
    void hiddenPartsTakeTheirColor() {
        studio.add("Sheet", "sheet");
        studio.add("Wall", "sheet", "#000000", {1, 0, 0.5}, {2, 3, 1});
        EffectEntry& line = addLine(0, {{"hiddenColor", "#0000ff"}}, {"Sheet"});
        for (const float width : {6.0F, 24.0F}) {
            line.values["width"] = width;
            COMPARE_PICTURE(studio.render(), [&](glm::vec2 pixel) -> std::optional<glm::vec3> {
                const float distance = distanceToBox(pixel, {}, {1, 1});
                return std::abs(pixel.x - 80) < 4 || distance < 0 ? std::nullopt
                                                                  : ring(distance, width, pixel.x > 80 ? blue : green);
            });
        }
    }

    void separateLinesNeverCoverANearerTarget_data() { Studio::addViewRows(); }
    void separateLinesNeverCoverANearerTarget() {
        studio.add("Near", "sheet", "#ff0000", {-0.5, 0, 0}, {1.5, 0.8, 1});
        studio.add("Far", "sheet", "#ff0000", {0.5, 0, -0.02}, {1.5, 1.6, 1});
        EffectEntry& line = addLine(0, {}, {"Near", "Far"});
        for (const bool separate : {false, true}) {
            for (const float width : {6.0F, 18.0F}) {
                line.values["width"] = width;
                line.values["separate"] = separate;
                COMPARE_PICTURE(studio.render(), [&](glm::vec2 pixel) {
                    const float near = distanceToBox(pixel, {-0.5, 0}, {1.5, 0.8});
                    const float far = distanceToBox(pixel, {0.5, 0}, {1.5, 1.6});
                    return ring(separate && near < width + 1.3F ? near : std::min(near, far), width);
                });
            }
        }
    }

    void whereTargetsTouchTheSmallerHasAnEvenLine_data() { Studio::addViewRows(); }
    void whereTargetsTouchTheSmallerHasAnEvenLine() {
        studio.add("Floor", "sheet", "#000000", {}, glm::dvec3(60)).rotation = {35, 0, 20};
        studio.add("Card", "sheet", "#ff0000", {}, {1.5, 1.2, 1}).rotation.z = 20; // half of it is under the floor
        const glm::vec2 middle = 0.3F * glm::vec2(-std::sin(glm::radians(20.0F)), std::cos(glm::radians(20.0F)));
        for (const QStringList& targets : {QStringList{"Floor", "Card"}, {"Card", "Floor"}}) {
            for (const float width : {6.0F, 18.0F}) {
                studio.project.effects.clear();
                addLine(width, {{"separate", true}}, targets);
                COMPARE_PICTURE(studio.render(), [&](glm::vec2 pixel) {
                    return ring(distanceToBox(pixel, middle, {1.5, 0.6}, 20), width);
                });
            }
        }
    }

    void aTargetOutOfViewThrowsItsLineIn_data() { Studio::addViewRows(); }
    void aTargetOutOfViewThrowsItsLineIn() {
        studio.add("Beside", "sheet", "#ff0000", {2.75, 0, 0});
        studio.add("Across", "sheet", "#ff0000", {-2, -1.5, 0});
        addLine(24);
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) {
            return ring(std::min(distanceToBox(pixel, {2.75, 0}, {1, 1}), distanceToBox(pixel, {-2, -1.5}, {1, 1})),
                        24);
        });
    }

    void fillsAndFades() {
        studio.add("Sheet", "sheet");
        addLine(30, {{"fill", "#0000ff80"}, {"softness", 0.5}});
        COMPARE_PICTURE(
            studio.render(),
            [](glm::vec2 pixel) {
                const float distance = distanceToBox(pixel, {}, {1, 1});
                const float left = glm::clamp((30 - distance) / 15, 0.0F, 1.0F);
                return distance < 0 ? glm::vec3(0.5, 0, 0.5) : green * left * left;
            },
            0.05F);
    }

    void opaqueColorsArriveExactly_data() { Studio::addViewRows(); }
    void opaqueColorsArriveExactly() {
        studio.project.background = *Color::fromHex("#20242b");
        studio.add("Sheet", "sheet", "#0b80c7");
        addLine(10, {{"color", "#fd8803"}});
        const QImage image = studio.render().image;
        QCOMPARE(image.pixelColor(80, 60).name(), "#0b80c7");
        QCOMPARE(image.pixelColor(105, 60).name(), "#fd8803");
        for (int x = 112; x < 160; ++x)
            QCOMPARE(image.pixelColor(x, 60).name(), "#20242b");
    }

    void aClearBackgroundKeepsTheLinesColorAtItsEdge() {
        studio.still.samples = 4;
        studio.still.transparent = true;
        studio.project.background = *Color::fromHex("#0000ff");
        studio.add("Sheet", "sheet");
        addLine(5.5);
        const Picture picture = studio.render();
        QCOMPARE(picture.alphaAt({80, 60}), 1.0F);
        QCOMPARE(picture.alphaAt({102, 60}), 1.0F);
        COMPARE_WITHIN(picture.alphaAt({105, 60}), 0.5, 0.02);
        COMPARE_COLOR(picture.at({105, 60}), green);
        QCOMPARE(picture.alphaAt({107, 60}), 0.0F);
        QCOMPARE(picture.alphaAt({0, 0}), 0.0F);
    }

    void aTiledStillEqualsAWholeOne() {
        studio.still.size = {4400, 48};
        studio.project.camera->height = 48 / Studio::pixelsPerUnit;
        for (const double seam : {-3.8, 47.4})
            studio.add(QString::number(seam), "sphere", "#ff0000", {seam + 0.3, 0, 0}, glm::dvec3(0.5));
        addLine(40);
        studio.addEffect("height-fog", {{"start", -0.2}, {"end", 0.2}});
        const Picture tiled = studio.render();
        const Picture whole = studio.draw();
        QVERIFY(whole.sum().g > 5000);
        QVERIFY(tiled.differences(whole, 4) < 20); // a sample on an edge may round either way
    }
};

LIMN_TEST(OutlineTest)
#include "OutlineTest.moc"
