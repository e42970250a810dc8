#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/editing/PresetFiles.h"
#include "core/project/CameraKeys.h"
#include "core/project/ProjectFile.h"
#include "core/scene/Shapes.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Mutation.h"
#include "tests/support/Suite.h"

using namespace limn;

namespace {

const QString samples = LIMN_SOURCE_DIR "/tests/samples/format-1";

QByteArray sample(const QString& name) {
    Diagnostics diagnostics;
    return readFile(samples + '/' + name, limits::projectBytes, diagnostics).value();
}

QByteArray mutated(const QByteArray& text, QRandomGenerator& random) {
    if (random.bounded(4) == 0)
        return test::mutatedText(text, random);
    QJsonValue value = QJsonDocument::fromJson(text).object();
    for (int changes = random.bounded(1, 5); changes > 0; --changes)
        value = test::mutatedJson(value, random);
    return QJsonDocument(value.toObject()).toJson();
}

/// With each parameter's type, and its choices.
QStringList describe(const Effect& effect) {
    static const QStringList types{"", "2", "3", "4", ":int", ":bool", ":map"};
    QStringList words;
    for (const Parameter& parameter : effect.parameters) {
        words << parameter.name +
                     (parameter.meaning == Parameter::Meaning::Color ? ":color" : types[int(parameter.type)]);
        for (const QString& choice : parameter.choices)
            words << parameter.name + '=' + choice;
    }
    return words;
}

} // namespace

/// What users' files rely on. Add to these lists; never take from them.
class CompatibilityTest : public QObject {
    Q_OBJECT

private slots:
    void projectOfFormat1OpensWhole() {
        Diagnostics diagnostics;
        const Project project = loadProject(samples + "/everything.limn", diagnostics).value();
        VERIFY_SILENT(diagnostics);
        QCOMPARE(project.background.toHex() + project.backgroundTop->toHex(), "#102030#405060");
        QVERIFY(project.camera == (Camera{{}, {1, 2, 3}, {0, 0.5, 0}, 30, true, 6}));
        const auto color = [](const char* hex) { return Color::fromHex(hex).value(); };
        QVERIFY(project.light == (Light{.azimuth = 10,
                                        .elevation = 20,
                                        .sunColor = color("#ffeedd"),
                                        .sunIntensity = 2,
                                        .shadows = true,
                                        .shadowSoftness = 0.75,
                                        .skyColor = color("#aabbcc"),
                                        .groundColor = color("#332211"),
                                        .ambientIntensity = 0.25,
                                        .panorama = samples + "/art/sky.png",
                                        .panoramaRotation = 90,
                                        .exposure = -1,
                                        .toneMapping = true}));
        QVERIFY(project.timeline == (Timeline{{}, 1.5, 8, false}));
        const SceneObject crate{.name = "Crate", .shape = "cube", .material = MaterialEntry{.use = "Paint"}};
        QVERIFY(project.objects.at(0) == (SceneObject{.name = "Tank",
                                                      .model = samples + "/art/tank.gltf",
                                                      .clip = "Drive",
                                                      .position = {0.1, 0, 0},
                                                      .rotation = {0, 30, 0},
                                                      .scale = {1, 2, -1},
                                                      .children = {crate}}));
        QVERIFY(project.objects.at(1).material == (MaterialEntry{{}, {}, {}, "toon", {{"bands", 3}}, true, 2100}));
        QVERIFY(project.assignments.at(0) == (Assignment{{}, "Tank/Hull/Turret", 0, {.use = "Paint"}}));
        QVERIFY(project.effects.at(1).screen);

        Assets assets;
        const Stage stage = stageProject(project, assets);
        QCOMPARE(stage.diagnostics.toString().section(": ", 1),
                 "warning: 'Tank/Hull/Turret' has no UVs, so its texture 'colorMap' shows as one flat color");
        QVERIFY(stage.panorama);
        QCOMPARE(stage.scene->seeds[0].clip, 0);
        QStringList drawnWith;
        for (const int material : stage.partMaterials)
            drawnWith << (material == Stage::notDrawn
                              ? "hidden"
                              : QFileInfo(stage.materials[material].look.effect->files[0]).baseName());
        QCOMPARE(drawnWith.join(' '), "standard unlit hidden unlit toon");
        QStringList stack;
        for (const StagedEffect& effect : stage.effects) {
            stack << effect.name + (effect.enabled ? " on " : " off ");
            for (const Part& part : stage.scene->parts)
                stack.last() += effect.targets(part.node) ? 'x' : '-';
        }
        QCOMPARE(stack, QStringList({"outline on -x---", "hull off xxxx-", "sea on xxxx-"}));
        const auto value = [&](int effect, const char* name) {
            const Look& look = stage.effects[effect].look;
            return look.values.at(look.effect->parameterIndex(name)).numbers;
        };
        COMPARE_NEAR(value(0, "color"), glm::vec4(255, 136, 0, 128) / 255.0F);
        COMPARE_NEAR(value(1, "color"), glm::vec4(2, 0.5, 0, 1));
        COMPARE_NEAR(glm::vec3(value(0, "width").x, value(0, "separate").x, value(1, "units").x), glm::vec3(8, 1, 1));
        QCOMPARE(stage.effects[2].look.effect->passes.size(), 4);
        QCOMPARE(formatProject(project, samples), sample("everything.limn"));
    }

