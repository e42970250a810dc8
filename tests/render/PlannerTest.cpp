#include "core/frame/Planner.h"
#include "core/base/Library.h"
#include "core/frame/StackReach.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QTest>

#include <set>

using namespace limn;

/// Needs no GL.
class PlannerTest : public QObject {
    Q_OBJECT

    Assets assets;
    Project project;
    Stage stage;
    const PlanOptions options;

    void addShapes(int count, const QString& shape = "cube") {
        for (int index = 0; index < count; ++index)
            project.objects.push_back({.name = QString::number(project.objects.size()),
                                       .shape = shape,
                                       .position = {0, 0, -0.01 * double(project.objects.size())}});
    }
    FramePlan plan(int samples = 1) {
        stage = stageProject(project, assets);
        const Camera camera{.position = {0, 0, 6}, .orthographic = true, .height = 4};
        View view = makeView(camera, stage, 0, {400, 400});
        view.samples = samples;
        return planFrame(stage, 0, view, assets.meshVariants(), options);
    }
    static size_t drawsIn(const FramePlan& plan) {
        size_t count = 0;
        for (const Step& step : plan.steps)
            count += step.draws.size();
        return count;
    }

private slots:
    void init() { project = {}; }

    void surfacesComeFirstAndThenEffectsInTheirOrder() {
        addShapes(2);
        project.objects[0].material = {.effect = "unlit", .values = {{"color", "#ffffff80"}}};
        project.effects = {{.effect = "height-fog"}, {.effect = "bloom"}, {.effect = "ink"}};
        const QStringList labels = plan().labels();
        QCOMPARE(labels.filter(QRegularExpression("^(opaque|transparent) surfaces|height-fog")),
                 QStringList({"opaque surfaces", "height-fog: even behind transparent surfaces", "transparent surfaces",
                              "height-fog: even"}));
        QCOMPARE(labels.last(3), QStringList({"bloom: glow", "ink: lines", "present"}));
    }

    void aGridIsTakenForSmallTrianglesAndForRefining() {
        addShapes(100);
        stage = stageProject(project, assets);
        const auto layoutAt = [&](int side, const std::optional<RefinedFrame>& refined = {}) {
            View view = makeView(Camera(), stage, 0, glm::ivec2(side));
            view.samples = 4;
            view.profile = {.gridDensity = 0.1, .largestGrid = 1000};
            view.refined = refined;
            return planFrame(stage, 0, view, assets.meshVariants(), options).layout;
        };
        QCOMPARE(layoutAt(100), SampleLayout::Grid);
        QCOMPARE(layoutAt(400), SampleLayout::Multisample);
        QCOMPARE(layoutAt(400, RefinedFrame()), SampleLayout::Grid);
        QCOMPARE(layoutAt(501, RefinedFrame()), SampleLayout::Multisample);
    }

    void thePictureIsCopiedAgainOnlyForGlassThatOverlaps() {
        addShapes(2);
        for (SceneObject& object : project.objects)
            object.material = {.effect = "standard", .values = {{"transmission", 1}}};
        QCOMPARE(plan().labels().count("copy what is behind glass"), 1);
        project.objects[1].position.x = 1.4;
        QCOMPARE(plan().labels().count("copy what is behind glass"), 0);
    }

    void disabledEffectsCostNothing() {
        addShapes(1);
        for (const QString& effect : builtInEffects())
            project.effects.push_back({.effect = effect, .enabled = false});
        const FramePlan frame = plan();
        QCOMPARE(frame.labels(), QStringList({"clear", "opaque surfaces", "clear image", "present"}));
        QVERIFY(!frame.steps[1].writes.ids && !frame.steps[1].writes.normals);
        QCOMPARE(frame.steps[1].draws[0].style.recipe.layers.size(), 1U);
    }

    void theScenesEdgesAreFoundAgainOnlyAfterItsDepthChanges() {
        addShapes(2);
        const EffectEntry scan{.effect = "scan", .exclude = {"0"}};
        project.effects = {scan, {.effect = "see-through", .exclude = {"1"}}, scan};
        QCOMPARE(plan(4).labels().count("find edges"), 1);
        const test::Folder folder;
        project.effects[1] = {.effect = folder.write("e.glsl", "#pragma effect 1\n#pragma pass p write(depth)\n"
                                                               "vec4 p(Fragment f) { return vec4(1); }")};
        QCOMPARE(plan(4).labels().count("find edges"), 2);
    }

    void eachEffectIsLentAStencilBitOfItsOwn() {
        addShapes(1);
        project.effects.assign(9, {.effect = "hull"});
        const FramePlan frame = plan();
        std::set<int> bits;
        for (const Step& step : frame.steps)
            if (step.pass->origin && !step.draws.empty())
                bits.insert(step.draws[0].style.state.stencil.writeMask);
        QCOMPARE(bits, std::set<int>({1, 2, 4, 8, 16, 32, 64, 128}));
        QCOMPARE(frame.labels().count("hull: clear stencil"), 1);
    }

