#pragma once

#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QProcess>

namespace limn::test {

/// One run of the real program, in a folder and without a display.
struct Run {
    using Setup = std::function<void(QProcess&)>;

    /// `words` is split at spaces.
    Run(const Folder& folder, const QString& words, const Setup& setup = {}) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
#ifndef Q_OS_WIN // Wine draws through the display
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
#endif
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder.path());
        if (setup)
            setup(process);
        process.start(LIMN_PROGRAM, words.split(' '));
        if (process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit)
            status = process.exitCode();
        out = process.readAllStandardOutput();
        said = process.readAllStandardError();
    }

    static Setup withVariable(const QString& name, const QString& value) {
        return [=](QProcess& process) {
            QProcessEnvironment environment = process.processEnvironment();
            environment.insert(name, value);
            process.setProcessEnvironment(environment);
        };
    }

    int status = -1; ///< Stays so after a crash.
    QByteArray out;
    QString said;
};

} // namespace limn::test

#define VERIFY_STATUS(run, wanted)                                                                                     \
    QVERIFY2((run).status == (wanted), qPrintable(QString::number((run).status) + ": " + (run).said))
