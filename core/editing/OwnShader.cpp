#include "core/editing/OwnShader.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/editing/BroughtFiles.h"

#include <QDir>

namespace limn {

QString copyShaderForProject(Workspace& workspace, const QString& source, const QString& name, Diagnostics& problems) {
    const QString& project = workspace.document().path();
    const QString folder = project.isEmpty() ? untitledFilesFolder() + '/' + name : folderOf(project);
    QDir().mkpath(folder);
    const QString path = unusedPath(folder, name, "glsl");
    return writeFile(path, builtInText(source).toUtf8(), problems) ? path : QString();
}

} // namespace limn
