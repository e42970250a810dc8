#include "core/editing/PresetFiles.h"
#include "core/editing/Snapshots.h"
#include "core/project/CameraKeys.h"
#include "core/project/ProjectFile.h"
#include "tests/render/Studio.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

namespace {

const QString samples = LIMN_SOURCE_DIR "/tests/samples/";

/// So many pixels in 1000 may differ by more than so many steps of 255.
using Allowance = std::map<int, double>;

/// A sample may change sides at an edge here and there, and rounding may differ anywhere, but no line may move and no
/// area change its tone.
const Allowance usual{{3, 12.5}, {12, 3.125}, {64, 0.625}};

/// The pictures that a correction has changed, each with its reason. Its numbers replace or join the usual ones.
const std::map<QString, Allowance> corrected{
    // Release 0.1's `standard` made light where a surface turns away, so these rims are now a few steps darker.
    {"release-0.1/manual/dissolve", {{3, 28}, {8, 12.5}}},
    {"release-0.1/manual/height-fog", {{3, 29}, {8, 12.5}}},
    {"release-0.1/manual/ink", {{3, 18}, {8, 12.5}}},
    {"release-0.1/manual/language-2", {{3, 37}, {8, 12.5}}},
    {"release-0.1/manual/language-4", {{3, 34}, {8, 12.5}}},
    {"release-0.1/manual/language-5", {{3, 38}, {8, 12.5}}},
    {"release-0.1/manual/language-6", {{3, 30}, {8, 12.5}}},
    {"release-0.1/manual/outline", {{3, 40}, {8, 12.5}}},
    {"release-0.1/manual/scan", {{3, 34}, {8, 12.5}}},
    {"release-0.1/manual/see-through", {{3, 37}, {8, 12.5}}},
    {"release-0.1/manual/template-screen", {{3, 29}, {8, 12.5}}},
    {"release-0.1/manual/template-silhouette", {{3, 38}, {8, 12.5}}},
    {"release-0.1/manual/tutorial-3", {{3, 39}, {8, 12.5}}},
    {"release-0.1/manual/tutorial-4", {{3, 39}, {8, 12.5}}},
    {"release-0.1/manual/tutorial-5", {{3, 38}, {8, 12.5}}},
    {"release-0.1/manual/wireframe", {{3, 25}, {8, 12.5}}},
    {"release-0.1/presets/dreamy-glow", {{3, 28}, {8, 12.5}}},
    // A hull cut through slanted surfaces just in front of it, so it now ends sooner where objects touch.
    {"release-0.1/examples/toon-and-ink", {{64, 1.7}}},
    {"release-0.1/manual/hull", {{3, 42}, {8, 12.5}, {12, 5.2}, {64, 3.2}}},
    {"release-0.1/presets/comic-ink", {{12, 4}, {64, 1.8}}},
    {"release-0.1/presets/game-outline", {{3, 15.5}, {12, 5}, {64, 2.4}}},
    // Anisotropy bent the reflection that it should stretch. That changes the subject, and nothing else.
    {"release-1b6f2f3/materials/brushed-steel", {{3, 375}, {12, 340}, {64, 190}}},
    {"release-1b6f2f3/materials/satin", {{3, 260}, {12, 115}}},
};

/// A frozen picture. Its name is that of its project or preset, followed by options such as `,time=1.5`.
struct Sample {
    QString picture; ///< From `samples`, without the suffix.

