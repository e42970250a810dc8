// Times the real window under input events, and prints Markdown rows. scripts/benchmark runs it.
#include "core/base/Platform.h"
#include "tests/benchmark/Timing.h"
#include "ui/common/Theme.h"
#include "ui/files/ProjectFiles.h"
#include "ui/probe/ProbePanel.h"

#include <QSignalSpy>
#include <QtWidgets>

#include <sys/resource.h>

using namespace limn;
using namespace limn::test;

namespace {

/// What `limn` does, up to the first frame of the demo scene.
int showTheDemo() {
    Workspace workspace;
    MainWindow window(workspace, {});
    // The signal arrives once the frame is on the screen.
    QObject::connect(&window.viewport(), &Viewport::frameDrawn, &window, [](const FrameReport& report) {
        if (report.triangles > 0)
            std::_Exit(0);
    });
    window.show();
    return QApplication::exec();
}

void timeTheLaunch() {
    std::vector<double> times(rounds);
    for (double& time : times)
        time = millisecondsOf([] { QProcess::execute(QCoreApplication::applicationFilePath(), {}); });
    print("From launch to the demo scene", median(times), "ms");
}

void timeTheDemo() {
    Editor editor;
    editor.window.resize(1420, 850);
    rest(editor);
    Viewport& viewport = editor.viewport();
    const QString size = QString("%1x%2").arg(viewport.width()).arg(viewport.height());
    std::vector<double> times(40);
    for (double& time : times)
        time = millisecondsOf([&] {
            QTest::keyClick(&viewport, Qt::Key_Left);
            drawAFrame(editor);
        });
    print("A frame of the demo scene at " + size + ", while orbiting", median(times), "ms");
    double full = 0;
    QObject::connect(&viewport, &Viewport::frameDrawn, [&](const FrameReport& report) { full = report.milliseconds; });
    rest(editor);
    QTest::qWait(1000);
    print("The same at rest, with anti-aliasing", full, "ms");

    const std::clock_t before = std::clock();
    QEventLoop idle;
    QTimer::singleShot(3000, &idle, &QEventLoop::quit);
    idle.exec();
    print("Processor time in 3 idle seconds", 1000 * double(std::clock() - before) / CLOCKS_PER_SEC, "ms");
}

void timeAShaderSave() {
    const Folder folder;
    // A color that no run has used, so that the driver's cache does not hold the program.
    const auto newText = [] {
        return "#pragma effect 1\n#pragma pass paint\nvec4 paint(Fragment f) { return vec4(" +
               QByteArray::number(QRandomGenerator::global()->generateDouble(), 'f', 7) + "); }\n";
    };
    const QString path = folder.write("paint.glsl", newText());
    Editor editor({path});
    editor.window.resize(1420, 850);
    const auto untilShown = [&](const std::function<void()>& save) {
        std::vector<double> times(rounds);
        for (double& time : times) {
            rest(editor);
            const auto old = editor.workspace.assets().effect(path).effect;
            QSignalSpy staged(&editor.workspace, &Workspace::stageChanged);
            time = millisecondsOf([&] {
                save();
                while (editor.workspace.assets().effect(path).effect == old)
                    if (!staged.wait(patience))
                        qFatal("The shader was not reloaded");
                drawAFrame(editor);
            });
        }
        return median(times);
    };
    const double outside = untilShown([&] { folder.write("paint.glsl", newText()); });
    print("From saving a small shader in another program to its picture in the demo scene", outside, "ms");

    ShaderTab* code = editor.window.findChild<CodePanel*>()->open(path);
    const double inside = untilShown([&] {
        code->selectAll();
        code->insertPlainText(newText());
        QTest::keyClick(editor.window.windowHandle(), Qt::Key_S, Qt::ControlModifier);
    });
    print("The same with Ctrl+S in the Code panel, right after typing", inside, "ms");
}

void timeTheProbe() {
    Editor editor;
    editor.window.resize(1420, 850);
    editor.key(Qt::Key_Y);
    editor.choose({"Window", "Probe"});
    rest(editor);
    auto* session = editor.window.findChild<ProbeSession*>();
    const auto untilAnswered = [&](const std::function<void()>& input) {
        return millisecondsOf([&] {
            QSignalSpy answered(session, &ProbeSession::answered);
            input();
            answered.wait(patience);
            QCoreApplication::processEvents(); // which paints the values
        });
    };
    const auto click = [&](int offset) {
        const QPoint point = editor.viewport().rect().center() + QPoint(offset, 0);
        return untilAnswered([&] { QTest::mouseClick(&editor.viewport(), Qt::LeftButton, {}, point); });
    };
    print("From the first click of the probe in the demo scene to its history", click(0), "ms");
    const std::vector<Visit>& visits = session->story()->visits;
    const auto surface = std::ranges::find_if(visits, [](const Visit& visit) { return visit.surface && visit.code; });
    if (surface == visits.end())
        qFatal("The probe met no surface");
    const QString file = surface->file;
    print("From opening its material to the values in the code",
          untilAnswered([&] { editor.window.findChild<CodePanel*>()->open(file); }), "ms");
    rest(editor);
    std::vector<double> times(rounds);
    for (int round = 0; round < rounds; ++round)
        times[round] = click(3 * round);
    print("From a later click to those values", median(times), "ms");
}

void timeTheCrowd(const QString& crowd) {
    Editor editor({crowd});
    rest(editor);
    Viewport& viewport = editor.viewport();
    editor.window.setUpdatesEnabled(false);
    auto* search = editor.find<QLineEdit>("Search nodes");
    std::map<QString, std::vector<double>> times;
    const auto time = [&](const QString& what, const std::function<void()>& input) {
        times[what].push_back(millisecondsOf([&] {
            input();
            QCoreApplication::processEvents();
        }));
    };
    const auto pose = editor.workspace.stage().poseAt(0);
    for (size_t round = 0; round < rounds; ++round) {
        time("a click", [&] { editor.click(pose->partBounds[round * 1117].center()); });
        viewport.setFocus();
        time("select all", [&] { QTest::keyClick(editor.window.windowHandle(), Qt::Key_A, Qt::ControlModifier); });
        time("a search, with all selected", [&] { QTest::keyClick(search, Qt::Key_1); });
        time("the end of a search", [&] { QTest::keyClick(search, Qt::Key_Backspace); });
        time("an undo", [&] { QTest::keyClick(editor.window.windowHandle(), Qt::Key_Z, Qt::ControlModifier); });
        time("a search", [&] { QTest::keyClick(search, Qt::Key_1); });
        search->clear();
    }
    for (const auto& [what, own] : times)
        print("In the crowd, " + what + ", besides drawing", median(own), "ms");

    editor.window.setUpdatesEnabled(true);
    rest(editor);
    std::vector<double> repaints(rounds);
    for (double& each : repaints)
        each = millisecondsOf([&] {
            editor.find<QTreeView>("Outliner")->viewport()->update();
            QCoreApplication::processEvents();
        });
    print("Drawing its outliner, and with it the window", median(repaints), "ms");
}

void editManyObjects(int count) {
    constexpr int clicks = 100;
    Project project;
    for (int index = 0; index < count; ++index)
        project.objects.push_back({.name = QString::number(index), .shape = "cube", .position = {2 * index, 0, 0}});
    Editor editor;
    editor.window.setUpdatesEnabled(false);
    editor.workspace.open(project, {});
    const auto press = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(editor.window.windowHandle(), key, modifiers);
    };
    const QString among = QString("Among %1 objects, ").arg(count);
    const auto select = [&](int index) { editor.workspace.document().select({QString::number(index)}); };
    select(clicks);
    const double before = peakMebibytes();
    for (int click = 0; click < clicks; ++click)
        select(click);
    print(among + "peak memory gained by 100 selections", peakMebibytes() - before, "MiB");
    press(Qt::Key_A, Qt::ControlModifier);
    print(among + "hiding all", millisecondsOf([&] { press(Qt::Key_H); }), "ms");
    press(Qt::Key_H);
    editor.showTab("Material");
    print(among + "changing the material of all", millisecondsOf([&] { editor.pickChoice("Material", "Toon"); }), "ms");
}

