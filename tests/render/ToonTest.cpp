#include "tests/render/LitStudio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

/// The maps of `toon`, the formulas of `mtoon`, and lines round both.
class ToonTest : public QObject {
    Q_OBJECT

    LitStudio studio;

    void startToon(double azimuth) {
        studio.start("sheet", "toon");
        studio.shineFrom(azimuth);
    }
    /// Pixels from the ball's edge to that of a green line around it.
    static double lineWidth(const Picture& picture) { return std::sqrt(picture.sum().g / M_PI + 40 * 40) - 40; }

private slots:
    void aRampRunsOverTheCosine() {
        for (const double azimuth : {0.0, 60.0, 120.0}) {
            startToon(azimuth);
            const Picture picture = studio.with(
                "'color': '#ffffff', 'ramp': [{'at': 0, 'value': '#0000ff'}, {'at': 1, 'value': '#ff0000'}]");
            COMPARE_COLOR(picture.at(middle),
                          glm::mix(blue, red, 0.5F + 0.5F * float(std::cos(glm::radians(azimuth)))));
        }
    }

    void aMaskBringsTheShadeMap() {
        startToon(0);
        const Picture picture =
            studio.with("'color': '#ffffff', 'shadeColor': '#ffff00'",
                        {{"shadeMap", studio.imageOf({Qt::cyan})},
                         {"shadeMaskMap", studio.imageOf({Qt::black, Qt::black, Qt::white, Qt::white})}});
        COMPARE_COLOR(picture.at({60, 60}), green);
        COMPARE_COLOR(picture.at({100, 60}), white);
    }

    void normalAndEmissiveMapsWaitForTheirStrengths() {
        startToon(100);
        const QJsonObject maps{{"normalMap", studio.imageOf({QColor(238, 128, 191)})},
                               {"emissiveMap", studio.imageOf({Qt::cyan})}};
        const QByteArray plain = "'color': '#ff0000', 'shadeColor': '#000000'";
        COMPARE_COLOR(studio.with(plain, maps).at(middle), black);
        COMPARE_COLOR(studio.with(plain + ", 'normalStrength': 1, 'glowColor': '#ffff00'", maps).at(middle),
                      red + green);
    }

    void aMatcapFollowsTheNormal() {
        for (const char* effect : {"toon", "mtoon"}) {
            studio.start("sphere", effect);
            const Picture picture = studio.with(
                QByteArray("'color': '#000000', ") + (effect[0] == 'm' ? "'rimLighting': 0" : "'rimWidth': 0"),
                {{"matcapMap", studio.imageOf({Qt::red, Qt::red, Qt::blue, Qt::blue})}});
            COMPARE_COLOR(picture.at({60, 60}), red);
            COMPARE_COLOR(picture.at({100, 60}), blue);
        }
    }

    void mtoonShadesAsSpecified() {
        studio.start("sphere", "mtoon");
        studio.shineFrom(90);
        const Picture picture = studio.with("'color': '#ff0000', 'shadeColor': '#0000ff', 'shadingShift': 0.2, "
                                            "'shadingToony': 0.6, 'rimGlow': '#00ff00', 'rimPower': 2, 'rimLift': 0.3");
        COMPARE_PICTURE(picture, [](glm::vec2 pixel) -> std::optional<glm::vec3> {
            const glm::vec2 normal = (pixel - middle) / 40.0F;
            if (glm::length(normal) > 0.9F)
                return std::nullopt;
            const float rim = 1.3F - std::sqrt(1 - glm::dot(normal, normal));
            return glm::mix(blue, red, glm::clamp((normal.x + 0.2F + 0.4F) / 0.8F, 0.0F, 1.0F)) + green * rim * rim;
        });
    }

    void mtoonScrollsItsMaps() {
        studio.start("sheet", "mtoon");
        studio.still.seconds = 2;
        const Picture picture = studio.with("'emissive': '#ffffff', 'scrollSpeed': [0.25, 0]",
                                            {{"emissiveMap", studio.imageOf({Qt::red, Qt::red, Qt::blue, Qt::blue})}});
        COMPARE_COLOR(picture.at({60, 60}), blue);
    }

    void mtoonDrawsItsOutline() {
        studio.start("sphere", "mtoon");
        const QByteArray line = "'outlineColor': '#00ff00', 'outlineLighting': 0, 'outlineWidth': 0.1";
        COMPARE_WITHIN(lineWidth(studio.with(line)), 0.1 * Studio::pixelsPerUnit, 0.3);
        COMPARE_WITHIN(lineWidth(studio.with(line + ", 'outlineUnits': 'screen'")), 0.1 * 120, 0.3);
        COMPARE_WITHIN(lineWidth(studio.with(line + ", 'outlineUnits': 'screen'",
                                             {{"outlineWidthMap", studio.imageOf({QColor(255, 128, 0)})}})),
                       6, 0.3);
    }

    void aHullTakesTheSurfacesColor() {
        for (const char* effect : {"standard", "toon", "unlit"}) {
            studio.start("sphere", effect);
            studio.addEffect("hull", {{"width", 8}, {"fromSurface", true}, {"color", "#ffff00"}});
            COMPARE_COLOR(studio.with("'color': '#ffffff'", {{"colorMap", studio.imageOf({Qt::cyan})}}).at({124, 60}),
                          green);
        }
    }
};

LIMN_TEST(ToonTest)
#include "ToonTest.moc"
