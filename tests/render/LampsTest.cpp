#include "tests/render/LitStudio.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

#include <QTest>
#include <glm/gtc/constants.hpp>

using namespace limn;
using namespace limn::test;

namespace {

glm::vec3 onWall(const glm::vec2& pixel) {
    return {(pixel - middle) / Studio::pixelsPerUnit, 0};
}

/// The inverse square law, and Lambert's.
Expectation underPoint(const glm::vec3& lamp, const glm::vec3& color) {
    return [=](const glm::vec2& pixel) { return color * lamp.z / std::pow(glm::distance(lamp, onWall(pixel)), 3.0F); };
}

QByteArray unityLampPass(const QByteArray& attenuation) {
    return unityPaint("0") +
           unityPaint("float4(_LightColor0.rgb * normalize(UnityWorldSpaceLightDir(i.world)).z * fade(i), 0)",
                      "#include 'Lighting.cginc'\n#include 'AutoLight.cginc'\n#pragma multi_compile_fwdadd\n"
                      "float fadeAt(float3 world) { " +
                          attenuation + " return atten; }\n#define fade(i) fadeAt(i.world)",
                      "Tags { 'LightMode' = 'ForwardAdd' } Blend One One");
}

} // namespace

/// A matte white wall at z = 0, and lamps in front of it.
class LampsTest : public QObject {
    Q_OBJECT

    LitStudio studio;
    int m_files = 0;

    SceneObject& addLamp(const glm::dvec3& position, const Lamp& lamp) {
        return studio.project.objects.emplace_back(SceneObject{.name = "Lamp", .position = position, .light = lamp});
    }
    void useUnity(const QByteArray& subShader) {
        studio.subject().material = {
            .effect = studio.folder.write(QString("lit%1.shader").arg(++m_files), unityShader({}, subShader))};
    }
    /// The fraction of the sun that reaches the wall through a pane, which stands out of the way of the eye.
    float throughPane(const MaterialEntry& material) {
        studio.project.objects.resize(1);
        const float open = studio.render().at(pixelOf(-1, 0)).g;
        SceneObject& pane = studio.add("Pane", "sheet", {}, {1, 0, 2});
        pane.rotation.y = 45;
        pane.material = material;
        return studio.render().at(pixelOf(-1, 0)).g / open;
    }

private slots:
    void init() {
        studio.start("sheet", "standard");
        studio.subject().scale = {6, 1, 6};
        studio.subject().material = {.effect = "standard", .values = matte};
    }

    void aPointLampFallsWithTheSquareOfDistance_data() { Studio::addViewRows(); }

    void aPointLampFallsWithTheSquareOfDistance() {
        SceneObject& lamp = addLamp({0.5, 0, 1}, {.color = {{1, 0, 1, 1}}, .intensity = 0.8});
        COMPARE_PICTURE(studio.render(), underPoint(lamp.position, {0.8, 0, 0.8}), 0.01F);
        lamp.position.z = 2;
        COMPARE_PICTURE(studio.render(), underPoint(lamp.position, {0.8, 0, 0.8}), 0.005F);
    }

    void lampsAddUpAndHiddenOnesAreOff() {
        addLamp({0, 0, 1}, {.intensity = 0.25});
        addLamp({0, 0, 2}, {.intensity = 2}).name = "Far";
        COMPARE_COLOR(studio.render().at(middle), white * 0.75F);
        studio.project.hidden = QStringList{"Far"};
        COMPARE_COLOR(studio.render().at(middle), white * 0.25F);
    }

