#include "core/export/ExportFiles.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/export/FolderPlan.h"

#include <QDir>
#include <QLockFile>
#include <QTemporaryDir>

namespace limn {
namespace {

bool makeFolder(const QString& path, Diagnostics& diagnostics) {
    if (!QDir().mkpath(path))
        diagnostics.error(path, 0, tr("cannot make this folder"));
    return !diagnostics.hasErrors();
}

/// A name that Unity and bundlers pass over, and that no other version of the file has.
QString backupPathOf(const QString& path) {
    QString backup = path + '~';
    for (int number = 2; QFileInfo(backup).isSymLink() || (QFileInfo::exists(backup) && !haveOneContent(backup, path));
         ++number)
        backup = path + '.' + QString::number(number) + '~';
    return backup;
}

/// Files wait here under numbers, and get to their places by being renamed, which follows no link.
class Staging {
public:
    Staging(const QDir& folder, Diagnostics& diagnostics)
        : m_folder(folder.filePath(".limn-staging-XXXXXX")), m_diagnostics(diagnostics) {
        if (!m_folder.isValid())
            diagnostics.error(folder.path(), 0, tr("cannot write into this folder: %1").arg(m_folder.errorString()));
    }

    /// Those of exports that were killed. A link in their place is not followed.
    static void removeLeftOvers(const QDir& folder) {
        for (const QFileInfo& left : folder.entryInfoList({".limn-staging-??????"}, QDir::Dirs | QDir::Hidden))
            if (left.isSymLink() || left.isJunction())
                QFile::remove(left.filePath());
            else
                QDir(left.filePath()).removeRecursively();
    }

    void write(const QString& path, const QByteArray& bytes) {
        if (!m_diagnostics.hasErrors() && makeFolder(folderOf(path), m_diagnostics))
            writeFile(placeFor(path), bytes, m_diagnostics);
    }
    void copy(const QString& from, const QString& to) {
        if (!m_diagnostics.hasErrors())
            copyFile(from, placeFor(to), m_diagnostics);
    }
    void remove(const QString& path) { m_moves.emplace_back(QString(), path); }

    /// In the order given, up to the first that fails.
    bool commit() {
        for (const auto& [from, to] : m_moves) {
            if (m_diagnostics.hasErrors())
                break;
            QString failure;
            if (!from.isEmpty())
                failure = moveOver(from, to);
            else if (QFile file(to); file.remove())
                QDir().rmdir(folderOf(to)); // only if that was its last file
            else if (file.exists())
                failure = file.errorString();
            if (!failure.isEmpty())
                m_diagnostics.error(to, 0, tr("cannot replace this file: %1").arg(failure));
        }
        return !m_diagnostics.hasErrors();
    }

private:
    QString placeFor(const QString& path) {
        return m_moves.emplace_back(m_folder.filePath(QString::number(m_moves.size())), path).first;
    }

    QTemporaryDir m_folder;
    Diagnostics& m_diagnostics;
    std::vector<std::pair<QString, QString>> m_moves;
};

bool carryOut(const FolderPlan& plan, const QDir& folder, Diagnostics& diagnostics) {
    Staging::removeLeftOvers(folder);
    Staging staging(folder, diagnostics);
    Diagnostics backups;
    staging.write(folder.filePath(ExportRecord::fileName), plan.during.bytes());
    for (const FolderPlan::Change& change : plan.changes) {
        if (!change.whyBackUp.isEmpty()) {
            const QString backup = backupPathOf(change.path);
            staging.copy(change.path, backup);
            backups.warning(folder.filePath(change.name), 0,
                            tr("%1; that version is now %2").arg(change.whyBackUp, QFileInfo(backup).fileName()));
        }
        if (const auto& bytes = change.bytes)
            staging.write(change.path, *bytes);
        else
            staging.remove(change.path);
    }
    staging.write(folder.filePath(ExportRecord::fileName), plan.after.bytes());
    if (!diagnostics.hasErrors())
        diagnostics.add(backups);
    return staging.commit();
}

} // namespace

Written writeIntoFolder(const ExportFiles& files, const QString& folder, const QString& target,
                        const ExportOwner& owner, Diagnostics& diagnostics) {
    constexpr int staleMilliseconds = 2000; // a lock that a running export holds is never taken for stale
    constexpr int patienceMilliseconds = 30'000;
    if (!makeFolder(folder, diagnostics))
        return Written::Failed;
    QLockFile lock(QDir(folder).filePath(".limn-export.lock"));
    lock.setStaleLockTime(staleMilliseconds);
    if (!lock.tryLock(patienceMilliseconds)) {
        diagnostics.error(folder, 0,
                          lock.error() == QLockFile::LockFailedError ? tr("another export is writing into this folder")
                                                                     : tr("cannot write into this folder"));
        return Written::Failed;
    }
    Diagnostics found;
    const FolderPlan plan = planFolder(files, folder, target, owner, found);
    if (!plan.othersFile.isEmpty() && !found.hasErrors()) {
        diagnostics.error(plan.othersFile, 0,
                          tr("another project exported this file; choose another folder, or use --replace"));
        return Written::InOthersPlace;
    }
    diagnostics.add(found);
    if (diagnostics.hasErrors())
        return Written::Failed;
    rememberOwner(owner);
    return carryOut(plan, folder, diagnostics) ? Written::Done : Written::Failed;
}

QString runtimeFile(const QString& name) {
    return builtInText(":/resources/runtimes/" + name);
}

} // namespace limn