    QString source(const char* suffix) const { return samples + picture.section(',', 0, 0) + suffix; }
    QString option(const QString& name) const { return picture.section(',' + name + '=', 1).section(',', 0, 0); }
    Picture frozen() const { return {QImage(samples + picture + ".png")}; }
};

Sample sampleOfTheRow() {
    return {QTest::currentDataTag()};
}

void addRows(const QStringList& folders, const char* suffix) {
    QTest::addColumn<bool>("unused");
    QStringList pictures;
    for (const QString& folder : folders)
        for (QDirIterator walk(samples + folder, {"*.png"}, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
            pictures << walk.next().mid(samples.size()).chopped(4);
    pictures.sort();
    for (const QString& picture : pictures)
        if (QFile::exists(Sample{picture}.source(suffix)))
            QTest::newRow(qPrintable(picture)) << false;
}

/// Empty if the look is the same.
QString changeOfLook(const Picture& now, const Sample& sample) {
    const Picture frozen = sample.frozen();
    Allowance allowance = corrected.contains(sample.picture) ? corrected.at(sample.picture) : Allowance();
    allowance.insert(usual.begin(), usual.end());
    QStringList changes;
    for (const auto& [steps, thousandths] : allowance)
        if (const double found = 1000.0 * now.differences(frozen, steps) / (frozen.size().x * frozen.size().y);
            found > thousandths)
            changes << QString("%1 pixels in 1000 differ by more than %2 of 255").arg(found).arg(steps);
    return changes.join("; ");
}

} // namespace

/// Projects, presets and effects that users hold must look as they did in the release that they came with.
class ReleasedLooksTest : public QObject {
    Q_OBJECT

    Studio m_studio;

    void open(const QString& path, const Sample& sample) {
        const QString time = sample.option("time");
        m_studio.still = {
            .size = sample.frozen().size(), .samples = 4, .seconds = time.isEmpty() ? 0.15 : time.toDouble()};
        m_studio.still.profile = SampleProfile(); // the frozen pictures have the driver's own pattern of samples
        Diagnostics problems;
        Project& project = m_studio.project = loadProject(path, problems).value_or(Project());
        VERIFY_SILENT(problems);
        if (const QString camera = sample.option("camera"); !camera.isEmpty())
            project.camera = project.cameras.at(camera);
        if (project.camera)
            project.camera = cameraAt(*project.camera, m_studio.still.seconds);
        for (const Snapshot& snapshot : std::vector(project.snapshots))
            if (snapshot.name == sample.option("snapshot"))
                takeLook(project, *m_studio.restage().scene, snapshot);
    }

    /// `show` puts the preset on the project. A script may name the built-in one in place of the frozen copy.
    void checkPreset(const QString& project, const QString& builtInFolder,
                     const std::function<void(const Preset&, const Scene&)>& show) {
        const Sample sample = sampleOfTheRow();
        QStringList files{sample.source(".limnpreset")};
        if (!builtInFolder.isEmpty())
            files << builtInFolder + QFileInfo(files[0]).fileName();
        for (const QString& file : files) {
            open(samples + project, sample);
            Diagnostics problems;
            const Preset preset = loadPreset(file, problems).value_or(Preset());
            VERIFY_SILENT(problems);
            const auto scene = m_studio.restage().scene;
            show(preset, *scene);
            QCOMPARE(changeOfLook(m_studio.render(), sample), QString());
        }
    }

private slots:
    void projectLooksAsItDid_data() { addRows({"release-0.1", "release-1b6f2f3"}, ".limn"); }

    void projectLooksAsItDid() {
        const Sample sample = sampleOfTheRow();
        open(sample.source(".limn"), sample);
        QCOMPARE(changeOfLook(m_studio.render(), sample), QString());
    }

    void presetLooksAsItDid_data() { addRows({"release-0.1/presets"}, ".limnpreset"); }

    /// Its effects go on the figure alone, since some show only where something else hides their targets.
    void presetLooksAsItDid() {
        checkPreset(
            "release-0.1/preset-scene.limn", ":/resources/presets/", [&](const Preset& preset, const Scene& scene) {
                applyPreset(m_studio.project, scene, {.effects = preset.effects}, {Targets::Kind::Listed, {"Subject"}});
                applyPreset(m_studio.project, scene, {.material = preset.material}, {});
            });
    }

    void wholeLookLooksAsItDid_data() { addRows({"release-1b6f2f3/looks"}, ".limnpreset"); }

    void wholeLookLooksAsItDid() {
        checkPreset("release-1b6f2f3/looks/scene.limn", {}, [&](const Preset& preset, const Scene& scene) {
            applyPreset(m_studio.project, scene, preset, {});
        });
    }

    void libraryMaterialLooksAsItDid_data() { addRows({"release-1b6f2f3/materials"}, ".limnpreset"); }

    void libraryMaterialLooksAsItDid() {
        checkPreset("release-1b6f2f3/materials/scene.limn", ":/resources/materials/",
                    [&](const Preset& preset, const Scene& scene) {
                        applyPreset(m_studio.project, scene, preset, {Targets::Kind::Listed, {"Subject"}});
                    });
    }

    void aSmallChangeIsCaught() {
        const Sample sample{"release-0.1/manual/outline"};
        const std::function<void(Project&)> changes[] = {
            [](Project& project) { project.effects[0].values["width"] = 5.5; },
            [](Project& project) { project.light.exposure = 0.15; },
            [](Project& project) { project.light.shadows = false; }};
        for (const auto& change : changes) {
            open(sample.source(".limn"), sample);
            change(m_studio.project);
            QVERIFY(!changeOfLook(m_studio.render(), sample).isEmpty());
        }
    }
};

LIMN_TEST(ReleasedLooksTest)
#include "ReleasedLooksTest.moc"
