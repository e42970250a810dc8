#include "app/CommandLine.h"
#include "core/base/Platform.h"
#include "renderer/HeadlessContext.h"
#include "ui/MainWindow.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"

#include <QApplication>
#include <QOpenGLContext>

#include <clocale>

namespace limn {
namespace {

/// Without a display Qt aborts, and advises a new installation. Its warnings before that name the cause.
void endWithoutADisplay(QtMsgType type, const QMessageLogContext&, const QString& text) {
    Diagnostics problems;
    if (type == QtFatalMsg) {
        problems.error("limn", 0, tr("the editor needs a display. For the commands that do not, see 'limn --help'."));
        std::_Exit(report(problems));
    }
    if (type != QtInfoMsg)
        problems.warning("limn", 0, text.trimmed());
    report(problems);
}

} // namespace

int runEditor(int& argc, char** argv) {
    CommandLine line;
    line.read(QStringList("limn") + programArguments(argc, argv).mid(1), CommandLine::Files::Any);
    if (line.isWrong())
        return WrongCall;

    prepareApplication();
    qInstallMessageHandler(endWithoutADisplay);
    const QApplication application(argc, argv);
    qInstallMessageHandler(printQtMessage);
    std::setlocale(LC_NUMERIC, "C"); // Qt has just adopted the user's locale
    applyTheme();
    if (QOpenGLContext trial; !trial.create() || trial.format().version() < QSurfaceFormat::defaultFormat().version()) {
        Diagnostics problems;
        problems.error("limn", 0, noOpenGlMessage());
        report(problems);
        ask(nullptr, noOpenGlMessage(), {}, {tr("Close")});
        return BadInput;
    }
    Workspace workspace;
    MainWindow window(workspace, line.files());
    window.show();
    return QApplication::exec();
}

} // namespace limn
