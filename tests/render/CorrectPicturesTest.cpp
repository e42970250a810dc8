#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

/// Sampling, precision and caching, where a wrong picture would come with no message.
class CorrectPicturesTest : public QObject {
    Q_OBJECT

    Studio studio;

    void lookDownOnAFloor() {
        studio.project.camera->position = {0, 6, 0};
        studio.project.light = {.azimuth = -90, .elevation = 45, .shadows = true};
        studio.add("Floor", "plane", "#ff0000", {}, glm::dvec3(8));
    }

private slots:
    void init() { studio.reset(); }

    void aScreenPassSeesShadows_data() { Studio::addViewRows(); }
    void aScreenPassSeesShadows() {
        lookDownOnAFloor();
        studio.add("Cube", "cube", "#0000ff", {0, 1, 0});
        studio.addEffect(studio.writeEffect("#pragma pass mark draw(screen)\n"
                                            "vec4 mark(Fragment f) { return vec4(0, 1, 0, 1.0 - sunShadow(f)); }"));
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(1.1F, 0)), green);
        COMPARE_COLOR(picture.at(pixelOf(-1.1F, 0)), red);
    }

    void aShadowFollowsAShapeThatFollowsTheEye() {
        lookDownOnAFloor();
        studio.project.objects[0].material.reset();
        studio.add("Cube", "cube", "#0000ff", {0, 1, 0}).material = {
            .effect = studio.writeEffect("#pragma pass near draw(surface)\n"
                                         "vec4 near(Fragment f) { if (limn.eye.y > 7.0) discard; return vec4(1.0); }")};
        studio.restage();
        const float shaded = studio.draw().at(pixelOf(1.1F, 0)).r;
        studio.project.camera->position.y = 8;
        QVERIFY(studio.draw().at(pixelOf(1.1F, 0)).r > 1.5F * shaded);
    }

    void aTransparentTargetIsATargetWhereItIsSeen_data() { Studio::addViewRows(); }
    void aTransparentTargetIsATargetWhereItIsSeen() {
        studio.add("Glass", "sheet", "#ff000080", {}, {3, 1, 1});
        studio.add("Front", "sheet", "#ff0000", {1, 0, 0.2}, glm::dvec3(0.5));
        studio.add("Back", "sheet", "#ff0000", {-1, 0, -0.2}, {0.5, 2, 1});
        studio.addEffect(studio.writeEffect("#pragma pass show draw(screen) blend(replace)\nvec4 show(Fragment f) {\n"
                                            "return vec4(isTarget(f.pixel), isSolidTarget(f.pixel), 0, 1); }"),
                         {}, {"Glass"});
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0, 0)), red);
        COMPARE_COLOR(picture.at(pixelOf(-1, 0)), red);
        COMPARE_COLOR(picture.at(pixelOf(1, 0)), black);
        COMPARE_COLOR(picture.at(pixelOf(-1, 0.75F)), black);
    }

    void aTextureIsNotReadOutsideItsTriangle() {
        QImage atlas(64, 64, QImage::Format_RGB32);
        atlas.fill(Qt::red);
        studio.add("Sheet", "sheet").rotation.y = 17;
        studio.project.objects[0].material = {
            .effect = studio.writeEffect("uniform sampler2D map;\n#pragma pass show draw(surface)\n"
                                         "vec4 show(Fragment f) { bool inside = clamp(f.uv, -2e-4, 1.0002) == f.uv;\n"
                                         "return inside ? texture(map, f.uv) : vec4(0, 1, 0, 1); }"),
            .values = {{"map", studio.writeImage(atlas)}}};
        studio.usePerspective();
        studio.project.camera->position = {1.2, 1.5, 2};
        const glm::vec3 sum = studio.render().sum();
        QVERIFY(sum.r > 1000);
        QCOMPARE(sum.g, 0.0F);
    }

    void aSmallObjectFarFromTheOriginIsAsSharpAsNearIt_data() { Studio::addViewRows(); }
    void aSmallObjectFarFromTheOriginIsAsSharpAsNearIt() {
        studio.add("Group", "").children = {{.name = "Ball",
                                             .shape = "sphere",
                                             .position = {0.31, 0.17, 0},
                                             .material = MaterialEntry{.effect = "unlit"}}};
        studio.project.objects[0].material.reset();
        studio.addEffect("outline");
        const Picture near = studio.render();
        const glm::dvec3 far(1'000'000.013, 250'000.7, -600'000.021);
        studio.project.objects[0].position = far;
        studio.project.camera->position += far;
        studio.project.camera->target += far;
        QCOMPARE(studio.render().differences(near, 8), 0);
    }

    void aLargeStillHasNoSeamUnderAWideBlur() {
        studio.still = {.size = {4400, 16}, .samples = 1};
        studio.project.camera->height = 0.016;
        studio.add("Lamp", "sheet", {}, {1.6 - 2.2, 0, 0}, {0.1, 1, 1}).material->values["color"] = QJsonArray{9, 9, 9};
        studio.addEffect("bloom", {{"radius", 600}});
        const Picture picture = studio.render();
        QVERIFY(picture.at({1600 - 480, 8}).r > 0.02F);
        for (int away = 60; away < 900; away += 7)
            COMPARE_COLOR(picture.at({1600 + away, 8}), picture.at({1599 - away, 8}), 0.03F);
    }
};

LIMN_TEST(CorrectPicturesTest)

#include "CorrectPicturesTest.moc"
