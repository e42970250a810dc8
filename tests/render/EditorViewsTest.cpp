#include "core/frame/Rehearsal.h"
#include "renderer/SpeedGuard.h"
#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

/// What the window asks of the renderer beside the picture.
class EditorViewsTest : public QObject {
    Q_OBJECT

    Studio studio;

    PlanOptions inspecting(const QString& shown, int effect = -1, int buffer = -1) {
        StagedEffect inspector = engineEffect("inspect.glsl", studio.assets);
        const Effect& file = *inspector.look.effect;
        inspector.look.set("shown",
                           glm::dvec4(double(file.parameters[file.parameterIndex("shown")].choices.indexOf(shown))));
        return {.inspection = Inspection{inspector, effect, buffer}};
    }
    glm::vec4 probe(float x, float y) { return studio.renderer().probe(pixelOf(x, y)); }
    Picked pick(const Region& region) {
        View view = studio.view();
        view.region = region;
        return studio.renderer().pick(planPick(studio.stage, studio.still.seconds, view, studio.assets.meshVariants()));
    }
    StagedEffect highlightOf(const QStringList& paths) {
        StagedEffect highlight = engineEffect("highlight.glsl", studio.assets);
        highlight.everything = false;
        highlight.followsSelection = true;
        highlight.groups = studio.stage.scene->groups(paths);
        return highlight;
    }
    void addSampleRows() {
        QTest::addColumn<bool>("unused");
        QTest::newRow("one sample") << false;
        QTest::newRow("anti-aliased") << false;
    }

private slots:
    void init() { studio.reset(); }

    void picksNodeAndDepth() {
        studio.add("Cube", "cube", "#ff0000", {-1, 0, 0});
        studio.add("Glass", "sheet", "#ff000040", {1, 0, 2});
        for (int projection = 0; projection < 2; ++projection, studio.usePerspective()) {
            studio.restage();
            const Picked cube = pick({pixelOf(-1, 0)});
            QCOMPARE(cube.nodes, std::vector{studio.stage.scene->find("Cube")});
            COMPARE_WITHIN(cube.depths[0], 5.5, 1e-3);
            const Picked glass = pick({pixelOf(1.2F, 0)});
            QCOMPARE(glass.nodes, std::vector{studio.stage.scene->find("Glass")});
            COMPARE_WITHIN(glass.depths[0], 4, 1e-3);
            QCOMPARE(pick({pixelOf(0, 1.2F)}).nodes, std::vector{-1});
        }
        QVERIFY(studio.renderer().takeDriverErrors().empty());
    }

    void picksARectangle() {
        studio.add("Cube", "cube");
        studio.restage();
        const Picked picked = pick({pixelOf(0, 0), {50, 30}});
        QCOMPARE(picked.nodes.size(), 1500U);
        QCOMPARE(std::ranges::count(picked.nodes, 0), 400);
    }

    void inspectsTheScenesBuffers_data() { addSampleRows(); }
    void inspectsTheScenesBuffers() {
        studio.add("Ball", "sphere", "#ff0000", {-1, 0, 0});
        studio.add("Cube", "cube", "#ff0000", {1, 0, 0});
        studio.restage();

        QVERIFY(studio.draw(inspecting("depth")).at(pixelOf(1, 0)).r > 0.1F);
        COMPARE_WITHIN(probe(1, 0).x, 5.5, 0.01);
        QCOMPARE(probe(0, 0).w, 0.0F);
        COMPARE_COLOR(studio.draw(inspecting("normals")).at(pixelOf(1, 0)), {0.25, 0.25, 1});
        COMPARE_COLOR(probe(-0.7F, 0), {0.6, 0, 0.8}, 0.05F);
        const Picture ids = studio.draw(inspecting("ids"));
        QVERIFY(!isNear(ids.at(pixelOf(-1, 0)), ids.at(pixelOf(1, 0))));
        QCOMPARE(probe(-1, 0).x, 1.0F);
        QCOMPARE(probe(1, 0).x, 2.0F);
        studio.draw(inspecting("smoothNormals"));
        COMPARE_COLOR(probe(1.47F, 0.47F), glm::normalize(white), 0.06F);
        studio.draw(inspecting("edges"));
        COMPARE_WITHIN(probe(0.75F, 0).x, 10.5, 0.1);
    }

