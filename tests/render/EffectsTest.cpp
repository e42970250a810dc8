#include <QProcess>

#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

/// Each built-in effect but the outline, against its formula.
class EffectsTest : public QObject {
    Q_OBJECT

    using Judged = std::optional<glm::vec3>;
    Studio studio;

    static float fromCenter(const glm::vec2& pixel) { return glm::distance(pixel, pixelOf(0, 0)); }
    void addBackdrop(const QString& color = "#ff0000") { studio.add("Backdrop", "sheet", color, {}, {5, 5, 1}); }

private slots:
    void init() { studio.reset(); }

    void hullInPixels_data() { Studio::addViewRows(); }
    void hullInPixels() {
        studio.add("Ball", "sphere", "#ff0000", {}, {-1, 1, 1});
        studio.addEffect("hull", {{"width", 10}, {"color", "#00ff0080"}});
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) -> Judged {
            const float radius = fromCenter(pixel);
            if (std::abs(radius - 20) < 1.2F || std::abs(radius - 30) < 1.2F)
                return std::nullopt;
            return radius < 20 ? red : radius < 30 ? green / 2.0F : black;
        });
    }

    void hullInWorldAndObjectUnitsAndByMap() {
        studio.add("Ball", "sphere", "#ff0000", {}, glm::dvec3(0.5));
        EffectEntry& hull = studio.addEffect("hull", {{"width", 0.5}, {"color", "#00ff00"}});
        const auto width = [&](const QString& units) {
            hull.values["units"] = units;
            const glm::vec3 areas = studio.render().sum();
            return std::sqrt((areas.r + areas.g) / M_PI) - 10;
        };
        COMPARE_WITHIN(width("world"), 20, 0.3);
        COMPARE_WITHIN(width("object"), 10, 0.3);
        QImage quarter(1, 1, QImage::Format_RGB32);
        quarter.fill(QColor(64, 0, 0));
        hull.values["widthMap"] = studio.writeImage(quarter);
        COMPARE_WITHIN(width("world"), 5, 0.3);
    }

    void hullStaysClosedAtHardEdges() {
        studio.add("Cube", "cube").rotation.y = 1;
        EffectEntry& hull = studio.addEffect("hull", {{"width", 12}, {"color", "#00ff00"}});
        COMPARE_COLOR(studio.render().at({104, 84}), green);
        hull.values["smoothNormals"] = false;
        COMPARE_COLOR(studio.render().at({104, 84}), black);
    }

    void hullInnerLinesGlassAndWalls() {
        studio.add("Near", "sphere", "#ff000080", {0, 0, 2});
        studio.add("Far", "sphere", "#0000ff", {0.8, 0, 0});
        studio.add("Wall", "sheet", "#ffffff", {-1, 0, 3}, {1.6, 3, 1});
        EffectEntry& hull = studio.addEffect("hull", {{"width", 8}, {"color", "#00ff00"}}, {"Near", "Far"});
        Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.6F, 0)), green);
        COMPARE_COLOR(picture.at(pixelOf(-0.6F, 0)), white);
        QCOMPARE(picture.at(pixelOf(0, 0)).g, 0.0F);
        hull.values["innerLines"] = false;
        hull.values["throughWalls"] = true;
        picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.6F, 0)), blue);
        COMPARE_COLOR(picture.at(pixelOf(-0.6F, 0)), green);
        COMPARE_COLOR(picture.at(pixelOf(-0.35F, 0)), white);
    }

    void wireframeDrawsQuadsAtItsWidth_data() { Studio::addViewRows(); }
    void wireframeDrawsQuadsAtItsWidth() {
        studio.add("Grid", "sheet", "#ff0000", {}, {5, 5, 1});
        studio.addEffect("wireframe",
                         {{"width", 3}, {"color", "#00ff00"}, {"emission", "#0000ff"}, {"intensity", 0.25}});
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) {
            const glm::vec2 covered = glm::clamp(2.0F - glm::abs(glm::mod(pixel + 10.0F, 20.0F) - 10.0F), 0.0F, 1.0F);
            return glm::mix(glm::vec3(0, 1, 0.25), red, (1 - covered.x) * (1 - covered.y));
        });
    }

    void wireframeShowsDiagonalsOnRequest() {
        studio.add("Cube", "cube");
        EffectEntry& wire = studio.addEffect("wireframe", {{"width", 4}, {"color", "#00ff00"}});
        COMPARE_COLOR(studio.render().at({80, 60}), red);
        wire.values["edges"] = "triangles";
        COMPARE_COLOR(studio.render().at({80, 60}), green);
    }

    void wireframeHiddenEdgesBlendOnce_data() { Studio::addViewRows(); }
    void wireframeHiddenEdgesBlendOnce() {
        studio.add("Grid", "sheet", "#ff0000", {}, {5, 5, 1});
        studio.add("Behind", "sheet", "#ff0000", {0, 0, -0.01}, {5, 5, 1});
        studio.add("Wall", "sheet", "#000000", {1, 0, 1}, {2, 4, 1});
        studio.addEffect("wireframe", {{"width", 4}, {"color", "#00ff00"}, {"hiddenColor", "#0000ff80"}},
                         {"Grid", "Behind"});
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at({100, 70}), blue / 2.0F);
        COMPARE_COLOR(picture.at({110, 70}), black);
        COMPARE_COLOR(picture.at({60, 70}), green);
    }

    void aDenseWireframeIsAnEvenTint() {
        studio.add("Grid", "sheet", "#ff0000", {}, {0.33, 0.33, 1});
        studio.addEffect("wireframe", {{"width", 1}, {"color", "#00ff00"}});
        const Picture picture = studio.render();
        const glm::vec3 tint = picture.at({80, 60});
        QVERIFY(tint.g > 0.2F && tint.r > 0.2F);
        COMPARE_PICTURE(picture, [&](glm::vec2 pixel) { return fromCenter(pixel) < 6 ? Judged(tint) : std::nullopt; });
    }

    void fogFollowsHeight_data() { Studio::addViewRows(); }
    void fogFollowsHeight() {
        addBackdrop();
        EffectEntry& fog =
            studio.addEffect("height-fog", {{"color", "#0000ff"}, {"start", -1}, {"end", 1}, {"density", 0.8}});
        COMPARE_PICTURE(studio.render(), [&](glm::vec2 pixel) {
            return glm::mix(red, blue, glm::clamp((1 - (pixel.y - 60) / 40) / 2 * 0.8F, 0.0F, 1.0F));
        });
        fog.values["start"] = 1;
        COMPARE_PICTURE(studio.render(), [](glm::vec2 pixel) { return pixel.y < 100 ? blue : red; });
    }

    void fogFallsOffAndDrifts() {
        addBackdrop();
        EffectEntry& fog =
            studio.addEffect("height-fog", {{"color", "#0000ff"}, {"start", 9}, {"end", 10}, {"falloff", 6}});
        COMPARE_COLOR(studio.render().at({80, 60}), glm::mix(blue, red, std::exp(-1.0F)));
        fog.values = {{"start", -1}, {"noiseAmount", 1}, {"noiseSize", 0.5}, {"drift", QJsonArray{0.5, 0, 0}}};
        const Picture before = studio.render();
        studio.still.seconds = 1;
        const Picture after = studio.render();
        QVERIFY(after.differences(before) > 5000);
        COMPARE_PICTURE(after, [&](glm::vec2 pixel) {
            return pixel.x > 20 ? Judged(before.at(pixel - glm::vec2(20, 0))) : std::nullopt;
        });
    }

    void fogLeavesNoFringe() {
        studio.still.samples = 4;
        studio.project.background = *Color::fromHex("#0000ff");
        studio.add("Ball", "sphere");
        studio.addEffect("height-fog", {{"color", "#0000ff"}, {"start", 9}, {"end", 10}});
        COMPARE_PICTURE(studio.render(), [](glm::vec2) { return blue; });
    }

    void fogLeavesNoFringeWithoutSampleShading() {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("MESA_EXTENSION_OVERRIDE", "-GL_ARB_sample_shading");
        QProcess again;
        again.setProcessEnvironment(environment);
        again.start(QCoreApplication::applicationFilePath(), {"EffectsTest", "fogLeavesNoFringe", "fogFollowsHeight"});
        QVERIFY(again.waitForFinished(-1));
        QVERIFY2(again.exitStatus() == QProcess::NormalExit && again.exitCode() == 0, again.readAll().constData());
    }

    void fogSparesOthersAndSharesTheSky() {
        studio.add("Ball", "sphere");
        studio.addEffect("height-fog", {{"color", "#0000ff"}, {"start", 9}, {"end", 10}, {"sky", 0.25}}).exclude = {
            "Ball"};
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at({80, 60}), red);
        COMPARE_COLOR(picture.at({10, 60}), blue / 4.0F);
    }

    void scanSpreadsAndRepeats_data() { Studio::addViewRows(); }
    void scanSpreadsAndRepeats() {
        addBackdrop();
        EffectEntry& scan =
            studio.addEffect("scan", {{"color", "#0000ff"}, {"startTime", 1}, {"speed", 0.5}, {"width", 0.75}});
        const auto wave = [](glm::vec2 pixel) -> Judged {
            const float behind = 1.25F - fromCenter(pixel) / 40;
            return std::abs(behind) < 0.03F || behind < -0.5F
                       ? std::nullopt
                       : Judged(red + blue * (behind < 0 ? 0 : std::max(1 - behind / 0.75F, 0.0F)));
        };
        studio.still.seconds = 3.5;
        COMPARE_PICTURE(studio.render(), wave);
        scan.values["repeat"] = 10;
        studio.still.seconds = 23.5;
        COMPARE_PICTURE(studio.render(), wave);
    }

    void scanAndWalls_data() { Studio::addViewRows(); }
    void scanAndWalls() {
        addBackdrop();
        studio.add("Wall", "sheet", "#00ff00", {1, 0, 0.3}, {2, 4, 1});
        EffectEntry& scan = studio.addEffect("scan", {{"color", "#0000ff"}, {"speed", 1.5}}, {"Backdrop"});
        studio.still.seconds = 1;
        COMPARE_COLOR(studio.render().at(pixelOf(1, 0)), green);
        scan.values["throughWalls"] = true;
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(pixelOf(1, 0)), {0, 1, 0.51});
        COMPARE_COLOR(picture.at(pixelOf(-1, 0)), {1, 0, 0.49});
    }

    void seeThroughIsAFresnelRimBehindOthers_data() { Studio::addViewRows(); }
    void seeThroughIsAFresnelRimBehindOthers() {
        studio.add("Ball", "sphere", "#ff0000", {}, glm::dvec3(2));
        studio.add("Moon", "sphere", "#ff0000", {0, 0, -3});
        studio.add("Wall", "sheet", "#0000ff", {1, 0, 2}, {2, 4, 1});
        studio.addEffect("see-through", {{"color", "#00ff00"}, {"power", 1.5}, {"cutoff", 0.05}}, {"Ball", "Moon"});
        const Picture picture = studio.render();
        const View view = studio.view();
        COMPARE_PICTURE(
            picture,
            [&](glm::vec2 pixel) -> Judged {
                const Ray ray = view.rayThrough(pixel);
                const float miss = glm::length(glm::cross(ray.origin, glm::normalize(ray.direction)));
                const float fresnel = std::pow(1 - std::sqrt(1 - std::min(miss * miss, 1.0F)), 1.5F);
                if (std::abs(miss - 0.98F) < 0.06F || std::abs(fresnel - 0.05F) < 0.01F)
                    return std::nullopt;
                if (pixel.x < 80)
                    return miss < 1 ? red : black;
                return miss < 1 && fresnel > 0.05F ? green * fresnel : blue;
            },
            0.03F);
    }

    void seeThroughInflates() {
        studio.add("Ball", "sphere");
        studio.add("Wall", "sheet", "#000000", {0, 0, 2}, {4, 4, 1});
        studio.addEffect("see-through", {{"color", "#00ff00"}, {"power", 0}, {"inflate", 0.25}}, {"Ball"});
        COMPARE_WITHIN(std::sqrt(studio.render().sum().g / M_PI), 30, 0.3);
    }

    void inkFindsSilhouettesCreasesAndObjects_data() { Studio::addViewRows(); }
    void inkFindsSilhouettesCreasesAndObjects() {
        studio.add("Cube", "cube", "#ff0000", {0, 0.75, 0}).rotation.y = 45;
        studio.add("Left", "sheet", "#ff0000", {-0.5, -0.75, 0});
        studio.add("Right", "sheet", "#ff0000", {0.5, -0.75, 0});
        EffectEntry& ink = studio.addEffect("ink", {{"width", 2}, {"color", "#00ff00"}});
        const auto inkInRow = [&](float y) {
            const Picture picture = studio.render();
            float total = 0;
            for (int x = 0; x < 160; ++x)
                total += picture.at({x, y}).g;
            return total;
        };
        COMPARE_WITHIN(inkInRow(90), 6, 0.3);
        COMPARE_WITHIN(inkInRow(30), 6, 0.3);
        ink.values["objectEdges"] = false;
        ink.values["creaseAngle"] = 100;
        COMPARE_WITHIN(inkInRow(90), 4, 0.3);
        COMPARE_WITHIN(inkInRow(30), 4, 0.3);
    }

    void inkFindsStepsInDepth() {
        addBackdrop();
        studio.add("Raised", "sheet", "#ff0000", {0, 0, 0.25});
        EffectEntry& ink = studio.addEffect("ink", {{"color", "#00ff00"}, {"objectEdges", false}, {"depthStep", 9}});
        COMPARE_WITHIN(studio.render().sum().g, 2 * 160, 12);
        ink.values["depthStep"] = 11;
        QCOMPARE(studio.render().sum().g, 0.0F);
    }

    void bloomSpreadsOnlyTheLightAboveItsThreshold_data() { Studio::addViewRows(); }
    void bloomSpreadsOnlyTheLightAboveItsThreshold() {
        studio.add("Lamp", "sheet", "#ff0000", {}, {0.4, 0.4, 1});
        EffectEntry& bloom = studio.addEffect("bloom", {{"intensity", 0.5}, {"radius", 24}});
        COMPARE_WITHIN(studio.render().sum().r, 256, 0.5);
        bloom.values["threshold"] = 0.25;
        studio.project.light.exposure = -1; // so that the lamp and its glow together do not clip
        const Picture picture = studio.render();
        COMPARE_WITHIN(2 * picture.sum().r, 256 * (1 + 0.75 * 0.5), 4);
        QVERIFY(picture.at({92, 60}).r > picture.at({102, 60}).r && picture.at({102, 60}).r > 0);
        COMPARE_COLOR(picture.at({92, 60}), picture.at({67, 60}), 0.002F);
    }

    void dissolveRemovesItsAmount() {
        addBackdrop();
        EffectEntry& dissolve = studio.addEffect("dissolve", {{"edgeWidth", 0}});
        for (const double amount : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            dissolve.values["amount"] = amount;
            COMPARE_WITHIN(studio.render().sum().r / (160 * 120), 1 - amount, amount == 0 || amount == 1 ? 0 : 0.1);
        }
    }

    void dissolveBurnsAtTheEdgeOfItsHoles() {
        addBackdrop();
        EffectEntry& dissolve = studio.addEffect("dissolve", {{"amount", 0.6}, {"edgeWidth", 0}});
        const Picture later = studio.render();
        dissolve.values = {{"amount", 0.4}, {"edgeWidth", 0.2}, {"edgeColor", "#00ff00"}};
        const Picture burning = studio.render();
        QVERIFY(burning.sum().g > 1000);
        COMPARE_PICTURE(burning, [&](glm::vec2 pixel) { return later.at(pixel) == red ? Judged(red) : std::nullopt; });
    }
};

LIMN_TEST(EffectsTest)
#include "EffectsTest.moc"
