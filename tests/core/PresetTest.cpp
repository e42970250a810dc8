#include "core/editing/PresetFiles.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

using namespace limn;

class PresetTest : public QObject {
    Q_OBJECT

private slots:
    void aPresetCarriesItsFilesToAnotherFolder() {
        const test::Folder elsewhere;
        Diagnostics diagnostics;
        {
            const test::Folder home;
            home.write("lib/tint.glsl", "#include \"limn/noise.glsl\"\nuniform float tint = 0.25;\n");
            const QString shader =
                home.write("effects/stripes.glsl", "#pragma effect 1\n#include \"../lib/tint.glsl\"\n"
                                                   "uniform sampler2D map;\n#pragma pass paint\n"
                                                   "vec4 paint(Fragment f) { return vec4(tint); }\n");
            const Preset preset{
                .effects = {{.effect = shader,
                             .targets = {Targets::Kind::Listed, {"Tank"}},
                             .values = {{"map", home.write("a/map.png", test::png({Qt::red}))}}}},
                .material = MaterialEntry{.effect = "unlit",
                                          .values = {{"colorMap", home.write("b/map.png", test::png({Qt::blue}))}}}};
            Assets assets;
            QVERIFY(savePreset(preset, elsewhere.path("Stripes.limnpreset"), assets, diagnostics));
            QVERIFY(!elsewhere.read("Stripes.limnpreset").contains(home.path().toUtf8()));
        }
        const Preset preset = loadPreset(elsewhere.path("Stripes.limnpreset"), diagnostics).value();
        VERIFY_SILENT(diagnostics);
        QCOMPARE(preset.name, "Stripes");
        QVERIFY(QFile::remove(elsewhere.path("Stripes.limnpreset")));

        Assets assets;
        const Stage stage = stageProject(
            {.objects = {{.shape = "cube", .material = preset.material}}, .effects = preset.effects}, assets);
        VERIFY_SILENT(stage.diagnostics);
        const auto texel = [](const Look& look, const char* name) {
            return look.values.at(look.effect->parameterIndex(name)).texture.image->pixels.pixelColor(0, 0);
        };
        QCOMPARE(stage.effects[0].look.values[0].numbers.x, 0.25);
        QCOMPARE(texel(stage.effects[0].look, "map"), QColor(Qt::red));
        QCOMPARE(texel(stage.materials[0].look, "colorMap"), QColor(Qt::blue));
    }

    void aMissingFileStopsTheSave() {
        const test::Folder folder;
        Assets assets;
        Diagnostics diagnostics;
        QVERIFY(!savePreset({.effects = {{.effect = folder.path("gone.glsl")}}}, folder.path("a.limnpreset"), assets,
                            diagnostics));
        VERIFY_SAYS(diagnostics, "gone.glsl: error: the file does not exist");
        QVERIFY(!QFile::exists(folder.path("a.limnpreset")));
    }

    void filesThatItDoesNotCarryLieBesideIt() {
        const test::Folder folder;
        Diagnostics diagnostics;
        const QString path =
            folder.write("a.limnpreset", "{\"limn-preset\": 1, \"effects\": [{\"effect\": \"own.glsl\"}]}");
        QCOMPARE(loadPreset(path, diagnostics).value().effects[0].effect, folder.path("own.glsl"));
    }

    void wrongPresetsAreRefused() {
        const test::Folder folder;
        const auto refusal = [&](QByteArray text) {
            Diagnostics diagnostics;
            return loadPreset(folder.write("a.limnpreset", text.replace('\'', '"')), diagnostics)
                       ? "opened"
                       : diagnostics.toString();
        };
        VERIFY_CONTAINS(refusal("{'limn-preset': 7}"), "format version 7 is unknown");
        VERIFY_CONTAINS(refusal("{'limn-preset': 1,\n'files': {'../a.glsl': ''}}"),
                        "a.limnpreset:2: error: the carried file '../a.glsl'");
        VERIFY_CONTAINS(refusal("{'limn-preset': 1, 'files': {'a.glsl': 'no base64!'}}"), "the carried file 'a.glsl'");
    }

    void applyingNamesEffectsApartAndKeepsToTheTargets() {
        Assets assets;
        Project project{.objects = {{.name = "A", .shape = "cube"}, {.name = "B", .shape = "cube"}},
                        .selection = {"B"},
                        .effects = {{.effect = "outline"}}};
        const Preset preset{.effects = {{.effect = "outline"}, {.effect = "hull"}},
                            .material = MaterialEntry{.effect = "toon"}};
        applyPreset(project, *stageProject(project, assets).scene, preset, {Targets::Kind::Selection});
        QCOMPARE(project.effects.at(1).displayName(), "outline 2");
        QCOMPARE(project.effects.at(2).displayName(), "hull");
        QCOMPARE(project.effects[2].targets.kind, Targets::Kind::Selection);
        QVERIFY(!project.objects[0].material);
        QCOMPARE(project.objects[1].material.value().effect, "toon");
    }
};

LIMN_TEST(PresetTest)
#include "PresetTest.moc"