    void valuesAndViewsLeaveTheGraphAsItIs() {
        addShapes(2);
        for (const QString& effect : builtInEffects())
            project.effects.push_back({.effect = effect, .targets = {Targets::Kind::Selection}});
        GraphCache graphs;
        const auto graph = [&] { return graphOf(stageProject(project, assets), {.graphs = &graphs}); };
        const auto first = graph();
        project.selection = QStringList{"1"};
        project.light.shadows = project.light.toneMapping = true;
        for (EffectEntry& effect : project.effects) {
            effect.values = {{"width", 90}, {"separate", true}, {"throughWalls", true}};
            QCOMPARE(graph(), first);
            effect.enabled = false;
            QCOMPARE(graph(), first);
        }
        project.effects.pop_back();
        QVERIFY(graph() != first);
    }

    void nothingIsClearedOrResolvedThatIsNotRead() {
        addShapes(1);
        project.backgroundTop = Color();
        project.effects = {{.effect = "bloom"}, {.effect = "ink"}};
        const FramePlan frame = plan();
        const Writes& cleared = frame.steps[0].writes;
        QVERIFY(cleared.depth && !cleared.color && !cleared.ids && !cleared.normals);
        QCOMPARE(frame.labels().filter("clear").size(), 1);
        QCOMPARE(frame.labels().filter("copy").size(), 1);
    }

    void buffersWhoseLivesDoNotOverlapShareStorage() {
        addShapes(1);
        const auto textures = [&](size_t copies) {
            project.effects.assign(copies, {.effect = "bloom"});
            project.effects.insert(project.effects.end(), copies, {.effect = "outline"});
            std::set<std::string> storage;
            for (const FramePlan frame = plan(); const Resource& resource : frame.graph->resources)
                storage.insert(resource.storage);
            return storage.size();
        };
        QCOMPARE(textures(5), textures(1));
    }

    void theStacksReachAddsUpAlongItsPasses() {
        addShapes(1);
        const auto reach = [&] { return reachOfStack(stageProject(project, assets), 2); };
        project.effects = {{.effect = "height-fog"}, {.effect = "outline"}};
        QCOMPARE(reach(), glm::ivec2(0));
        project.effects = {{.effect = "bloom", .values = {{"radius", 300}}}};
        QCOMPARE(reach(), glm::ivec2(2 * (100 + 300) + 2 + 4 + 4 + 4 + 8 + 8));
    }

    void copiesShareADrawAndGoFromNearToFar() {
        addShapes(50);
        addShapes(50, "cone");
        project.objects[0].scale.x = -1;
        const FramePlan frame = plan();
        QCOMPARE(frame.steps[1].draws.size(), 3U);
        for (const Draw& draw : frame.steps[1].draws)
            QVERIFY(std::ranges::is_sorted(std::span(frame.instances).subspan(draw.firstInstance, draw.instanceCount),
                                           {}, &Instance::id));
    }

    void stepsAndDrawsDoNotGrowWithTheTargets() {
        for (const QString& effect : builtInEffects())
            project.effects.push_back({.effect = effect, .exclude = {"0"}});
        addShapes(3);
        const FramePlan few = plan();
        addShapes(100);
        const FramePlan many = plan();
        QCOMPARE(many.labels(), few.labels());
        QCOMPARE(drawsIn(many), drawsIn(few));
    }

    void whatIsOutOfViewIsCulled() {
        addShapes(3);
        project.objects[0].position.x = 2.6;
        project.objects[1].position.y = -2.4;
        QCOMPARE(plan().instances.size(), 2U);
    }

    void targetsAreDrawnAgainOnlyIfSomethingCanHideThem() {
        addShapes(2);
        project.effects = {{.effect = "outline"}};
        QCOMPARE(plan().triangles(), 24);
        project.effects[0].exclude = {"0"};
        QCOMPARE(plan().triangles(), 36);
    }

    void thePaintedAreaIsTightUnlessAPassCanPaintAnywhere() {
        addShapes(1);
        QCOMPARE(plan().painted.size.x / 10, 10);
        project.effects = {{.effect = "outline", .values = {{"width", 30}}}};
        QCOMPARE(plan().painted.size.x / 10, 21);
        project.effects = {{.effect = "hull"}};
        QCOMPARE(plan().painted.size.x, 400);
    }

    void thePaintedAreaFollowsALargeMeshAndNotItsBounds() {
        constexpr int sides = 9000;
        QByteArray disc = "v 0 0 0\n";
        for (int side = 0; side < sides; ++side) {
            const double angle = glm::radians(360.0 * side / sides);
            disc += QString("v %1 %2 0\n").arg(std::cos(angle)).arg(std::sin(angle)).toUtf8();
        }
        for (int side = 0; side < sides; ++side)
            disc += QString("f 1 %1 %2\n").arg(side + 2).arg((side + 1) % sides + 2).toUtf8();
        const test::Folder folder;
        project.objects.push_back({.name = "Disc", .model = folder.write("disc.obj", disc), .rotation = {0, 0, 45}});

        // The disc is 200 pixels wide, and its turned bounds 283.
        const Region painted = plan().painted;
        for (const int axis : {0, 1}) {
            QVERIFY(painted.origin[axis] <= 100 && painted.origin[axis] + painted.size[axis] >= 300);
            QVERIFY2(painted.size[axis] < 225, qPrintable(QString::number(painted.size[axis])));
        }
    }
};

LIMN_TEST(PlannerTest)
#include "PlannerTest.moc"
