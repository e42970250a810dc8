#include "ui/code/ShaderSaving.h"

#include "core/base/Files.h"
#include "core/editing/Workspace.h"
#include "ui/common/Dialogs.h"

#include <QFileInfo>

namespace limn {
namespace {

/// With the same suffix, which is what says a shader's language.
QString askNewPath(QWidget* parent, const QFileInfo& old) {
    const QString path = askFileToSave(parent, tr("Save the Shader As"), tr("Shaders") + " (*." + old.suffix() + ')',
                                       unusedPath(old.path(), old.completeBaseName(), old.suffix()));
    const bool fits = path.isEmpty() || QFileInfo(path).suffix().compare(old.suffix(), Qt::CaseInsensitive) == 0;
    return fits ? path : unusedPath(folderOf(path), QFileInfo(path).fileName(), old.suffix());
}

} // namespace

bool saveShader(QWidget* parent, Workspace& workspace, OpenShader& shader) {
    const QString name = QFileInfo(shader.path()).fileName();
    shader.followDisk();
    if (const auto answer = shader.isInConflict() ? askAboutNewerFile(parent, shader.path()) : NewerFile::Overwrite;
        answer != NewerFile::Overwrite)
        return answer == NewerFile::SaveAs && saveShaderAs(parent, workspace, shader);
    Diagnostics problems;
    return shader.save(problems) ||
           (ask(parent, tr("%1 was not saved.").arg(name), briefly(problems), {tr("Save As..."), tr("Not Now")}) == 0 &&
            saveShaderAs(parent, workspace, shader));
}

bool saveShaderAs(QWidget* parent, Workspace& workspace, OpenShader& shader) {
    const QString path = askNewPath(parent, QFileInfo(shader.path()));
    if (path.isEmpty())
        return false;
    Diagnostics problems;
    const bool saved = workspace.shaders().saveAs(shader, path, problems);
    showProblems(parent,
                 saved ? tr("The shader was saved, but some files may still include the old one.")
                       : tr("The shader was not saved."),
                 problems);
    return saved;
}

} // namespace limn
