#include "core/editing/PresetFiles.h"
#include "core/project/ProjectFile.h"
#include "tests/render/Studio.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

namespace {

const QString release = LIMN_SOURCE_DIR "/tests/samples/release-0.1";

void addRows(const QString& pattern) {
    QTest::addColumn<QString>("path");
    for (const QFileInfo& folder : QDir(release).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList({pattern}))
            QTest::newRow(qPrintable(folder.fileName() + '/' + file.baseName())) << file.filePath();
}

Picture frozenPictureOf(const QString& path) {
    return {QImage(path.section('.', 0, -2) + ".png")};
}

/// Empty if the look is the same. A sample may change sides at an edge here and there, and rounding may differ
/// anywhere, but no line may move and no area change its tone. The release's `standard` made light where a surface
/// turns away, so those rims are a few steps darker.
QString changeOfLook(const Picture& now, const Picture& frozen) {
    struct Allowance {
        int steps; ///< Of 255.
        int pixels;
    };
    for (const auto [steps, pixels] : {Allowance{3, 800}, {8, 240}, {12, 60}, {64, 12}})
        if (const int count = now.differences(frozen, steps); count > pixels)
            return QString("%1 pixels differ by more than %2 of 255").arg(count).arg(steps);
    return {};
}

} // namespace

/// Projects, presets and effects that users hold must look as they did in the release that they came with.
class ReleasedLooksTest : public QObject {
    Q_OBJECT

    Studio m_studio;

    void open(const QString& path) {
        m_studio.still = {.size = {160, 120}, .samples = 4, .seconds = 0.15};
        Diagnostics problems;
        m_studio.project = loadProject(path, problems).value_or(Project());
        VERIFY_SILENT(problems);
    }

    /// Its effects go on the figure alone, since some show only where something else hides their targets.
    void openWithPreset(const QString& path) {
        open(release + "/preset-scene.limn");
        Diagnostics problems;
        const Preset preset = loadPreset(path, problems).value_or(Preset());
        VERIFY_SILENT(problems);
        const auto scene = m_studio.restage().scene;
        applyPreset(m_studio.project, *scene, {.effects = preset.effects}, {Targets::Kind::Listed, {"Subject"}});
        applyPreset(m_studio.project, *scene, {.material = preset.material}, {});
    }

private slots:
    void projectLooksAsItDid_data() { addRows("*.limn"); }

    void projectLooksAsItDid() {
        QFETCH(const QString, path);
        open(path);
        QCOMPARE(changeOfLook(m_studio.render(), frozenPictureOf(path)), QString());
    }

    void presetLooksAsItDid_data() { addRows("*.limnpreset"); }

    void presetLooksAsItDid() {
        QFETCH(const QString, path);
        // A script names the built-in one with --preset.
        for (const QString& file : {path, ":/resources/presets/" + QFileInfo(path).fileName()}) {
            openWithPreset(file);
            QCOMPARE(changeOfLook(m_studio.render(), frozenPictureOf(path)), QString());
        }
    }

    void aSmallChangeIsCaught() {
        const QString path = release + "/manual/outline.limn";
        const std::function<void(Project&)> changes[] = {
            [](Project& project) { project.effects[0].values["width"] = 5.5; },
            [](Project& project) { project.light.exposure = 0.15; },
            [](Project& project) { project.light.shadows = false; }};
        for (const auto& change : changes) {
            open(path);
            change(m_studio.project);
            QVERIFY(!changeOfLook(m_studio.render(), frozenPictureOf(path)).isEmpty());
        }
    }
};

LIMN_TEST(ReleasedLooksTest)
#include "ReleasedLooksTest.moc"
