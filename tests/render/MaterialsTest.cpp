#include "tests/render/Studio.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

/// Surfaces, their light, and their poses.
class MaterialsTest : public QObject {
    Q_OBJECT

    Studio studio;

    static SceneObject& dress(SceneObject& object, const QString& effect, const QJsonObject& values = {}) {
        object.material = {.effect = effect, .values = values};
        return object;
    }
    /// A white sun of 1 and no other light.
    void shineFrom(double azimuth, double elevation) {
        studio.project.light = {.azimuth = azimuth,
                                .elevation = elevation,
                                .sunColor = {{1, 1, 1, 1}},
                                .sunIntensity = 1,
                                .ambientIntensity = 0};
    }
    QString imageOf(const QList<QColor>& row) { return studio.writeImage(QImage::fromData(png(row))); }
    int nodeAt(const glm::vec2& pixel) {
        View view = studio.view();
        view.region = {pixel};
        return studio.renderer()
            .pick(planPick(studio.stage, studio.still.seconds, view, studio.assets.meshVariants()))
            .nodes[0];
    }
    /// The clip must take the triangle's corner (0, 1) to (-1, 1) in one second.
    void expectTheCornerToMove(Gltf& gltf, const QByteArray& path, const std::vector<float>& keys,
                               const QString& type) {
        const int times = gltf.floats({0, 2}, "SCALAR");
        const int values = gltf.floats(keys, type);
        gltf.set("animations", QString("[{'name': 'Move', 'samplers': [{'input': %1, 'output': %2}], 'channels': "
                                       "[{'sampler': 0, 'target': %3}]}]")
                                   .arg(times)
                                   .arg(values)
                                   .arg(QString(path))
                                   .toUtf8());
        SceneObject& object = studio.add("Model", {});
        object.model = studio.folder.write(QString(QTest::currentTestFunction()) + ".glb", gltf.glb());
        object.clip = "Move";
        studio.addEffect("outline", {{"color", "#00ff00"}});
        studio.addEffect("wireframe", {{"color", "#0000ff"}, {"width", 4}});
        COMPARE_COLOR(studio.render().at(pixelOf(-0.3F, 0.5F)), black);
        QCOMPARE(nodeAt(pixelOf(-0.3F, 0.5F)), -1);
        studio.still.seconds = 1;
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(-0.3F, 0.5F)), red);
        COMPARE_COLOR(picture.at(pixelOf(-0.49F, 0.5F)), blue);
        COMPARE_COLOR(picture.at(pixelOf(-0.58F, 0.5F)), green);
        COMPARE_COLOR(picture.at(pixelOf(0.1F, 0.7F)), black);
        QVERIFY(nodeAt(pixelOf(-0.3F, 0.5F)) >= 0);
    }