    void inspectsAnEffect_data() { addSampleRows(); }
    void inspectsAnEffect() {
        studio.add("Cube", "cube");
        studio.add("Other", "cube", "#ff0000", {-1.4, 0, 0});
        studio.addEffect("hull", {{"innerLines", false}}, {"Cube"});
        studio.addEffect("outline", {{"width", 20}}, {"Cube"});
        studio.addEffect(studio.writeEffect("#pragma buffer first\n#pragma buffer second divisor(2)\n"
                                            "#pragma pass fill draw(screen) into(second)\n"
                                            "vec4 fill(Fragment f) { return vec4(3.0, 0.5, 0.0, 1.0); }\n"));
        studio.restage();

        COMPARE_COLOR(studio.draw(inspecting("stencil", 0)).at(pixelOf(0, 0)), white);
        QCOMPARE(probe(-1.4F, 0).x, 0.0F);
        for (const int effect : {0, 1}) {
            studio.draw(inspecting("distance", effect));
            COMPARE_WITHIN(probe(0.75F, 0).x, 10.5, 0.3);
            QCOMPARE(probe(0, 0).z, 1.0F);
        }
        COMPARE_COLOR(studio.draw(inspecting("buffer", 2, 1)).at(pixelOf(0, 0)), {1, 0.5, 0});
        studio.still.size = {8, 8};
        studio.draw();
        COMPARE_COLOR(probe(0, 0), {3, 0.5, 0});
    }

    void highlightIsThinAndNeverTints_data() { addSampleRows(); }
    void highlightIsThinAndNeverTints() {
        studio.add("Cube", "cube");
        studio.add("Other", "cube", "#ff0000", {-1.4, 0, 0});
        studio.restage();
        for (const float scale : {1.0F, 2.0F}) {
            studio.still.pixelScale = scale;
            const Picture picture = studio.draw({.overlays = {highlightOf({"Cube"})}});
            COMPARE_WITHIN(picture.sum().b / 160, 1.5 * scale, 0.25);
            COMPARE_WITHIN(picture.sum().r - picture.sum().b / 4, 3200, 3);
        }
        QCOMPARE(studio.draw({.overlays = {highlightOf({})}}).differences(studio.draw()), 0);
    }

    void gridLiesOnTheGroundBehindObjects_data() { addSampleRows(); }
    void gridLiesOnTheGroundBehindObjects() {
        studio.project.camera->position = {0, 6, 0};
        studio.add("Cube", "cube", "#00ff00", {0, 1, 0});
        studio.restage();
        const Picture picture = studio.draw({.overlays = {engineEffect("grid.glsl", studio.assets)}});
        COMPARE_COLOR(picture.at(pixelOf(0, 0)), green);
        QVERIFY(picture.at(pixelOf(1.5F, 0)).r > 2 * picture.at(pixelOf(1.5F, 0)).b);
        QVERIFY(picture.at(pixelOf(0, 1.25F)).b > 2 * picture.at(pixelOf(0, 1.25F)).r);
        QVERIFY(picture.at(pixelOf(1, 0.75F)).g > 0.005F);
        QCOMPARE(picture.at(pixelOf(1.5F, 0.75F)), black);
    }

