#include "ui/code/ShaderSaving.h"

#include "core/base/Files.h"
#include "core/project/ProjectFile.h"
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

void pointProjectAt(Workspace& workspace, const QString& old, const QString& path, QWidget* parent) {
    workspace.document().apply(tr("Use %1").arg(QFileInfo(path).fileName()), [&](Project& project) {
        changePaths(project, [&](const QString& file) { return file == old ? path : file; });
    });
    if (workspace.stage().files.contains(old))
        ask(parent, tr("The shader was saved as %1.").arg(path),
            tr("What includes %1 still uses that file, until you change the #include.").arg(old), {tr("OK")});
}

} // namespace

bool ShaderSaving::save(ShaderTab& tab) const {
    const QString name = QFileInfo(tab.path()).fileName();
    tab.followDisk();
    if (const auto answer = tab.isInConflict() ? askAboutNewerFile(parent, tab.path()) : NewerFile::Overwrite;
        answer != NewerFile::Overwrite)
        return answer == NewerFile::SaveAs && saveAs(tab);
    Diagnostics problems;
    return tab.write(tab.path(), problems) ||
           (ask(parent, tr("%1 was not saved.").arg(name), briefly(problems), {tr("Save As..."), tr("Not Now")}) == 0 &&
            saveAs(tab));
}

bool ShaderSaving::saveAs(ShaderTab& tab) const {
    const QString old = tab.path();
    const QString path = askNewPath(parent, QFileInfo(old));
    if (path.isEmpty())
        return false;
    Diagnostics problems;
    ShaderTab* other = path == old ? nullptr : tabOf(path);
    if (other && other->isModified())
        problems.error(path, 0, tr("the file has unsaved edits in another tab"));
    if (problems.hasErrors() || !tab.write(path, problems)) {
        showProblems(parent, tr("The shader was not saved."), problems);
        return false;
    }
    if (other)
        discard(other);
    if (path != old)
        pointProjectAt(workspace, old, path, parent);
    return true;
}

} // namespace limn