    void presetOfFormat1OpensWhole() {
        Diagnostics diagnostics;
        const Preset preset = loadPreset(samples + "/everything.limnpreset", diagnostics).value();
        VERIFY_SILENT(diagnostics);
        QCOMPARE(preset.name, "Everything");
        QVERIFY(preset.material == (MaterialEntry{{}, {}, {}, "toon", {{"bands", 3}}, true, 2100}));
        QVERIFY(preset.effects.at(0) ==
                (EffectEntry{.effect = "outline", .name = "line", .enabled = false, .values = {{"width", 6}}}));
        Assets assets;
        const Stage stage = stageProject({.effects = preset.effects}, assets);
        VERIFY_SILENT(stage.diagnostics);
        QCOMPARE(stage.effects.at(1).look.effect->parameterNames(), QStringList({"tint", "pattern"}));
        QCOMPARE(stage.effects[1].look.values[1].texture.image->pixels.pixelColor(0, 0), QColor(Qt::red));
    }

    void shotOfFormat1OpensWhole() {
        Diagnostics diagnostics;
        const Project project = loadProject(samples + "/shot.limn", diagnostics).value();
        VERIFY_SILENT(diagnostics);
        QVERIFY(project.timeline == (Timeline{.fps = 24, .loopStart = 1, .loopEnd = 3}));
        QCOMPARE(cameraAt(project.cameras.at("Close"), 1).fov, 25.0);
        QVERIFY(project.parts.at(0) == (PartEntry{{}, "Tank/Hull/Turret", {0, 1, 0}, {0, 90, 0}, {2, 2, 2}}));
        QVERIFY(project.snapshots.at(0) == (Snapshot{.name = "Inked",
                                                     .background = Color::fromHex("#102030").value(),
                                                     .backgroundTop = Color::fromHex("#405060"),
                                                     .light = {.exposure = 1},
                                                     .objects = {"Tank"},
                                                     .materials = {{.name = "Flat", .effect = "unlit"}},
                                                     .assignments = {{.node = "Tank", .material = {.use = "Flat"}}},
                                                     .effects = {{.effect = "ink"}}}));
        Assets assets;
        Stage stage = stageProject(project, assets);
        VERIFY_SILENT(stage.diagnostics);
        const ClipTiming& clip = stage.clipTimings.at(0);
        QVERIFY(clip.speed == 2 && clip.offset == -1 && !clip.loops);
        stage.seek(1);
        const StagedEffect& hull = stage.effects.at(0);
        QVERIFY(hull.enabled && stage.background.toHex() == "#ffffff" && std::abs(stage.light.azimuth - 360) < 0.01);
        QCOMPARE(hull.look.values.at(hull.look.effect->parameterIndex("width")).numbers.x, 4.0);
        QCOMPARE(QJsonDocument::fromJson(formatProject(project, samples)),
                 QJsonDocument::fromJson(sample("shot.limn")));
    }

