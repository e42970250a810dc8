#include "core/editing/PresetFiles.h"
#include "core/editing/PresetFitting.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

class FittingTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    Assets m_assets;
    int m_files = 0;

    /// Its radius is 150, and it reaches from 50 to 250 up.
    static SceneObject box(const MaterialEntry& material = {}) {
        return {
            .name = "Box", .shape = "cube", .position = {512, 150, 0}, .scale = {200, 200, 100}, .material = material};
    }

    MaterialEntry materialWith(const QByteArray& pass) {
        return {.effect = m_folder.write(QString("material%1.glsl").arg(++m_files),
                                         "#pragma effect 1\nuniform float size = 7.0; // @fit(0.2)\n"
                                         "uniform float level = 7.0; // @height @fit(0.25)\n" +
                                             pass)};
    }

    MaterialEntry surface() {
        return materialWith("#pragma surface paint\nvoid paint(Fragment f, inout Surface s) { s.color.r = size; }\n");
    }

    double stagedValue(const Project& project, int parameter) {
        return stageProject(project, m_assets).materials.at(0).look.values.at(parameter).numbers.x;
    }

    Preset load(const QByteArray& json, Diagnostics& problems) {
        return loadPreset(m_folder.write("look.limnpreset", R"({"limn-preset": 1, )" + json + '}'), problems)
            .value_or(Preset());
    }

    Preset fitted(const QByteArray& json, const Project& project, const QStringList& nodes = {}) {
        Diagnostics problems;
        return fitPreset(load(json, problems), stageProject(project, m_assets), nodes, m_assets);
    }

private slots:
    void aSurfaceFitsItsObjectHoweverThatIsTurned() {
        Project project{.objects = {box(surface())}};
        QCOMPARE(stagedValue(project, 0), 30);
        QCOMPARE(stagedValue(project, 1), 100);
        project.objects[0].rotation = {20, 45, 10};
        QCOMPARE(stagedValue(project, 0), 30);
    }

    void aSharedSurfaceFitsItsLargestObject() {
        Project project{.objects = {{.name = "Small", .shape = "cube", .material = MaterialEntry{.use = "Shared"}},
                                    box({.use = "Shared"}),
                                    {.name = "Ground", .shape = "plane", .scale = glm::dvec3(9000)}},
                        .materials = {surface()}};
        project.materials[0].name = "Shared";
        QCOMPARE(stagedValue(project, 0), 30);
    }

    void aWrittenValueHolds() {
        MaterialEntry material = surface();
        material.values["size"] = 7;
        QCOMPARE(stagedValue({.objects = {box(material)}}, 0), 7);
    }

    void aMaterialThatLightsItselfKeepsItsDefaults() {
        const MaterialEntry material =
            materialWith("#pragma pass shade draw(surface)\nvec4 shade(Fragment f) { return vec4(size); }\n");
        QCOMPARE(stagedValue({.objects = {box(material)}}, 0), 7);
    }

    void aPresetMovesWhatItLists() {
        const QByteArray json = R"("fit": {"radius": 1.2, "height": 2, "world": ["end", "center", "speed", "width"]},
            "effects": [{"effect": "height-fog", "values": {"start": 0.1, "end": 0.5}},
                        {"effect": "scan", "values": {"width": {"keys": [{"time": 1, "value": 0.5}]}}},
                        {"effect": "outline", "values": {"width": 3}}])";
        const Project project{.objects = {box(), {.name = "Far", .shape = "cube", .position = {0, 9000, 0}}}};
        const Preset preset = fitted(json, project, {"Box"});
        QCOMPARE(preset.effects.at(0).values, QJsonObject({{"start", 0.1}, {"end", 100}}));
        const QJsonObject scan = preset.effects.at(1).values;
        QCOMPARE(scan["center"].toArray(), QJsonArray({512, 50, 0}));
        QCOMPARE(scan["speed"].toDouble(), 3 * 128);
        QCOMPARE(scan["width"]["keys"][0].toObject(), QJsonObject({{"time", 1}, {"value", 64}}));
        QCOMPARE(preset.effects.at(2).values["width"].toDouble(), 3);
    }

    void aLengthInTheMeshIgnoresTheObjectsScale() {
        const QByteArray json =
            R"("fit": {"radius": 0.11, "height": 1, "world": ["attenuationDistance"], "mesh": ["thickness"]},
            "material": {"values": {"thickness": 0.5, "attenuationDistance": 0.5}})";
        const Project project{.objects = {{.name = "Box", .shape = "cube", .scale = glm::dvec3(4)}}};
        QCOMPARE(fitted(json, project).material.value_or(MaterialEntry()).values,
                 QJsonObject({{"thickness", 4}, {"attenuationDistance", 16}}));
    }

    void aPresetWithoutAFitStays() {
        const Preset preset =
            fitted(R"("effects": [{"effect": "dissolve", "values": {"size": 0.3}}])", {.objects = {box()}});
        QCOMPARE(preset.effects.at(0).values, QJsonObject({{"size", 0.3}}));
    }

    void aWrongFitIsReported() {
        for (const QByteArray fit :
             {"3", R"({"radius": 0, "height": 1})", R"({"radius": 1, "height": 1, "world": 2})"}) {
            Diagnostics problems;
            load("\n\"fit\": " + fit, problems);
            QVERIFY2(problems.toString().contains("look.limnpreset:2: error: 'fit' needs"), fit);
        }
    }
};

LIMN_TEST(FittingTest)
#include "FittingTest.moc"
