#include "core/base/Limits.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

namespace {

MaterialEntry glassOf(const QString& color) {
    return {.effect = "standard", .values = {{"color", color}, {"transmission", 1}, {"roughness", 0}, {"specular", 0}}};
}

} // namespace

/// What is transparent, mirrored or cut out shows all that it should.
class TransparencyTest : public QObject {
    Q_OBJECT

    LitStudio studio;

    void addWall() { studio.add("Wall", "sheet", "#ffffff", {0, 0, -3}, {20, 20, 1}); }
    SceneObject& addModel(const Gltf& gltf, const QString& name) {
        return studio.project.objects.emplace_back(
            SceneObject{.name = name, .model = studio.folder.write(name + ".glb", gltf.glb())});
    }

private slots:
    void init() {
        studio.reset();
        studio.project.light = {.sunIntensity = 0, .ambientIntensity = 0};
    }

    void liquidShowsInItsBottle_data() { Studio::addViewRows(); }

    /// The liquid's middle is nearer than the bottle's.
    void liquidShowsInItsBottle() {
        addWall();
        studio.add("Bottle", "cube", {}, {}, glm::dvec3(2)).material = glassOf("#ffff00");
        studio.add("Liquid", "cube", {}, {0, -0.5, 0.2}, {1.5, 1, 1.5}).material = glassOf("#00ffff");
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0, -0.5)), green);
        COMPARE_COLOR(picture.at(pixelOf(0, 0.5)), {1, 1, 0});
    }

    void glassAndBlendedLayersAlternate() {
        studio.add("Far", "sheet", "#ffffff80", {0, 0, -2});
        studio.add("Yellow", "sheet", {}, {0, 0, -1}).material = glassOf("#ffff00");
        studio.add("Between", "sheet", "#0000ff80");
        studio.add("Cyan", "sheet", {}, {0, 0, 1}).material = glassOf("#00ffff");
        studio.add("Near", "sheet", "#ff000080", {0, 0, 2});
        COMPARE_COLOR(studio.render().at(middle), {0.5, 0.125, 0.25});
    }

    /// The table's middle is nearer than the card that stands on it.
    void aWidePaneDoesNotTintWhatStandsBeforeIt() {
        studio.project.camera->position = {0, 4, 4};
        studio.add("Table", "plane", {}, {0, -0.6, 3}, {20, 1, 20}).material = glassOf("#ff0000");
        studio.add("Card", "sheet", "#00ff0080");
        COMPARE_COLOR(studio.render().at(middle), {0, 0.5, 0});
    }

    void ofManyPanesTheNearestEightCount() {
        addWall();
        for (int pane = 0; pane < 12; ++pane)
            studio.add("Pane", "sheet", {}, {0, 0, 0.1 * pane}).material = glassOf("#f3f3f3");
        COMPARE_WITHIN(studio.render().at(middle).g, std::pow(srgbToLinear(243.0 / 255), limits::glassLayers), 0.01);
    }

    void theLayersOfOneMeshAreSorted() {
        Gltf gltf;
        gltf.floats({-1, -1, 1, 1, -1, 1, 0, 1, 1, -1, -1, 0, 1, -1, 0, 0, 1, 0}, "VEC3");
        gltf.floats({1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3");
        addModel(gltf.primitive("{'attributes': {'POSITION': 1, 'COLOR_0': 2}}"), "Hair").material = {
            .effect = "standard", .values = {{"color", "#ffffff80"}, {"lit", false}, {"twoSided", true}}};
        COMPARE_COLOR(studio.render().at(middle), {0.5, 0, 0.25});
        studio.project.camera->position.z = -6;
        COMPARE_COLOR(studio.render().at(middle), {0.25, 0, 0.5});
    }

    void aSkinsThicknessFollowsItsJoints() {
        addWall();
        Gltf gltf;
        gltf.floats({-100, -100, 0, 100, -100, 0, 0, 100, 0}, "VEC3");
        gltf.shorts(std::vector<quint16>(12), "VEC4");
        gltf.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        gltf.primitive("{'attributes': {'POSITION': 1, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}")
            .set("nodes", "[{'scale': [0.01, 0.01, 0.01], 'children': [1, 2]}, {'mesh': 0, 'skin': 0}, {}]")
            .set("skins", "[{'joints': [2]}]");
        MaterialEntry glass = glassOf("#ffffff");
        glass.values["thickness"] = 50;
        glass.values["attenuationDistance"] = 0.5;
        glass.values["attenuationColor"] = "#bcbcbc";
        addModel(gltf, "Skin").material = glass;
        COMPARE_COLOR(studio.render().at(middle), white * 0.5F);
    }

    /// One row in five is a green stroke. What is cut away between them is red.
    void smallCutOutStrokesKeepTheirColor() {
        QImage text(500, 500, QImage::Format_ARGB32);
        for (int index = 0; index < 500 * 500; ++index)
            text.setPixel(index % 500, index / 500, index / 500 % 5 == 0 ? 0xff00ff00 : 0x00ff0000);
        studio.add("Sign", "sheet", {}, {}, {1.013, 1.013, 1}).material = {
            .effect = "standard",
            .values = {
                {"color", "#ffffff"}, {"colorMap", studio.writeImage(text)}, {"lit", false}, {"alphaMode", "mask"}}};
        const glm::vec3 mean = studio.render().sum() / (40.5F * 40.5F);
        COMPARE_COLOR(mean, {0, 0.2, 0}, 0.04F);
    }

    void aHullLeavesHolesOpen() {
        studio.add("Ball", "sphere", "#ff0000", {}, glm::dvec3(2));
        studio.addEffect(
            studio.writeEffect("#pragma pass cut draw(coat) write(none)\n"
                               "vec4 cut(Fragment f) { if (f.local.z > 0.45) discard; return vec4(0.0); }"));
        studio.project.objects[0].material->values["twoSided"] = false;
        studio.addEffect("hull", {{"width", 4}, {"color", "#00ff00"}});
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(middle), black);
        COMPARE_COLOR(picture.at(pixelOf(1.05, 0)), green);
    }

    void aGroundMirrorsWhatStandsOnIt_data() { Studio::addViewRows(); }

    /// A perfect mirror shows what a hole with the scene's twin in it would.
    void aGroundMirrorsWhatStandsOnIt() {
        studio.project.camera->position = {2, 3, 5};
        studio.add("Box", "cube", "#ff0000", {-0.8, 0.6, 0}).rotation.y = 20;
        studio.add("Pane", "cube", {}, {-0.4, 0.6, 1}, {1, 1, 0.05}).material = glassOf("#808080");
        const std::vector<SceneObject> above = studio.project.objects;
        studio.project.objects.push_back({.name = "Twin", .scale = {1, -1, 1}, .children = above});
        const Picture twinned = studio.render();
        studio.project.objects = above;
        studio.add("Buried", "cube", "#00ff00", {0.5, -0.7, 0});
        studio.add("Ground", "plane", {}, {}, {30, 1, 30}).material = {
            .effect = "reflective-ground", .values = {{"reflectance", 1}, {"roughness", 0}}};
        const Picture mirrored = studio.render();
        QCOMPARE(mirrored.sum().g, 0);
        COMPARE_WITHIN(mirrored.sum().r, twinned.sum().r, 8);
        QVERIFY(mirrored.differences(twinned, 150) < 20);
    }

    void gradingChangesWhatItIsAskedTo() {
        studio.add("Sheet", "sheet", "#bc7c40", {}, {9, 9, 1});
        const Picture plain = studio.render();
        const auto graded = [&](const QJsonObject& values) {
            studio.project.effects.clear();
            studio.addEffect("color-grade", values);
            return studio.render();
        };
        QCOMPARE(graded({}).differences(plain, 0), 0);
        COMPARE_COLOR(graded({{"exposure", -1}}).at(middle), plain.at(middle) / 2.0F, 0.005F);
        COMPARE_COLOR(graded({{"saturation", 0}}).at(middle),
                      white * glm::dot(plain.at(middle), {0.2126, 0.7152, 0.0722}), 0.005F);
        const Picture framed = graded({{"vignette", 1}});
        QCOMPARE(framed.at(middle), plain.at(middle));
        COMPARE_COLOR(framed.at({0, 0}), black, 0.005F);
    }
};

LIMN_TEST(TransparencyTest)
#include "TransparencyTest.moc"
