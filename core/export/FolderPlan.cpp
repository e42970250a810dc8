#include "core/export/FolderPlan.h"

#include "core/base/Files.h"

#include <QDir>
#include <QSet>

namespace limn {
namespace {

using Claim = ExportFile::Claim;
using Entry = ExportRecord::Entry;

QString folderPartOf(const QString& name) {
    return name.left(name.lastIndexOf('/') + 1);
}

/// The one of a file's digests that an export gave it. Empty if somebody has changed the file since.
QString writtenDigest(const QStringList& digests, const Entry& entry) {
    for (const QString& digest : {entry.digest, entry.next})
        if (!digest.isEmpty() && digests.contains(digest))
            return digest;
    return {};
}

bool hasOwnerAmong(const Entry& entry, const QStringList& marks) {
    return std::ranges::any_of(entry.owners, [&](const QString& mark) { return marks.contains(mark); });
}

QString changedByHand() {
    return tr("this file was changed after the last export");
}

class Planner {
public:
    Planner(const QString& folder, QString target, const ExportOwner& owner, Diagnostics& diagnostics)
        : m_named(folder), m_folder(realPath(QFileInfo(folder).absoluteFilePath())), m_target(std::move(target)),
          m_owner(owner), m_marks(marksOf(owner, m_folder)), m_diagnostics(diagnostics) {}

    FolderPlan run(const ExportFiles& files) {
        if (checkPlace(ExportRecord::fileName))
            m_before = ExportRecord::read(pathOf(ExportRecord::fileName));
        m_plan.during = m_plan.after = m_before;
        const QStringList inputs = (files.empty() ? QStringList() : files[0].sources) + QStringList(m_owner.project);
        QSet<QString> names;
        QSet<QString> ownFolders;
        for (const ExportFile& file : files) {
            names << file.name;
            if (!file.isCommon)
                ownFolders << folderPartOf(file.name);
            else if (file.claim == Claim::Reserved)
                m_runtimeFolders << folderPartOf(file.name);
            if (checkPlace(file.name) && checkIsNoSource(shown(file.name), inputs, m_diagnostics))
                add(file);
        }
        for (const auto& [name, entry] : std::as_const(m_before.entries).asKeyValueRange())
            if (!names.contains(name) && isLeftOver(name, entry, ownFolders))
                remove(name, entry, inputs);
        return std::move(m_plan);
    }

private:
    QString shown(const QString& name) const { return QDir(m_named).filePath(name); }
    QString pathOf(const QString& name) const { return realPath(m_folder + '/' + name); }

    bool checkPlace(const QString& name) {
        if (!checkLiesIn(m_folder + '/' + name, m_folder, m_diagnostics))
            return false;
        const QFileInfo there(pathOf(name));
        if (there.exists() && !there.isFile())
            m_diagnostics.error(shown(name), 0, tr("a folder stands where this file belongs"));
        return !there.exists() || there.isFile();
    }

    bool isOthers(const Entry& entry) const {
        const QStringList marks =
            m_owner.untitledId.isEmpty() ? m_marks : m_marks + marksOf({{}, m_owner.untitledId}, m_folder);
        return !m_owner.replacesOthers && !entry.owners.isEmpty() && !hasOwnerAmong(entry, marks);
    }

    /// Of a file that this export does not have. `ownFolders` are those that it writes its own files into.
    bool isLeftOver(const QString& name, const Entry& entry, const QSet<QString>& ownFolders) const {
        if ((entry.target == m_target && hasOwnerAmong(entry, m_marks)) ||
            m_runtimeFolders.contains(folderPartOf(name)))
            return true;
        const bool isInOwnFolder = std::ranges::any_of(
            ownFolders, [&](const QString& folder) { return !folder.isEmpty() && name.startsWith(folder); });
        // Older exports named no project, but only this one's files are in a folder that bears its name.
        if (entry.owners.isEmpty())
            return isInOwnFolder && entry.target.isEmpty();
        return isInOwnFolder && entry.target == m_target && (!isOthers(entry) || isGone(entry.owners));
    }

    void add(const ExportFile& file) {
        const QString fresh = contentDigest(file.bytes).toHex();
        const Entry after{fresh, {}, file.isCommon ? QStringList() : m_marks, m_target};
        const Entry before = m_before.entries.value(file.name);
        if (!QFileInfo::exists(pathOf(file.name)))
            return replace(file, after, {}, {});
        const bool belongsToOther = !file.isCommon && isOthers(before);
        if (belongsToOther && file.claim != Claim::Offered && !isGone(before.owners)) {
            m_plan.othersFile = shown(file.name);
            return;
        }
        const QStringList present = digestsOf(pathOf(file.name));
        const QString written = writtenDigest(present, before);
        const bool isShared = file.claim == Claim::Shared;
        // Whatever watches an equal file would load it again.
        if (present.contains(fresh) || (isShared && written.isEmpty() && fresh == before.digest))
            m_plan.after.entries[file.name] = after;
        else if (!written.isEmpty())
            replace(file, after, written, belongsToOther ? tr("another project exported this file") : QString());
        else if (file.claim == Claim::Offered)
            m_diagnostics.warning(shown(file.name), 0, tr("this file is not as an export wrote it, so it was kept"));
        else if (file.claim == Claim::Reserved || m_before.entries.contains(file.name))
            replace(file, after, before.digest, changedByHand());
        else
            m_diagnostics.error(shown(file.name), 0,
                                tr("no export wrote this file; move it, or choose another folder"));
    }

    void replace(const ExportFile& file, const Entry& after, const QString& digestBefore, const QString& whyBackUp) {
        m_plan.changes.push_back({file.name, pathOf(file.name), file.bytes, whyBackUp});
        m_plan.during.entries[file.name] = {digestBefore, after.digest, after.owners, after.target};
        m_plan.after.entries[file.name] = after;
    }

    void remove(const QString& name, const Entry& entry, const QStringList& inputs) {
        m_plan.after.entries.remove(name);
        const QString path = pathOf(name);
        Diagnostics isRead;
        if (const QFileInfo there(m_folder + '/' + name);
            there.isSymLink() || !there.isFile() || !liesIn(path, m_folder) || !checkIsNoSource(path, inputs, isRead))
            return;
        m_plan.changes.push_back(
            {name, path, {}, writtenDigest(digestsOf(path), entry).isEmpty() ? changedByHand() : QString()});
    }

    QString m_named;  ///< The folder as the user named it.
    QString m_folder; ///< Its real path.
    QString m_target;
    const ExportOwner& m_owner;
    QStringList m_marks;
    Diagnostics& m_diagnostics;
    ExportRecord m_before;
    QSet<QString> m_runtimeFolders; ///< Every export writes all that belongs into these.
    FolderPlan m_plan;
};

} // namespace

FolderPlan planFolder(const ExportFiles& files, const QString& folder, const QString& target, const ExportOwner& owner,
                      Diagnostics& diagnostics) {
    return Planner(folder, target, owner, diagnostics).run(files);
}

} // namespace limn
