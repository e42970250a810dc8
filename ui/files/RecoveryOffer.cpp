#include "ui/files/RecoveryOffer.h"

#include "core/base/Files.h"
#include "ui/common/Dialogs.h"

#include <QDir>

namespace limn {
namespace {

QString describe(const QString& path, const QByteArray& basis) {
    if (path.isEmpty())
        return tr("An untitled project");
    const QFileInfo file(path);
    QString place = tr("%1, in %2").arg(file.fileName(), QDir::toNativeSeparators(file.path()));
    if (!differsOnDisk(path, basis))
        return place;
    return place + '\n' +
           (basis.isEmpty() ? tr("The file on disk, of %1, may be newer.") : tr("The file has changed on disk, on %1."))
               .arg(dateText(file.lastModified()));
}

} // namespace

std::optional<UnsavedWork> askToRecover(QWidget* parent, Recovery& orphan) {
    Diagnostics problems;
    auto work = orphan.load(problems);
    if (!work) {
        if (ask(parent, tr("A recovery file cannot be read."), briefly(problems), {tr("Delete It"), tr("Keep It")}) ==
            0)
            orphan.discard();
        return std::nullopt;
    }
    QStringList files;
    if (work->project)
        files << describe(work->projectPath, work->projectBasis);
    for (const QString& path : work->shaders.keys())
        files << describe(path, work->shaders[path].basis);
    const int answer =
        ask(parent, tr("Limn ended with unsaved work of %1. Recover it?").arg(dateText(orphan.storedAt())),
            files.join("\n\n"), {tr("Recover"), tr("Discard"), tr("Later")});
    if (answer == 1)
        orphan.discard();
    return answer == 0 ? work : std::nullopt;
}

} // namespace limn
