#include "core/base/Color.h"
#include "tests/cli/Run.h"
#include "tests/support/Gltf.h"

#include <QImageReader>

#ifndef Q_OS_WIN
#include <sys/resource.h>
#endif

using namespace limn;
using test::Run;

// Debian has an ffmpeg only for Linux.
#define NEED_FFMPEG()                                                                                                  \
    do {                                                                                                               \
        if (QSysInfo::kernelType() == "winnt" && QStandardPaths::findExecutable("ffmpeg").isEmpty())                   \
            QSKIP("This needs an ffmpeg for Windows");                                                                 \
    } while (false)

namespace {

int count(const QImage& image, const QColor& color) {
    int found = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            found += int(image.pixelColor(x, y) == color);
    return found;
}

bool isNear(const QColor& a, const QColor& b) {
    return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()), std::abs(a.blue() - b.blue())}) < 12;
}

} // namespace

class RenderCommandTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    /// Ten pixels to a unit: the scene is a red box of 20 by 10 pixels on blue, and 40 by 10 from its side.
    const QString m_render = "render scene.limn --size 60x40 --samples 1 ";

    QImage image(const QString& name) const { return QImage(m_folder.path(name)); }
    QImage frameOf(const QString& video, int frame) const {
        QProcess::execute("ffmpeg", {"-v", "error", "-y", "-i", m_folder.path(video), m_folder.path("video%d.png")});
        return image(QString("video%1.png").arg(frame + 1));
    }
    QImage render(const QString& options) const {
        QFile::remove(m_folder.path("out.png"));
        const Run run(m_folder, m_render + "-o out.png " + options);
        if (run.status != 0 || !run.said.isEmpty())
            QTest::qFail(qPrintable(run.said), __FILE__, __LINE__);
        return image("out.png");
    }

