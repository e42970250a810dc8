#include "ui/files/Converting.h"

#include "core/base/Files.h"
#include "core/convert/Convert.h"
#include "core/editing/BroughtFiles.h"
#include "core/editing/Workspace.h"
#include "ui/common/Dialogs.h"

#include <QDir>

namespace limn {

QString convertedIfNeeded(const QString& path, Workspace& workspace, QWidget* window) {
    if (!needsConverting(path))
        return path;
    const QString project = workspace.document().path();
    const QString stem = QFileInfo(path).completeBaseName();
    // An untitled project takes this folder along when it is first saved.
    const QString folder = (project.isEmpty() ? untitledFilesFolder() : ownFilesFolder(project)) + '/' + stem;
    const QString output = unusedPath(folder, stem, "glsl");
    QDir().mkpath(folder);
    Diagnostics problems;
    const bool isConverted = convertFile(path, output, problems);
    QDir().rmpath(folder); // if nothing came of it
    showProblems(window,
                 isConverted ? tr("The shader was converted, with some differences.")
                             : tr("The shader was not converted."),
                 problems);
    return isConverted ? output : QString();
}

} // namespace limn