    void lookOfFormat1OpensWhole() {
        Diagnostics diagnostics;
        const Preset preset = loadPreset(samples + "/look.limnpreset", diagnostics).value();
        VERIFY_SILENT(diagnostics);
        QVERIFY(preset == (Preset{.name = "Look",
                                  .effects = {{.effect = "hull",
                                               .targets = {Targets::Kind::Listed, {materialTarget("Skin")}},
                                               .exclude = {materialTarget("Eyes")}}},
                                  .materials = {{.name = "Eyes", .effect = "unlit", .inherit = true}},
                                  .light = {{"toneMapping", true}},
                                  .background = Color::fromHex("#102030"),
                                  .backgroundTop = Color::fromHex("#405060")}));
    }

    void releasedEffectsKeepTheirParameters_data() {
        QTest::addColumn<QString>("released");
        const QString surface =
            "color:color colorMap:map vertexColors:bool alphaMode=auto alphaMode=opaque alphaMode=mask "
            "alphaMode=blend alphaCutoff twoSided:bool tiling2 offset2 rotation useUv2:bool ";
        QTest::newRow("outline") << "width color:color hiddenColor:color fill:color softness separate:bool";
        QTest::newRow("hull")
            << "width units=pixels units=world units=object color:color smoothNormals:bool innerLines:bool "
               "throughWalls:bool widthMap:map vertexWidth:bool";
        QTest::newRow("wireframe")
            << "width color:color hiddenColor:color emission:color intensity edges=polygons edges=triangles";
        QTest::newRow("height-fog") << "color:color start end density sky falloff noiseAmount noiseSize drift3";
        QTest::newRow("scan") << "color:color center3 startTime speed width repeat throughWalls:bool";
        QTest::newRow("see-through") << "color:color power cutoff inflate";
        QTest::newRow("bloom") << "threshold intensity radius tint:color";
        QTest::newRow("dissolve") << "amount size speed edgeColor:color edgeWidth intensity";
        QTest::newRow("ink") << "width color:color depthStep creaseAngle objectEdges:bool";
        QTest::newRow("unlit") << "color:color colorMap:map tiling2 offset2 twoSided:bool";
        QTest::newRow("toon") << surface + "bands:int shadeColor:color threshold softness rimColor:color rimWidth "
                                           "highlightColor:color highlightSize";
        QTest::newRow("standard") << surface +
                                         "metallic metallicMap:map roughness roughnessMap:map lit:bool normalMap:map "
                                         "normalScale occlusionMap:map occlusionStrength occlusionUv2:bool "
                                         "emissive:color emissiveMap:map emissiveStrength";
        QTest::newRow("hull, 1b6f2f3") << "vertexChannel:int vertexChannel=red vertexChannel=green vertexChannel=blue "
                                          "vertexChannel=alpha fromSurface:bool";
        QTest::newRow("outline, 1b6f2f3") << "matchHidden:bool";
        QTest::newRow("scan, 1b6f2f3") << "paints:bool";
        QTest::newRow("hologram, 1b6f2f3") << "glow:color colorMap:map fill rim lines spacing speed";
        QTest::newRow("mtoon, 1b6f2f3")
            << "writeDepth:bool shadeColor:color shadeMap:map shadingShift shadingShiftMap:map shadingShiftScale "
               "shadingToony giEqualization normalMap:map normalScale emissive:color emissiveMap:map emissiveStrength "
               "matcapMap:map matcapColor:color rimGlow:color rimPower rimLift rimMap:map rimLighting outlineWidth "
               "outlineUnits:int outlineUnits=world outlineUnits=screen outlineWidthMap:map outlineColor:color "
               "outlineLighting scrollSpeed2 spinSpeed animationMap:map opacityMap:map";
        QTest::newRow("shadow-catcher, 1b6f2f3") << "shadowColor:color";
        QTest::newRow("standard, 1b6f2f3")
            << "heightMap:map heightScale ior specular specularMap:map specularColor:color specularColorMap:map "
               "glossMap:map anisotropy anisotropyRotation anisotropyMap:map clearcoat clearcoatMap:map "
               "clearcoatRoughness clearcoatRoughnessMap:map clearcoatNormalMap:map clearcoatNormalScale "
               "sheenColor:color sheenColorMap:map sheenRoughness sheenRoughnessMap:map iridescence iridescenceMap:map "
               "iridescenceIor iridescenceThickness iridescenceThicknessMap:map iridescenceThinnest transmission "
               "transmissionMap:map thickness thicknessMap:map attenuationColor:color attenuationDistance dispersion "
               "translucency translucencyMap:map translucencyColor:color translucencyColorMap:map opacityMap:map";
        QTest::newRow("toon, 1b6f2f3")
            << "shadeMap:map ramp:map shadeMaskMap:map rimMaskMap:map highlightMaskMap:map matcapMap:map "
               "matcapColor:color matcapMode:int matcapMode=add matcapMode=multiply normalMap:map normalStrength "
               "glowColor:color emissiveMap:map opacityMap:map";
    }