    void orbitingSlidingAndSelectingMakeNothingNew() {
        studio.still.samples = 4;
        studio.project.light.shadows = true;
        studio.add("Cube", "cube").material.reset();
        studio.add("Ball", "sphere", "#ff0000", {1, 0, 0});
        studio.addEffect("wireframe");
        studio.addEffect("hull");
        studio.addEffect("outline").targets.kind = Targets::Kind::Selection;
        const auto frame = [&] {
            studio.restage();
            return studio.draw({.overlays = {highlightOf(studio.project.selection)}});
        };
        studio.add("Far", "torus", "#00ff00", {6, 0, 0}); // out of view at first
        for (int index = 0; index < rehearsalCount; ++index) {
            Stage stage = studio.restage();
            PlanOptions options{.overlays = {highlightOf({})}};
            makeRehearsal(Rehearsal(index), stage, options);
            const FramePlan plan = planFrame(stage, 0, studio.view(), studio.assets.meshVariants(), options);
            while (!studio.renderer().rehearse(plan, {})) {
            }
        }
        frame();
        const GlCounters before = glCounters;
        for (const QStringList& selection : {QStringList{"Ball"}, {}, {"Ball", "Cube", "Far"}, {"Cube"}}) {
            studio.project.selection = selection;
            for (const int width : {0, 1, 14, 40, 256}) {
                studio.project.camera = orbited(*studio.project.camera, 37, 3);
                for (EffectEntry& effect : studio.project.effects)
                    effect.values["width"] = width;
                frame();
            }
        }
        QCOMPARE(glCounters.compiles, before.compiles);
        QCOMPARE(glCounters.meshUploads, before.meshUploads);
        QCOMPARE(glCounters.allocations, before.allocations);
    }

    void holdsBackALoopThatAValueMakesLong() {
        const QByteArray loop = "uniform int turns = 1;\nvec4 spin(Fragment f) {\nvec4 x = f.world.xyzx;\n"
                                "for (int i = 0; i < turns; ++i) x = sin(x * 1.3) + cos(x.yzwx);\nreturn x;\n}\n";
        SpeedGuard guard(studio.assets);
        SceneObject& ball = studio.add("Ball", "sphere");
        ball.material = {.effect = studio.writeEffect("#pragma pass spin draw(surface)\n" + loop)};
        studio.addEffect(studio.writeEffect("#pragma pass spin\n" + loop));
        Diagnostics problems;
        QCOMPARE(&guard.withoutSlowLooks(studio.restage(), {64, 64}, problems), &studio.stage);
        QVERIFY(problems.empty());
        ball.material->values["turns"] = studio.project.effects[0].values["turns"] = 60000;
        const Stage& safe = guard.withoutSlowLooks(studio.restage(), {3840, 2160}, problems);
        QCOMPARE(problems.items().size(), 2U);
        QVERIFY(!safe.effects[0].enabled);
        QVERIFY(safe.materials[0].look.effect != studio.stage.materials[0].look.effect);
    }

    void aLargeMeshArrivesOverSeveralFrames() {
        studio.add("Ball", "sphere");
        const PlanOptions options;
        const FramePlan plan = planFrame(studio.restage(), 0, studio.view(), studio.assets.meshVariants(), options);
        const Picture whole = studio.draw();
        Renderer fresh;
        int frames = 1;
        while (fresh.render(plan, {.uploadBytes = 8000}).awaitsUploads && frames < 100)
            ++frames;
        QVERIFY(frames > 2 && frames < 100);
        QCOMPARE(whole.differences({fresh.readImage()}, 0), 0);
    }

    void holdsBackAnEndlessLoop() {
        const auto trial = [&](const QString& path) {
            return SpeedGuard(studio.assets).check(Look::withDefaults(studio.assets.effect(path).effect), {1280, 720});
        };
        const QString endless = studio.writeEffect("#pragma pass spin\nvec4 spin(Fragment f) {\n"
                                                   "float x = f.world.x;\nwhile (x < 9.0) x = sin(x * 1.3) + cos(x);\n"
                                                   "return vec4(x);\n}\n");
        const Diagnostics problems = trial(endless);
        QVERIFY(problems.hasErrors());
        QCOMPARE(problems.items()[0].file, endless);
        QCOMPARE(problems.items()[0].line, 2);
        QCOMPARE(
            trial(studio.writeEffect("#pragma pass plain\nvec4 plain(Fragment f) { return vec4(1.0); }\n")).toString(),
            QString());
    }
};

LIMN_TEST(EditorViewsTest)
#include "EditorViewsTest.moc"
