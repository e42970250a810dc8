#include "core/base/Limits.h"
#include "core/project/ProjectFile.h"
#include "core/stage/Stage.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <ImfRgbaFile.h>
#include <QFile>
#include <QJsonDocument>

using namespace limn;
using namespace limn::test;

namespace {

Project parsed(const QByteArray& keys, Diagnostics& diagnostics) {
    return parseProject(QByteArray("{'limn': 1, " + keys + '}').replace('\'', '"'), "/project/a.limn", diagnostics)
        .value_or(Project());
}

/// Two pixels wide and high.
QString writeExr(const Folder& folder) {
    const std::array<Imf::Rgba, 4> pixels{{{12, 0.5F, 0}, {INFINITY, NAN, 1}, {0, 0, 3}, {0, 0, 3}}};
    QString path = folder.path("sky.exr");
    Imf::RgbaOutputFile file(qPrintable(path), 2, 2, Imf::WRITE_RGB);
    file.setFrameBuffer(pixels.data(), 1, 2);
    file.writePixels(2);
    return path;
}

} // namespace

class LightFilesTest : public QObject {
    Q_OBJECT

private slots:
    void lampsAndEnvironmentSurviveASave() {
        const QByteArray keys =
            "'light': {'panorama': 'studio', 'showPanorama': true, 'panoramaBlur': 0.5, 'occlusion': 1, "
            "'toneCurve': 'agx'}, 'objects': [{'name': 'A', 'light': {'type': 'spot', 'gobo': 2, "
            "'intensity': {'keys': [{'time': 0, 'value': 1}, {'time': 2, 'value': 5}]}}}, "
            "{'name': 'B', 'light': {}}]";
        Diagnostics diagnostics;
        const Project project = parsed(keys, diagnostics);
        VERIFY_SILENT(diagnostics);
        QCOMPARE(QJsonDocument::fromJson(formatProject(project, "/elsewhere")).object(),
                 json("{'limn': 1, " + keys + '}').toObject());
        Assets assets;
        const Stage stage = stageProject({.objects = project.objects}, assets);
        QCOMPARE(stage.lamps.size(), 2);
        QCOMPARE(stage.at(1).lamps[0].values.intensity, 3);
    }

    void aWrongTypeIsAnErrorAndIsKept() {
        Diagnostics diagnostics;
        const Project project = parsed("'objects': [{'light': {'type': 'area'}}]", diagnostics);
        VERIFY_SAYS(diagnostics, "one of \"point\", \"spot\", \"directional\"");
        VERIFY_CONTAINS(formatProject(project, "/project"), "area");
    }

    void lampsBeyondTheLimitAreNamed() {
        Assets assets;
        const Stage stage =
            stageProject({.objects = std::vector(limits::lamps + 1, SceneObject{.light = Lamp()})}, assets);
        QCOMPARE(stage.lamps.size(), limits::lamps);
        VERIFY_SAYS(stage.diagnostics, "limit of 64");
    }

    void anExrKeepsItsRange() {
        const Folder folder;
        Diagnostics diagnostics;
        const auto image = loadImage(writeExr(folder), diagnostics);
        VERIFY_SILENT(diagnostics);
        const auto* bottomFirst = reinterpret_cast<const glm::vec4*>(image->pixels.constBits());
        COMPARE_NEAR(bottomFirst[0], glm::vec4(0, 0, 3, 1));
        COMPARE_NEAR(bottomFirst[2], glm::vec4(12, 0.5, 0, 1));
        COMPARE_NEAR(bottomFirst[3], glm::vec4(1e12F, 0, 1, 1));
    }

    void aCutOffExrIsRefused() {
        const Folder folder;
        const QString path = writeExr(folder);
        for (qint64 size = QFile(path).size() - 1; size > 0; size -= 7) {
            QVERIFY(QFile::resize(path, size));
            Diagnostics diagnostics;
            QVERIFY(!loadImage(path, diagnostics));
            VERIFY_SAYS(diagnostics, "sky.exr");
        }
    }
};

LIMN_TEST(LightFilesTest)
#include "LightFilesTest.moc"