    void aRangeEndsTheLight() {
        addLamp({0, 0, 1}, {.range = 1.5});
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(middle), white * float(1 - std::pow(1 / 1.5, 4)));
        COMPARE_COLOR(picture.at(pixelOf(1.15F, 0)), black, 0);
    }

    void aSpotFadesBetweenItsAngles() {
        addLamp({0, 0, 1}, {.type = LampType::Spot, .innerAngle = 20, .outerAngle = 50});
        COMPARE_PICTURE(studio.render(), [](const glm::vec2& pixel) {
            const float cosine = 1 / glm::distance(onWall(pixel), {0, 0, 1});
            const glm::vec2 ends = glm::cos(glm::radians(glm::vec2(20, 50)));
            const float inCone = glm::clamp((cosine - ends.y) / (ends.x - ends.y), 0.0F, 1.0F);
            return white * inCone * inCone * std::pow(cosine, 3.0F);
        });
    }

    void aDirectionalLampTurnsWithItsParent() {
        studio.project.objects.push_back(
            {.name = "Arm",
             .rotation = {0, 60, 0},
             .children = {{.position = {9, 9, 9}, .light = Lamp{.type = LampType::Directional}}}});
        COMPARE_PICTURE(
            studio.render(), [](const glm::vec2&) { return white / 2.0F; }, 0.01F);
    }

    void aShadowLiesWhereRaysAreStopped_data() {
        QTest::addColumn<int>("type");
        QTest::newRow("point") << int(LampType::Point);
        QTest::newRow("spot") << int(LampType::Spot);
    }

    void aShadowLiesWhereRaysAreStopped() {
        QFETCH(const int, type);
        const glm::vec3 place(1.5, 0, 2);
        addLamp(place, {.type = LampType(type), .intensity = 3, .innerAngle = 63, .outerAngle = 64, .softness = 0});
        studio.add("Card", "sheet", "#000000", {0.5, 0, 1}, {0.5, 0.5, 1});
        COMPARE_PICTURE(studio.render(), [&](const glm::vec2& pixel) -> std::optional<glm::vec3> {
            const float fromShadow = distanceToBox(pixel, {-0.5, 0}, {1, 1});
            if (std::abs(fromShadow) < 3 || distanceToBox(pixel, {0.5, 0}, {0.5, 0.5}) < 1)
                return std::nullopt;
            return fromShadow < 0 ? black : underPoint(place, white * 3.0F)(pixel);
        });
    }

    void softnessWidensTheEdgeAndShadowsCanBeOff() {
        studio.add("Card", "sheet", "#000000", {1, 0, 1});
        const auto litWith = [&](bool shadows, double softness) {
            studio.project.objects.resize(2);
            addLamp({2, 0, 2}, {.intensity = 4, .shadows = shadows, .softness = softness});
            return studio.render();
        };
        const Picture open = litWith(false, 0);
        const auto edgeWidth = [&](const Picture& picture) {
            int count = 0;
            for (int y = 60; y < 120; ++y)
                count += int(std::abs(picture.at({70, y}).g / open.at({70, y}).g - 0.5F) < 0.45F);
            return count;
        };
        QVERIFY(open.at(middle).g > 0.3F);
        QVERIFY(edgeWidth(litWith(true, 0)) <= 2);
        QVERIFY(edgeWidth(litWith(true, 1)) >= 5);
    }

    void aModelsLampsShineOnRequest() {
        Gltf gltf;
        gltf.set("extensionsUsed", "['KHR_lights_punctual']")
            .set("extensions",
                 "{'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 2, 'color': [1, 0.5, 0]}]}}")
            .set("nodes", "[{'children': [1, 2]}, {'mesh': 0, 'translation': [0, 0, -3]}, {'translation': [0, 1, 1], "
                          "'extensions': {'KHR_lights_punctual': {'light': 0}}}]");
        SceneObject& model = studio.project.objects.emplace_back(
            SceneObject{.model = studio.folder.write("lamp.glb", gltf.glb()), .position = {1, 0, 0}});
        COMPARE_COLOR(studio.render().sum(), black);
        model.lights = true;
        COMPARE_PICTURE(studio.render(), underPoint({1, 1, 1}, glm::vec3(2, 1, 0) / glm::pi<float>()));
    }

    void usersMaterialsGetLamps() {
        addLamp({0, 0, 1}, {});
        studio.subject().material = {
            .effect = studio.writeEffect(
                "#pragma pass shade draw(surface)\nvec4 shade(Fragment f) { Lamp lamp = lampAt(lampCount() - 1, f);\n"
                "return vec4(lamp.color * dot(f.normal, lamp.direction), 1.0); }")};
        COMPARE_PICTURE(studio.render(), underPoint({0, 0, 1}, white));
    }

    void unityAddsEachLamp_data() {
        QTest::addColumn<QByteArray>("subShader");
        QTest::newRow("macro") << unityLampPass("UNITY_LIGHT_ATTENUATION(atten, 0, world);");
        QTest::newRow("table") << unityLampPass(
            "float3 at = mul(unity_WorldToLight, float4(world, 1)).xyz;"
            "float atten = tex2D(_LightTexture0, dot(at, at).rr).UNITY_ATTEN_CHANNEL;");
        QTest::newRow("surface") << unitySurface("Lambert",
                                                 "struct Input { float3 worldPos; };\n"
                                                 "void surf(Input i, inout SurfaceOutput o) { o.Albedo = 1; }");
    }

    void unityAddsEachLamp() {
        QFETCH(const QByteArray, subShader);
        useUnity(subShader);
        COMPARE_COLOR(studio.render().sum(), black);
        addLamp({1, 0.5, 1}, {.color = {{1, 0, 0, 1}}});
        addLamp({}, {.type = LampType::Directional, .color = {{0, 0, 1, 1}}}).rotation.y = 60;
        COMPARE_PICTURE(studio.render(), [](const glm::vec2& pixel) {
            return underPoint({1, 0.5, 1}, red)(pixel).value_or(black) + blue / 2.0F;
        });
    }

    void unityAddsNoAmbientLightOrEmissionAgain() {
        studio.project.light.ambientIntensity = 0.5;
        useUnity(unitySurface("Standard",
                              "struct Input { float3 worldPos; };\nvoid surf(Input i, inout "
                              "SurfaceOutputStandard o) { o.Albedo = 0.5; o.Metallic = 0.5; o.Emission = 0.2; }"));
        const Picture before = studio.render();
        addLamp({0, 0, 1}, {.intensity = 0});
        QCOMPARE(studio.render().differences(before, 0), 0);
    }

    void glassStopsItsShareOfTheSun() {
        studio.shineFrom(45);
        studio.project.light.shadows = true;
        const auto glass = [](const QString& color) {
            return MaterialEntry{.effect = "standard",
                                 .values = {{"color", color}, {"roughness", 0}, {"transmission", 1}}};
        };
        const double step = 1.0 / 16; // of the pattern in the map
        COMPARE_WITHIN(throughPane(glass("#ffffff")), 0.96, step / 2);
        COMPARE_WITHIN(throughPane(glass("#bcbcbc")), 0.96 * 0.5, step / 2);
        const MaterialEntry veil{.effect = "unlit", .values = {{"color", "#ffffffbf"}}};
        COMPARE_WITHIN(throughPane(veil), 1, 0.01);
        studio.project.light.transparentShadows = true;
        COMPARE_WITHIN(throughPane(veil), 0.25, 0.01);
    }

    void aCatcherShowsOnlyTheLightThatIsLost() {
        studio.shineFrom(45, std::sqrt(2));
        studio.project.light.shadows = true;
        studio.project.background = Color{{0, 1, 0, 1}};
        studio.subject().material = {.effect = "shadow-catcher", .inherit = true}; // and takes no color from it
        studio.add("Card", "sheet", "#ff0000", {1, 0, 2});
        addLamp({}, {.type = LampType::Directional, .intensity = 1.0 / 3, .shadows = false});
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(-1, 0)), green / 4.0F);
        COMPARE_COLOR(picture.at(pixelOf(0, 1)), green, 0);
        studio.still.transparent = true;
        const Picture cutOut = studio.render();
        COMPARE_WITHIN(cutOut.alphaAt(pixelOf(-1, 0)), 0.75, 0.01);
        QCOMPARE(cutOut.alphaAt(pixelOf(0, 1)), 0);
    }

    void nothingIsDrawnForWhatIsOff() {
        const auto passes = [&] {
            studio.restage();
            QStringList names;
            const FramePlan plan = planFrame(studio.stage, 0, studio.view(), studio.assets.meshVariants(), {});
            for (const Step& step : plan.steps)
                names << step.pass->name;
            return names.filter(QRegularExpression("shadows|solids|occlusion|glass")).join(", ");
        };
        studio.addEffect("height-fog");
        QCOMPARE(passes(), "");
        addLamp({0, 0, 1}, {.shadows = false});
        QCOMPARE(passes(), "");
        addLamp({0, 0, 1}, {});
        studio.project.light.occlusion = 1;
        QCOMPARE(passes(), "lamps' shadows, solids, occlusion, smooth occlusion");
    }
};

LIMN_TEST(LampsTest)
#include "LampsTest.moc"
