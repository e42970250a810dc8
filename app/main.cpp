#include "app/CommandLine.h"
#include "core/import/ModelLoader.h"

#include <QCoreApplication>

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
    {"render", "FILE -o OUT.png", QT_TRANSLATE_NOOP("limn", "Draw a project or a model, as an image, a sequence or a video."), runRender},
    {"check", "FILE...", QT_TRANSLATE_NOOP("limn", "Parse and compile effects, presets and projects."), runCheck},
    {"info", "FILE [--json]", QT_TRANSLATE_NOOP("limn", "Describe a model or a project."), runInfo},
    {"bench", "FILE [--frames N]", QT_TRANSLATE_NOOP("limn", "Time frames over one orbit of the camera."), runBench},
};

QString helpText() {
    const auto row = [](const QString& call, const QString& summary) { return "  limn " + call.leftJustified(26) + summary + '\n'; };
    QString text = tr("Limn, a material and effect editor.") + "\n\n" +
                   row("[FILE...]", tr("Open the editor on a project, or on models, effects and presets."));
    for (const Command& command : commands)
        text += row(QString(command.name) + ' ' + command.usage, tr(command.summary));
    return text + row("COMMAND --help", tr("List a command's options.")) + row("--version", tr("Print the version."));
}

int dispatch(int& argc, char** argv) {
    const QByteArray first = argc > 1 ? argv[1] : "";
    if (first == "--help" || first == "-h" || first == "--version") {
        print(first == "--version" ? QString("limn " LIMN_VERSION "\n") : helpText());
        return Done;
    }
    for (const Command& command : commands) {
        if (first != command.name)
            continue;
        const QCoreApplication application(argc, argv);
        std::setlocale(LC_NUMERIC, "C"); // Qt has just adopted the user's locale
        const QStringList words = QCoreApplication::arguments();
        return command.run(QStringList("limn " + words[1]) + words.mid(2));
    }
    return runEditor(argc, argv);
}

} // namespace
} // namespace limn

int main(int argc, char** argv) {
    limn::serveModelImport(argc, argv);
    QCoreApplication::setOrganizationName("limn");
    QCoreApplication::setApplicationName("limn");
    QCoreApplication::setApplicationVersion(LIMN_VERSION);
    try {
        return limn::dispatch(argc, argv);
    } catch (const std::bad_alloc&) {
        std::fputs("limn: error: there is not enough memory\n", stderr);
        return limn::BadInput;
    }
}
