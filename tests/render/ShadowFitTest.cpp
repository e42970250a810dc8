#include "core/base/Limits.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

/// Shadows keep their place and their edge, wherever the scene is and however far it reaches.
class ShadowFitTest : public QObject {
    Q_OBJECT

    LitStudio studio;

    /// A plate 1 before a wall. Light from 45° to the left puts its shadow round (0.5, 0).
    void addWall(double side, const glm::dvec3& at = {}) {
        studio.project.objects.clear();
        studio.project.camera->position = at + glm::dvec3(0, 0, 6);
        studio.project.camera->target = at;
        studio.add("Wall", "cube", {}, at - glm::dvec3(0, 0, 0.1), {side, side, 0.2}).material = {.effect = "standard",
                                                                                                  .values = matte};
        studio.add("Plate", "cube", "#000000", at + glm::dvec3(-0.5, 0, 1), {0.5, 0.5, 0.01});
    }
    void useSun() {
        studio.shineFrom(-45);
        studio.project.light.shadows = true;
    }
    static Expectation shadowOfSide(float side) {
        return [=](const glm::vec2& pixel) -> std::optional<glm::vec3> {
            const float distance = distanceToBox(pixel, {0.5, 0}, glm::vec2(side));
            if (std::abs(distance) < 3 || pixel.x < 78)
                return std::nullopt;
            return distance < 0 ? black : white * 0.707F;
        };
    }

private slots:
    void init() {
        studio.reset();
        studio.project.light = {.sunIntensity = 0, .ambientIntensity = 0};
    }

    void theSunOnAWideGround_data() { Studio::addViewRows(); }

    void theSunOnAWideGround() {
        useSun();
        for (const double side : {200, 5000}) {
            addWall(side);
            COMPARE_PICTURE(studio.render(), shadowOfSide(0.5), 0.04F);
        }
    }

    void lampsOnAWideGround() {
        addWall(500);
        SceneObject& lamp = studio.project.objects.emplace_back(
            SceneObject{.rotation = {0, -45, 0}, .light = Lamp{.type = LampType::Directional}});
        COMPARE_PICTURE(studio.render(), shadowOfSide(0.5), 0.04F);
        lamp.position = {-400, 0, 400};
        lamp.light = Lamp{.intensity = 320'000};
        COMPARE_PICTURE(studio.render(), shadowOfSide(0.5), 0.04F);
        lamp.position = {-0.55, 0, 1.05}; // just above the plate, which then shades all that is in view
        lamp.light = Lamp();
        QCOMPARE(studio.render().sum(), black);
    }

    void farFromTheOriginNothingChanges() {
        useSun();
        std::vector<Picture> pictures;
        for (const glm::dvec3& at : {glm::dvec3(0), glm::dvec3(3e3, 0, -2e3), glm::dvec3(1e6, 0, -6e5)}) {
            addWall(4, at);
            studio.project.objects.push_back({.position = at + glm::dvec3(-1, -1, 2), .light = Lamp()});
            pictures.push_back(studio.render());
        }
        COMPARE_WITHIN(pictures[0].at(pixelOf(0.5, 0)).g, 2 / std::pow(7.25, 1.5), 0.01);
        for (const Picture& picture : pictures)
            QVERIFY(picture.differences(pictures[0], 60) < 30);
    }

    void theLastOfAllLampsCastsAShadow() {
        addWall(8);
        for (int index = 1; index < limits::lamps; ++index)
            studio.project.objects.push_back({.position = {0, 1, 3}, .light = Lamp{.intensity = 1e-6}});
        studio.project.objects.push_back({.position = {-1.5, 0, 2}, .light = Lamp{.intensity = 4, .softness = 0}});
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.5, 0)), black);
        COMPARE_COLOR(picture.at(pixelOf(-1.5, 0)), white);
    }

    /// The camera moves by whole pixels, which are no whole number of the map's texels.
    void aShadowStaysStillAsTheCameraMoves() {
        useSun();
        addWall(200);
        studio.project.objects[1].rotation.z = 20;
        const QImage first = studio.render().image.copy(85, 35, 40, 50);
        for (const int pixels : {1, 7, 30}) {
            studio.project.camera->position.x = studio.project.camera->target.x =
                double(pixels) / Studio::pixelsPerUnit;
            QCOMPARE(Picture{studio.render().image.copy(85 - pixels, 35, 40, 50)}.differences({first}), 0);
        }
    }

    void nearAndFarCastersBothHaveShadows() {
        studio.project.light = {
            .azimuth = -90, .elevation = 45, .sunIntensity = 1, .shadows = true, .ambientIntensity = 0};
        studio.project.camera = Camera{.position = {0, 2, 0}, .target = {0, 0, -6}, .fov = 60};
        studio.add("Ground", "cube", {}, {0, -0.1, 0}, {900, 0.2, 900}).material = {.effect = "standard",
                                                                                    .values = matte};
        const std::pair<float, float> posts[] = {{2.5, 0.3}, {12, 3}, {45, 30}}; // how far, and how large
        for (const auto& [distance, size] : posts)
            studio.add("Post", "cube", "#ff0000", {-size, size / 2, -distance}, glm::dvec3(size));
        const Picture picture = studio.render();
        for (const auto& [distance, size] : posts) {
            const auto at = [&, z = -distance](float x) {
                return picture.at(studio.view().toPixel({x, 0, z}).value_or(middle)).g;
            };
            COMPARE_WITHIN(at(0), 0, 0.1);
            QVERIFY(at(0.8F * size) > 0.5F);
        }
    }
};

LIMN_TEST(ShadowFitTest)
#include "ShadowFitTest.moc"