private slots:
    void init() { studio.reset(); }

    void everyGrayArrivesExactly() {
        QList<QColor> grays;
        for (int level = 0; level < 256; ++level)
            grays << QColor(level, level, level);
        studio.still.size = {256, 2};
        studio.addEffect(studio.writeEffect(
            "#pragma pass ramp draw(screen)\nvec4 ramp(Fragment f) {\nfloat v = floor(f.pixel.x) / 255.0;\n"
            "return vec4(vec3(v < 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4)), 1.0);\n}\n"));
        const QImage image = studio.render().image;
        for (int level = 0; level < 256; ++level)
            QCOMPARE(image.pixelColor(level, 0), grays[level]);
    }

    void aRoughSurfaceFollowsTheCosineAlsoWhenMirrored() {
        SceneObject& cube = dress(studio.add("Cube", "cube"), "standard", {{"color", "#ff0000"}, {"roughness", 1}});
        for (const glm::dvec3& scale : {glm::dvec3(1), {-1, 1, 1}, {1, 2, -1}}) {
            cube.scale = scale;
            for (const double azimuth : {0.0, 60.0, 120.0}) {
                shineFrom(azimuth, 0);
                COMPARE_COLOR(studio.render().at({80, 60}),
                              red * std::max(float(std::cos(glm::radians(azimuth))), 0.0F), 0.04F);
            }
        }
    }

    void standardMaps() {
        shineFrom(60, 0);
        SceneObject& sheet = studio.add("Sheet", "sheet");
        const auto shown = [&](QJsonObject values) {
            values["roughness"] = 1;
            values["color"] = "#ffffff";
            dress(sheet, "standard", values);
            return studio.render().at({70, 60});
        };
        COMPARE_COLOR(shown({{"colorMap", imageOf({Qt::red, Qt::red, Qt::blue, Qt::blue})}}), red / 2.0F);
        COMPARE_COLOR(
            shown({{"colorMap", imageOf({Qt::red, Qt::red, Qt::blue, Qt::blue})}, {"offset", QJsonArray{0.5, 0}}}),
            blue / 2.0F);
        COMPARE_COLOR(shown({{"normalMap", imageOf({QColor(238, 128, 191)})}}), white,
                      0.05F); // 60 degrees toward the sun
        COMPARE_COLOR(shown({{"metallic", 1}, {"metallicMap", imageOf({Qt::yellow})}}), white / 2.0F);
        QVERIFY(shown({{"metallic", 1}}).r < 0.3F);
        studio.project.light = {.sunIntensity = 0, .skyColor = {{1, 1, 1, 1}}, .groundColor = {{1, 1, 1, 1}}};
        COMPARE_COLOR(shown({{"occlusionMap", imageOf({QColor(128, 0, 0)})}}), white * 0.26F);
        studio.project.light.ambientIntensity = 0;
        COMPARE_COLOR(shown({{"emissive", "#ffff00"}, {"emissiveMap", imageOf({Qt::cyan})}, {"emissiveStrength", 0.5}}),
                      green / 2.0F);
    }

    void toonHasFlatBands() {
        shineFrom(90, 0);
        dress(studio.add("Ball", "sphere", {}, {}, glm::dvec3(2.5)), "toon",
              {{"color", "#ffffff"},
               {"bands", 3},
               {"shadeColor", "#0000ff"},
               {"threshold", 0},
               {"rimWidth", 0},
               {"highlightSize", 0}});
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) -> std::optional<glm::vec3> {
            const glm::vec2 normal = (pixel - pixelOf(0, 0)) / 50.0F;
            if (glm::length(normal) > 0.9F || std::abs(normal.x) < 0.04F || std::abs(normal.x - 0.5F) < 0.04F)
                return std::nullopt;
            return glm::mix(blue, white, std::max(std::ceil(normal.x * 2), 0.0F) / 2);
        });
    }

    void toonHasARimAndAHighlight() {
        shineFrom(0, 0);
        dress(studio.add("Ball", "sphere", {}, {}, glm::dvec3(2.5)), "toon",
              {{"color", "#ff0000"},
               {"rimColor", "#00ff00"},
               {"rimWidth", 0.6},
               {"highlightColor", "#0000ff"},
               {"highlightSize", 0.2}});
        const Picture picture = studio.render();
        COMPARE_WITHIN(std::sqrt(picture.sum().b / M_PI), 10, 0.4);
        COMPARE_COLOR(picture.at({118, 60}), red);
        COMPARE_COLOR(picture.at({122, 60}), green);
    }

    void glassBlendsFromFarToNear_data() { Studio::addViewRows(); }
    void glassBlendsFromFarToNear() {
        studio.add("Near", "sheet", "#ff000080", {0, 0, 1});
        studio.add("Far", "sheet", "#0000ff80", {0, 0, -1});
        studio.add("Middle", "sheet", "#00ff0080");
        COMPARE_COLOR(studio.render().at({80, 60}), {0.5, 0.25, 0.125});
    }

    void everyCopyOfACrowdIsDrawnInItsPlace() {
        for (int index = 0; index < 40 * 30; ++index) {
            const glm::ivec2 cell(index % 40, index / 40);
            studio
                .add(QString::number(index), "sheet", {},
                     {(cell.x - 19.5) / 10, (cell.y - 14.5) / 10, index * 7 % 13 / 10.0},
                     {cell.x % 2 == 0 ? 0.05 : -0.05, 0.05, 1})
                .material.reset();
        }
        shineFrom(0, 0);
        const Picture picture = studio.render();
        COMPARE_PICTURE(picture, [&](glm::vec2 pixel) {
            const bool covered = glm::all(glm::lessThan(glm::abs(glm::mod(pixel, 4.0F) - 2.0F), glm::vec2(1)));
            return covered ? picture.at({1, 1}) : black;
        });
        QVERIFY(picture.at({1, 1}).r > 0.5F);
    }

    void effectsFollowAMaterialsDisplacementAndCutOuts() {
        const QString material = studio.writeEffect("void lift(inout Vertex v) { v.world.y += 0.75; }\n"
                                                    "#pragma pass cut draw(surface) vertex(lift)\n"
                                                    "vec4 cut(Fragment f) {\nif (f.world.x > 0.0) discard;\n"
                                                    "return vec4(1.0, 0.0, 0.0, 1.0);\n}\n");
        dress(studio.add("Sheet", "sheet"), material);
        studio.add("Other", "sheet", "#000000", {0, -1, -1});
        studio.addEffect("outline", {{"color", "#00ff00"}, {"width", 6}}, {"Sheet"});
        studio.addEffect(
            studio.writeEffect("#pragma pass tint\nvec4 tint(Fragment f) { return vec4(0.0, 0.0, 1.0, 0.5); }\n"), {},
            {"Sheet"});
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) -> std::optional<glm::vec3> {
            const float distance = distanceToBox(pixel, {-0.25, 0.75}, {0.5, 1});
            if (std::abs(distance - 6) < 1)
                return std::nullopt;
            return distance < 0 ? glm::vec3(0.5, 0, 0.5) : distance < 6 ? green : black;
        });
        QCOMPARE(nodeAt(pixelOf(-0.25F, 1)), 0);
        QCOMPARE(nodeAt(pixelOf(0.25F, 1)), -1);
    }

    void shadowsFallAwayFromTheSunAndFollowHoles_data() { Studio::addViewRows(); }
    void shadowsFallAwayFromTheSunAndFollowHoles() {
        shineFrom(45, 0);
        studio.project.light.shadows = true;
        dress(studio.add("Wall", "sheet", {}, {}, {5, 5, 1}), "standard", {{"color", "#ffffff"}, {"roughness", 1}});
        studio.add("Caster", "sheet", "#ff0000", {0.5, 0, 1.5});
        Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(-1, 0)), black);
        COMPARE_PICTURE(picture,
                        [](glm::vec2 pixel) { return pixel.y > 95 ? std::optional(white * 0.69F) : std::nullopt; });
        studio.addEffect("dissolve", {{"amount", 1}}, {"Caster"});
        COMPARE_COLOR(studio.render().at(pixelOf(-1, 0)), white * 0.69F);
    }

    void aPanoramaLightsTheSceneAndTurns() {
        QImage halves(64, 32, QImage::Format_RGB32);
        for (int index = 0; index < 64 * 32; ++index)
            halves.setPixelColor(index % 64, index / 64, index % 64 < 32 ? Qt::red : Qt::blue);
        studio.project.light = {.sunIntensity = 0, .ambientIntensity = 1, .panorama = studio.writeImage(halves)};
        dress(studio.add("Ball", "sphere", {}, {}, glm::dvec3(2)), "standard",
              {{"color", "#ffffff"}, {"metallic", 1}, {"roughness", 0}});
        COMPARE_COLOR(studio.render().at(pixelOf(-0.7F, 0)), red);
        COMPARE_COLOR(studio.render().at(pixelOf(0.7F, 0)), blue);
        studio.project.light.panoramaRotation = 180;
        COMPARE_COLOR(studio.render().at(pixelOf(0.7F, 0)), red);
    }

    void aGradientRunsFromBottomToTop() {
        studio.project.background = *Color::fromHex("#ff0000");
        studio.project.backgroundTop = Color::fromHex("#0000ff");
        studio.add("Cube", "cube", "#00ff00");
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at({5, 0}), red);
        COMPARE_COLOR(picture.at({5, 60}), {0.25, 0, 0.25});
        COMPARE_COLOR(picture.at({5, 119}), blue);
        COMPARE_COLOR(picture.at({80, 60}), green);
    }

    void exposureIsInStopsAndToneMappingRollsOff() {
        studio.add("Cube", "cube");
        studio.project.light.exposure = -2;
        COMPARE_COLOR(studio.render().at({80, 60}), red / 4.0F);
        studio.project.light.toneMapping = true;
        COMPARE_COLOR(studio.render().at({80, 60}), red / 4.0F);
        studio.project.light.exposure = 1;
        const glm::vec3 bright = studio.render().at({80, 60});
        QVERIFY(bright.r > 0.9F && bright.r < 0.99F && bright.g > 0.02F);
    }

    void everythingFollowsASkin() {
        Gltf gltf;
        gltf.shorts({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        gltf.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        gltf.primitive("{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}")
            .set("scenes", "[{'nodes': [0, 1]}]")
            .set("nodes", "[{'mesh': 0, 'skin': 0}, {'name': 'Root', 'children': [2]}, {'name': 'Tip'}]")
            .set("skins", "[{'joints': [1, 2]}]");
        expectTheCornerToMove(gltf, "{'node': 2, 'path': 'translation'}", {0, 0, 0, -2, 0, 0}, "VEC3");
    }

    void everythingFollowsAMorph() {
        Gltf gltf;
        gltf.floats({0, 0, 0, 0, 0, 0, -2, 0, 0}, "VEC3");
        gltf.primitive("{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}");
        expectTheCornerToMove(gltf, "{'node': 0, 'path': 'weights'}", {0, 1}, "SCALAR");
    }
};

LIMN_TEST(MaterialsTest)
#include "MaterialsTest.moc"
