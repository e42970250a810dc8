#include "core/editing/Pack.h"

#include "core/base/Files.h"
#include "core/editing/CarriedFiles.h"
#include "core/editing/FileCopies.h"
#include "core/project/ProjectFile.h"

#include <QDir>

namespace limn {
namespace {

class Packer {
public:
    Packer(QString folder, Assets& assets, Diagnostics& diagnostics)
        : m_folder(std::move(folder)), m_assets(assets), m_diagnostics(diagnostics) {}

    QString copy(const QString& path, FileKind kind) {
        Diagnostics leftOut;
        const QStringList files = filesToCarry(path, kind, m_assets, leftOut);
        for (const Diagnostic& problem : leftOut.items())
            if (!path.startsWith(m_folder + '/') || !QFileInfo::exists(problem.file) || !liesIn(problem.file, m_folder))
                m_diagnostics.add(problem);
        if (std::ranges::all_of(files,
                                [&](const QString& file) { return file.startsWith(m_folder + '/') && !isTyped(file); }))
            return path;
        if (!checkLiesIn(m_folder + "/files", m_folder, m_diagnostics))
            return path;
        const QHash<QString, QString> places = placesOfCopies(files);
        QMap<QString, FileContent> copies;
        for (const QString& file : files)
            copies[places[file]] = isTyped(file) ? FileContent(m_assets.unsavedText()[file].toUtf8()) : file;
        // A folder for each, so that two files of one name never meet.
        const QString folder = copyTogether(copies, m_folder + "/files/" + folderNameFor(path), m_diagnostics, m_taken);
        m_taken << folder;
        return folder + '/' + places[path];
    }

private:
    bool isTyped(const QString& file) const { return m_assets.unsavedText().contains(file); }

    QString m_folder;
    Assets& m_assets;
    Diagnostics& m_diagnostics;
    QSet<QString> m_taken;
};

} // namespace

bool packProject(Project project, const QString& path, Assets& assets, Diagnostics& diagnostics) {
    if (!assets.loading().empty()) {
        diagnostics.error(path, 0, tr("a model is still loading, so its files are not known yet"));
        return false;
    }
    // The project's own file may be replaced, since that only saves it.
    QStringList inputs = inputsOf(project, stageProject(project, assets));
    inputs.removeAll(project.source.file);
    if (!checkIsNoSource(path, inputs, diagnostics))
        return false;
    Packer packer(folderOf(path), assets, diagnostics);
    const NamedFiles named = namedFiles(project);
    QHash<QString, QString> copies;
    for (const auto& [file, kind] : named.asKeyValueRange())
        copies[file] = packer.copy(file, kind);
    changePaths(project, [&](const QString& file) { return copies.value(file, file); });
    return !diagnostics.hasErrors() && saveProject(project, path, diagnostics);
}

void relink(Project& project, const QString& missing, const QString& found) {
    changePaths(project, [&](const QString& path) {
        const QString beside = resolvePath(folderOf(found), QDir(folderOf(missing)).relativeFilePath(path));
        return path == missing ? found : !QFileInfo::exists(path) && QFileInfo::exists(beside) ? beside : path;
    });
}

} // namespace limn