private slots:
    void initTestCase() {
        const auto write = [&](const QString& name, QByteArray text) { m_folder.write(name, text.replace('\'', '"')); };
        write("scene.limn", "{'limn': 1, 'background': '#0000ff', 'timeline': {'duration': 2},"
                            "'camera': {'position': [0, 0, 9], 'projection': 'orthographic', 'height': 4},"
                            "'objects': [{'shape': 'cube', 'scale': [2, 1, 4],"
                            "'material': {'effect': 'unlit', 'values': {'color': '#ff0000'}}}]}");
        write("my/paint.glsl",
              "#pragma effect 1\nuniform vec3 tint = vec3(0.0, 1.0, 0.0); // @color\nuniform sampler2D map;\n"
              "uniform float from = 0.0;\n#pragma pass paint\nvec4 paint(Fragment f) {\n"
              "if (limn.time < from) discard;\nreturn vec4(tint, 1.0) * texture(map, f.uv);\n}\n");
        write("my/white.limnpreset", "{'limn-preset': 1, 'effects': [{'effect': 'paint.glsl', 'name': 'white', "
                                     "'values': {'tint': '#ffffff'}}]}");
        write("my/spin.glsl", "#pragma effect 1\n#pragma pass spin\nvec4 spin(Fragment f) {\nvec4 x = f.world.xyzx;\n"
                              "while (x.x < 9.0) x = sin(x * 1.3) + cos(x.yzwx);\nreturn x;\n}\n");
        m_folder.write("cyan.png", test::png({Qt::cyan}));
    }

    void aProjectIsDrawnExactly() {
        const QImage drawn = render("--time 0");
        QCOMPARE(drawn.size(), QSize(60, 40));
        QCOMPARE(count(drawn, Qt::red), 200);
        QCOMPARE(count(drawn, Qt::blue), 2200);
    }

    void sizesRunFromOnePixelToTheLimit() {
        QCOMPARE(render("--size 1x1").pixelColor(0, 0), QColor(Qt::red));
        QCOMPARE(count(render("--size 16384x8"), Qt::red), 8);
        QCOMPARE(image("out.png").size(), QSize(16384, 8));
    }

    void aModelIsFramedAtTheDefaultSize() {
        m_folder.write("far.obj", "v 900 0 0\nv 950 0 0\nv 900 50 0\nf 1 2 3\n");
        const Run run(m_folder, "render far.obj --transparent -o far.png");
        VERIFY_STATUS(run, 0);
        const QImage drawn = image("far.png");
        QCOMPARE(drawn.size(), QSize(1280, 720));
        QRect covered;
        for (int y = 0; y < drawn.height(); ++y)
            for (int x = 0; x < drawn.width(); ++x)
                covered |= qAlpha(drawn.pixel(x, y)) > 0 ? QRect(x, y, 1, 1) : QRect();
        QVERIFY(covered.height() > 300 && drawn.rect().contains(covered, true));
    }

    void effectsAndPresetsStackInTheOrderGiven() {
        QCOMPARE(count(render("--effect my/paint.glsl --preset my/white.limnpreset"), Qt::white), 200);
        QCOMPARE(count(render("--preset my/white.limnpreset --effect my/paint.glsl"), Qt::green), 200);
        QVERIFY(count(render("--preset selection-orange"), Qt::blue) < 2200);
    }

    void setOverridesValuesOfEachType() {
        const QImage outlined = render(
            "--effect outline --set outline.width=0.5e1 --set outline.color=#00ff00 --set outline.separate=true");
        QCOMPARE(count(outlined.copy(0, 20, 60, 1), Qt::green), 10);
        QCOMPARE(count(render("--effect my/paint.glsl --set paint.tint=1,1,0"), Qt::yellow), 200);
        QCOMPARE(count(render("--preset my/white.limnpreset --set white.map=cyan.png"), Qt::cyan), 200);
    }

    void transparentClearsOnlyTheBackground() {
        const QImage drawn = render("--transparent");
        QCOMPARE(count(drawn, Qt::red), 200);
        QCOMPARE(drawn.pixelColor(0, 0).alpha(), 0);
    }

    void framesFollowTheTimeline() {
        const Run run(m_folder,
                      m_render + "--effect my/paint.glsl --set paint.from=1.2 --fps 2 --frames 2-3 -o f##.png");
        VERIFY_STATUS(run, 0);
        QCOMPARE(QDir(m_folder.path()).entryList({"f0*"}), QStringList({"f02.png", "f03.png"}));
        QCOMPARE(count(image("f02.png"), Qt::green), 0);
        QCOMPARE(count(image("f03.png"), Qt::green), 200);
        QCOMPARE(render("--effect my/paint.glsl --set paint.from=1.2 --time 1.5"), image("f03.png"));
    }

    void aTurntableGoesOnceRound() {
        const Run run(m_folder, m_render + "--turntable --fps 2 -o turn.png");
        VERIFY_STATUS(run, 0);
        QList<int> areas;
        for (const QString& name : QDir(m_folder.path()).entryList({"turn-????.png"}))
            areas << count(image(name), Qt::red);
        QCOMPARE(areas, QList<int>({200, 400, 200, 400}));
    }

    void aGifHoldsEveryFrame() {
        NEED_FFMPEG();
        const Run run(m_folder, m_render + "--turntable --fps 4 --duration 1 -o turn.gif");
        VERIFY_STATUS(run, 0);
        QImageReader reader(m_folder.path("turn.gif"));
        QCOMPARE(reader.imageCount(), 4);
        for (const int area : {200, 400})
            QCOMPARE(count(reader.read(), Qt::red), area);
    }

    void aGifKeepsItsTimeAtAnyRate() {
        NEED_FFMPEG();
        for (const char* fps : {"24", "45", "60", "144"}) {
            const Run run(m_folder, m_render + "--turntable --duration 0.5 -o fast.gif --fps " + fps);
            VERIFY_STATUS(run, 0);
            QImageReader reader(m_folder.path("fast.gif"));
            int milliseconds = 0;
            while (!reader.read().isNull()) {
                QVERIFY(reader.nextImageDelay() >= 20); // players slow a shorter one down
                milliseconds += reader.nextImageDelay();
            }
            QVERIFY2(std::abs(milliseconds - 500) <= 20, fps);
        }
    }

    void aGifCanBeTransparent() {
        NEED_FFMPEG();
        const Run run(m_folder, m_render + "--frames 0-1 --transparent -o clear.gif");
        VERIFY_STATUS(run, 0);
        QCOMPARE(image("clear.gif").pixelColor(0, 0).alpha(), 0);
        QCOMPARE(count(image("clear.gif"), Qt::red), 200);
    }

    void anMp4KeepsItsColorsAtAnOddSize() {
        NEED_FFMPEG();
        for (const char* size : {"61x41", "60x41", "61x40"}) {
            const Run run(m_folder, m_render + "--frames 0-2 --output=-a:b.mp4 --size " + size);
            VERIFY_STATUS(run, 0);
            const QImage frame = frameOf("-a:b.mp4", 2);
            QVERIFY(isNear(frame.pixelColor(30, 20), Qt::red));
            QVERIFY(isNear(frame.pixelColor(frame.width() - 1, frame.height() - 1), Qt::blue));
        }
        QProcess probe;
        probe.start("ffprobe", {"-show_streams", m_folder.path("-a:b.mp4")});
        QVERIFY(probe.waitForFinished(-1));
        const QByteArray tags = probe.readAll();
        for (const char* tag : {"range=tv", "space=bt709", "primaries=bt709", "transfer=iec61966-2-1"})
            VERIFY_CONTAINS(tags, tag);
    }

    void aFormatWithoutAlphaShowsAGlowOnBlack() {
        NEED_FFMPEG();
        const QString glow = "--transparent --effect bloom --set bloom.threshold=0 --set bloom.radius=4";
        const QColor clear = render(glow).pixelColor(30, 8);
        QVERIFY2(clear.red() > 250 && clear.alpha() > 0 && clear.alpha() < 60, qPrintable(clear.name(QColor::HexArgb)));
        const QColor onBlack(Color::fromLinear({clear.alphaF(), 0, 0, 1}).toHex());
        for (const QString output : {"glow.mp4", "glow.jpg"}) {
            const Run run(m_folder, m_render + glow + " --duration 0.1 -o " + output);
            VERIFY_CONTAINS(run.said, output + ": warning: This format has no transparency");
            const QColor seen = frameOf(output, 0).pixelColor(30, 8);
            QVERIFY2(isNear(seen, onBlack), qPrintable(seen.name() + ' ' + onBlack.name()));
        }
    }

    void videoWithoutFfmpegSaysSo() {
        m_folder.write("old.gif", "precious");
        QStringList folders = qEnvironmentVariable("PATH").split(QDir::listSeparator()); // Windows finds DLLs there
        folders.removeIf(
            [](const QString& folder) { return !QStandardPaths::findExecutable("ffmpeg", {folder}).isEmpty(); });
        const Run run(m_folder, m_render + "-o old.gif",
                      Run::withVariable("PATH", (folders << m_folder.path("my")).join(QDir::listSeparator())));
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "old.gif: error: GIF and MP4 need ffmpeg");
        QCOMPARE(m_folder.read("old.gif"), "precious");
    }

    void faultsLeaveTheOldOutput_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("--effect outlien") << "error: there is no effect 'outlien'. Did you mean 'outline'?";
        QTest::newRow("--effect gone.glsl") << "gone.glsl: error: the file does not exist";
        QTest::newRow("--preset gone.limnpreset") << "gone.limnpreset: error: the file does not exist";
        QTest::newRow("--preset selection-ornage") << "Did you mean 'selection-orange'?";
        QTest::newRow("--set outline.width=2") << "--set: error: there is no effect called 'outline'";
        QTest::newRow("--effect hull --set hull.units=feet") << "--set: error: 'units' must be one of";
        QTest::newRow("--effect hull --set hull.width=1,5") << "'width' must be a number, not [1,5]";
        QTest::newRow("--effect my/spin.glsl") << "spin.glsl:2: error: this shader is held back";
        QTest::newRow("-o gone/old.png") << "gone/old.png: error: cannot write the file";
    }

    void faultsLeaveTheOldOutput() {
        QFETCH(QString, message);
        m_folder.write("old.png", "precious");
        const Run run(m_folder, m_render + "-o old.png " + QTest::currentDataTag());
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, message);
        QCOMPARE(m_folder.read("old.png"), "precious");
    }

#ifndef Q_OS_WIN
    void aFullDiskLeavesTheOldOutput() {
        for (const QString output : {"old.png", "old.gif", "old.mp4"}) {
            m_folder.write(output, "precious");
            const Run run(m_folder, m_render + "--duration 0.1 -o " + output, [](QProcess& process) {
                Run::withVariable("MESA_SHADER_CACHE_DISABLE", "true")(process);
                process.setChildProcessModifier([] {
                    const rlimit fewBytes{50, 50};
                    setrlimit(RLIMIT_FSIZE, &fewBytes);
                });
            });
            VERIFY_STATUS(run, 1);
            VERIFY_CONTAINS(run.said, output + ": error: ");
            VERIFY_CONTAINS(run.said, "File too large");
            QCOMPARE(m_folder.read(output), "precious");
        }
    }
#endif

    void aWarningStillDraws() {
        const Run run(m_folder, m_render + "--effect outline --set outline.widht=2 -o warned.jpg");
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.said, "--set: warning: 'outline' has no parameter 'widht'. Did you mean 'width'?\n");
        QCOMPARE(QImageReader::imageFormat(m_folder.path("warned.jpg")), "jpeg");
    }
};

LIMN_TEST(RenderCommandTest)
#include "RenderCommandTest.moc"
