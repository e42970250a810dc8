#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/editing/PresetFiles.h"
#include "core/editing/PresetFitting.h"
#include "core/project/ProjectFile.h"
#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

namespace {

constexpr int visibleSteps = 12; // of 255
constexpr int visiblePixels = 60;

QStringList filesIn(const QString& folder, const QString& pattern) {
    QStringList paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList({pattern}))
        paths << file.filePath();
    return paths;
}

QStringList presetFiles() {
    return filesIn(":/resources/presets", "*.limnpreset");
}

QStringList materialFiles() {
    return filesIn(":/resources/materials", "*.limnpreset");
}

void addRows(const QStringList& paths) {
    QTest::addColumn<QString>("path");
    QVERIFY(!paths.isEmpty());
    for (const QString& path : paths)
        QTest::newRow(qPrintable(path.section('/', -2))) << path;
}

} // namespace

class ContentTest : public QObject {
    Q_OBJECT

    Studio m_studio;

    void open(const QString& path) {
        m_studio.reset();
        Diagnostics problems;
        m_studio.project = loadProject(path, problems).value_or(Project());
        QCOMPARE(problems.toString(), QString());
    }

    /// Applies a preset as the Presets panel does for its thumbnail.
    void verifyShowsInThumbnail(const Preset& preset) {
        open(":/resources/presets/thumbnail.limn");
        const Picture before = m_studio.render();
        applyPreset(m_studio.project, *m_studio.stage.scene, preset, {Targets::Kind::Listed, {"Subject"}});
        QVERIFY(m_studio.render().differences(before, visibleSteps) > visiblePixels);
    }

    /// The preset's own thumbnail, with the whole scene and the camera scaled.
    Picture scaledThumbnail(const QString& path, const Preset& preset, double scale) {
        open(folderOf(path) + "/thumbnail.limn");
        Project& project = m_studio.project;
        for (SceneObject& object : project.objects) {
            object.position *= scale;
            object.scale *= scale;
        }
        Camera camera = project.camera.value_or(Camera());
        camera.position *= scale;
        camera.target *= scale;
        project.camera = camera;
        const Stage& stage = m_studio.restage();
        applyPreset(project, *stage.scene, fitPreset(preset, stage, QStringList{"Subject"}, m_studio.assets),
                    {Targets::Kind::Listed, {"Subject"}});
        return m_studio.render();
    }

private slots:
    void everyEffectOfAnExampleShows_data() { addRows(filesIn(":/resources/examples", "*.limn")); }

    void everyEffectOfAnExampleShows() {
        QFETCH(const QString, path);
        open(path);
        QVERIFY(m_studio.project.camera && m_studio.project.light.shadows && !m_studio.project.effects.empty());
        m_studio.still.seconds = m_studio.project.timeline.time;
        const Picture whole = m_studio.render();
        for (EffectEntry& entry : m_studio.project.effects) {
            entry.enabled = false;
            QVERIFY2(m_studio.render().differences(whole, visibleSteps) > visiblePixels,
                     qPrintable(entry.displayName()));
            entry.enabled = true;
        }
    }

    void demoShowsBothColorsOfItsOutline() {
        open(":/resources/examples/outlined-tank.limn");
        EffectEntry& outline = m_studio.project.effects.at(0);
        const Picture whole = m_studio.render();
        outline.values["hiddenColor"] = outline.values.value("color");
        QVERIFY(m_studio.render().differences(whole, visibleSteps) > visiblePixels);
    }

    void scanExampleLoopsWithoutAJump() {
        open(":/resources/examples/scan-wave.limn");
        const Picture first = m_studio.render();
        m_studio.still.seconds = 0.5;
        QVERIFY(m_studio.render().differences(first, visibleSteps) > visiblePixels);
        m_studio.still.seconds = m_studio.project.timeline.duration;
        QVERIFY(m_studio.render().differences(first, visibleSteps) < visiblePixels);
    }

    void presetShows_data() { addRows(presetFiles()); }

    void presetShows() {
        QFETCH(const QString, path);
        Diagnostics problems;
        const Preset preset = loadPreset(path, problems).value_or(Preset());
        QCOMPARE(problems.toString(), QString());
        verifyShowsInThumbnail(preset);
    }

    void libraryMaterialsAllLookDifferent() {
        std::vector<Picture> pictures;
        for (const QString& path : materialFiles()) {
            open(":/resources/materials/thumbnail.limn");
            Diagnostics problems;
            m_studio.project.objects[0].material = loadPreset(path, problems).value_or(Preset()).material;
            QCOMPARE(problems.toString(), QString());
            const Picture picture = m_studio.render();
            for (const Picture& other : pictures)
                QVERIFY2(picture.differences(other, visibleSteps) > visiblePixels, qPrintable(path));
            pictures.push_back(picture);
        }
        QVERIFY(pictures.size() >= 20);
    }

    void presetLooksAlikeAtAnySize_data() { addRows(presetFiles() + materialFiles()); }

    /// A preset's values go by powers of two, and a surface's own are rounded to decimals.
    void presetLooksAlikeAtAnySize() {
        QFETCH(const QString, path);
        Diagnostics problems;
        const Preset preset = loadPreset(path, problems).value_or(Preset());
        const double scale = preset.source.value.toObject().contains("fit") ? 128 : 100;
        const Picture small = scaledThumbnail(path, preset, 1);
        QVERIFY(scaledThumbnail(path, preset, scale).differences(small, visibleSteps) < visiblePixels);
    }

    void presetsCoverEveryEffectAndMaterial() {
        QStringList unused = builtInEffects() + builtInMaterials();
        Diagnostics problems;
        for (const QString& path : presetFiles() + materialFiles()) {
            const Preset preset = loadPreset(path, problems).value_or(Preset());
            for (const EffectEntry& entry : preset.effects)
                unused.removeAll(entry.effect);
            if (preset.material)
                unused.removeAll(preset.material->effect);
        }
        QCOMPARE(unused, QStringList());
    }

    void templateShows_data() { addRows(filesIn(":/shaders/templates", "*.glsl")); }

    void templateShows() {
        QFETCH(const QString, path);
        const ParsedEffect& parsed = m_studio.assets.effect(path);
        QCOMPARE(parsed.diagnostics.toString(), QString());
        verifyShowsInThumbnail(parsed.effect->hasPass(Pass::Draw::Surface)
                                   ? Preset{.material = MaterialEntry{.effect = path}}
                                   : Preset{.effects = {{.effect = path}}});
    }
};

LIMN_TEST(ContentTest)
#include "ContentTest.moc"
