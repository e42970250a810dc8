#pragma once

#include <QStringList>

namespace limn {

enum ExitStatus { Done = 0, BadInput = 1, WrongCall = 2 };

// Each takes the program's name, then the words after the command.
int runRender(const QStringList& arguments);
int runCheck(const QStringList& arguments);
int runInfo(const QStringList& arguments);
int runBench(const QStringList& arguments);
int runNodes(const QStringList& arguments);
int runProbe(const QStringList& arguments);
int runConvert(const QStringList& arguments);
int runExport(const QStringList& arguments);
int runBake(const QStringList& arguments);

/// Makes the application object itself, since only the editor needs a display.
int runEditor(int& argc, char** argv);

} // namespace limn
