#include "app/CommandLine.h"
#include "core/Workers.h"
#include "core/base/Folders.h"
#include "core/base/Paths.h"
#include "core/base/ProcessExit.h"

#include <QCoreApplication>
#include <QDir>

#include <clocale>

namespace limn {
namespace {

struct Command {
    const char* name;
    const char* usage;
    const char* summary;
    int (*run)(const QStringList&);
};

const Command commands[] = {
    {"render", "FILE -o OUT.png",
     QT_TRANSLATE_NOOP("limn", "Draw a project or a model, as an image, a sequence or a video."), runRender},
    {"check", "FILE...", QT_TRANSLATE_NOOP("limn", "Parse and compile effects, presets and projects."), runCheck},
    {"info", "FILE [--json]", QT_TRANSLATE_NOOP("limn", "Describe a model or a project."), runInfo},
    {"bench", "FILE [--frames N]", QT_TRANSLATE_NOOP("limn", "Time frames over one orbit of the camera."), runBench},
    {"probe", "FILE --pixel X,Y", QT_TRANSLATE_NOOP("limn", "Say what drew a pixel, and what its code worked out."),
     runProbe},
    {"nodes", "FILE [--json]", QT_TRANSLATE_NOOP("limn", "Print an effect or a material as a node graph."), runNodes},
    {"convert", "FILE -o OUT.glsl",
     QT_TRANSLATE_NOOP("limn", "Write a Shader Graph or a Godot shader as a file of Limn's."), runConvert},
    {"export", "FILE --to T -o PATH",
     QT_TRANSLATE_NOOP("limn", "Write a project for three.js, Godot or Unity, as glTF or as textures."), runExport},
    {"bake", "MODEL -o OUT.glb", QT_TRANSLATE_NOOP("limn", "Write a model with smoothed normals, for a game engine."),
     runBake},
};

QString helpText() {
    const auto row = [](const QString& call, const QString& summary) {
        return "  limn " + call.leftJustified(28) + summary + '\n';
    };
    QString text = tr("Limn, a material and effect editor.") + "\n\n" +
                   row("[FILE...]", tr("Open the editor on a project, or on models, effects and presets."));
    for (const Command& command : commands)
        text += row(QString(command.name) + ' ' + command.usage, tr(command.summary));
    return text + row("COMMAND --help", tr("List a command's options.")) + row("--version", tr("Print the version."));
}

/// A bare word that names no file is a typo, and no reason to open a window.
bool rejectedAsCommand(const QString& word) {
    if (word.isEmpty() || word.startsWith('-') || word.contains('.') ||
        QDir::fromNativeSeparators(word).contains('/') || QFile::exists(word))
        return false;
    QStringList names;
    for (const Command& command : commands)
        names << command.name;
    printError("limn: error: " + tr("there is no command '%1'.").arg(word) + didYouMean(word, names));
    printError(tr("See '%1 --help'.").arg("limn"));
    return true;
}

int dispatch(int& argc, char** argv) {
    const QStringList words = programArguments(argc, argv);
    const QString first = words.value(1);
    for (const QString& word : words)
        allowServerOf(word.section('=', -1));
    if (first == "--help" || first == "-h" || first == "--version") {
        print(first == "--version" ? QString("limn " LIMN_VERSION "\n") : helpText());
        return Done;
    }
    for (const Command& command : commands) {
        if (first != command.name)
            continue;
        const QCoreApplication application(argc, argv);
        std::setlocale(LC_NUMERIC, "C"); // Qt has just adopted the user's locale
        const int status = command.run(QStringList("limn " + words[1]) + words.mid(2));
        return std::max(status, checkPrinting());
    }
    return rejectedAsCommand(first) ? WrongCall : runEditor(argc, argv);
}

} // namespace
} // namespace limn

int main(int argc, char** argv) {
    limn::nameApplication();
    limn::serveAsWorker(argc, argv);
    qInstallMessageHandler(limn::printQtMessage);
    try {
        limn::exitProcess(limn::dispatch(argc, argv));
    } catch (const std::bad_alloc&) {
        std::fputs("limn: error: there is not enough memory\n", stderr);
        limn::exitProcess(limn::BadInput);
    }
}