void reload(const QString& model) {
    Editor editor({model});
    editor.window.resize(800, 500);
    editor.choose({"Effects", "Add Effect", "Wireframe"});
    for (int count = 1; count <= 20; ++count) {
        editor.workspace.assets().reload({model});
        waitFor([&] { return editor.workspace.assets().loading().empty(); });
        rest(editor);
        if (count == 5 || count % 10 == 0)
            print(QString("Peak memory after reloading a model %1 times").arg(count), peakMebibytes(), "MiB");
    }
}

void timeDerivedData(const QString& dense) {
    Assets assets;
    const Mesh& mesh = *assets.model(dense).model->meshes[0];
    for (const auto& entry : {std::pair("Smoothed normals", MeshNeeds{.smoothNormals = true}),
                              {"Quad recovery", {.edges = EdgeKind::Polygons}}})
        print(QString(entry.first) + " of the dense model",
              millisecondsOf([&] { withDerivedAttributes(mesh, entry.second); }), "ms");
}

void reopen(const QString& project) {
    Editor editor;
    editor.window.resize(800, 500);
    auto* files = editor.window.findChild<ProjectFiles*>();
    for (int count = 1; count <= 200; ++count) {
        files->open({project}, false);
        waitFor([&] { return !editor.workspace.scene().parts.empty() && editor.workspace.assets().loading().empty(); });
        drawAFrame(editor);
        files->startNew();
        drawAFrame(editor);
        if (count == 20 || count == 100 || count == 200)
            print(QString("Peak memory after opening and closing a project %1 times").arg(count), peakMebibytes(),
                  "MiB");
    }
}

/// Of the largest process, be it the command's own or one that it starts.
void printPeakOf(const QString& what, const QStringList& command) {
    rusage usage{};
    if (QProcess::execute(command[0], command.mid(1)) != 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0)
        qFatal("The command failed");
    print(what, double(usage.ru_maxrss) / 1024, "MiB");
}

} // namespace

int main(int argc, char** argv) {
    serveAsWorker(argc, argv);
    prepareApplication();
    // A timed launch shares its parent's home, as a second start would.
    std::optional<QTemporaryDir> home;
    if (argc > 1)
        useHome(home.emplace().path());
    const QApplication application(argc, argv);
    applyTheme();
    const QStringList words = QCoreApplication::arguments().mid(1);
    if (words.isEmpty())
        return showTheDemo();
    if (words[0] == "demo") {
        timeTheLaunch();
        timeTheDemo();
        timeAShaderSave();
        timeTheProbe();
    } else if (words[0] == "save") {
        timeAShaderSave();
    } else if (words[0] == "nodes") {
        timeTheNodes();
    } else if (words[0] == "probe") {
        timeTheProbe();
    } else if (words[0] == "crowd") {
        timeTheCrowd(words.value(1));
    } else if (words[0] == "objects") {
        editManyObjects(words.value(1).toInt());
    } else if (words[0] == "reload") {
        reload(words.value(1));
    } else if (words[0] == "peak") {
        printPeakOf(words.value(1), words.mid(2));
    } else if (words[0] == "dense") {
        timeDerivedData(words.value(1));
    } else {
        reopen(words.value(1));
    }
    return 0;
}