    void releasedEffectsKeepTheirParameters() {
        QFETCH(QString, released);
        const ParsedEffect parsed = parseEffect(effectPath(QString(QTest::currentDataTag()).section(',', 0, 0)));
        VERIFY_SILENT(parsed.diagnostics);
        const QStringList present = describe(*parsed.effect);
        for (const QString& word : released.split(' '))
            QVERIFY2(present.contains(word), qPrintable(word));
    }

    /// Those that no picture shows.
    void releasedHintsKeepTheirMeaning() {
        const QString language = LIMN_SOURCE_DIR "/tests/samples/release-1b6f2f3/language/";
        const auto maps = parseEffect(language + "maps.glsl").effect;
        const auto named = [&](const char* name) { return maps->parameters.at(maps->parameterIndex(name)); };
        QCOMPARE(named("rough").range.value_or(Parameter::Range()).power, 2.0);
        QVERIFY(named("rough").added == 0.25 && !named("rough").addedFits);
        QVERIFY(named("depth").added == 0.2 && named("depth").addedFits);
        const Parameter::Slot slot = named("roughMap").slot;
        QCOMPARE(slot.kinds, QStringList({"roughness", "gloss"}));
        QVERIFY(slot.channel == 1 && slot.multiplier == "rough" && slot.neutral == 0.75);
        QVERIFY(named("bumps").needsTangents);
        QVERIFY(parseEffect(language + "screen.glsl").effect->needsNonTargets);
        QVERIFY(parseEffect(language + "fold.glsl").effect->parameters.at(1).foldsWith == 0);
    }

    void releasedShapesStay() {
        for (const char* name : {"cube", "sphere", "plane", "cylinder", "cone", "torus", "capsule", "terrain"})
            QVERIFY2(shapeModel(name), name);
    }

    void mutatedProjectsOpenOrSayWhy() {
        const QByteArray original = sample("everything.limn");
        const QString path = samples + "/mutated.limn";
        QRandomGenerator random(2);
        Assets assets;
        int opened = 0;
        for (int round = 0; round < 1500; ++round) {
            const QByteArray text = mutated(original, random);
            Diagnostics diagnostics;
            const auto project = parseProject(text, path, diagnostics);
            QVERIFY2(project || diagnostics.hasErrors(), text.constData());
            if (!project)
                continue;
            ++opened;
            const Stage stage = stageProject(*project, assets);
            QCOMPARE(stage.poseAt(1)->partBounds.size(), stage.partMaterials.size());
            QCOMPARE(stage.effects.size(), project->effects.size());
            for (const Diagnostic& problem : stage.diagnostics.items())
                QVERIFY2(!problem.file.isEmpty(), qPrintable(problem.text));
            const QByteArray saved = formatProject(*project, samples);
            QVERIFY2(parseProject(saved, path, diagnostics) == project, text.constData());
        }
        QVERIFY(opened > 500);
    }

    void mutatedPresetsApplyOrSayWhy() {
        const test::Folder folder;
        const QByteArray original = sample("everything.limnpreset");
        QRandomGenerator random(3);
        Assets assets;
        const Project start{.objects = {{.shape = "cube"}}};
        const auto scene = stageProject(start, assets).scene;
        int applied = 0;
        for (int round = 0; round < 500; ++round) {
            const QByteArray text = mutated(original, random);
            Diagnostics diagnostics;
            const auto preset = loadPreset(folder.write("mutated.limnpreset", text), diagnostics);
            QVERIFY2(preset || diagnostics.hasErrors(), text.constData());
            if (!preset)
                continue;
            ++applied;
            Project project = start;
            applyPreset(project, *scene, *preset, {});
            const Stage stage = stageProject(project, assets);
            QCOMPARE(stage.effects.size(), preset->effects.size());
            QVERIFY(stage.materials.at(0).look.effect);
        }
        QVERIFY(applied > 100);
    }
};

LIMN_TEST(CompatibilityTest)
#include "CompatibilityTest.moc"
