#include "core/editing/Pack.h"

#include "core/base/Files.h"
#include "core/project/ProjectFile.h"

#include <QDir>

namespace limn {
namespace {

class Packer {
public:
    Packer(QString folder, Assets& assets, Diagnostics& diagnostics)
        : m_folder(std::move(folder)), m_assets(assets), m_diagnostics(diagnostics) {}

    QString copy(const QString& path) {
        if (m_copies.contains(path) || isBuiltIn(path))
            return m_copies.value(path, path);
        QStringList files = m_assets.filesOf(path);
        files.removeIf(
            [&](const QString& file) { return isBuiltIn(file) || !(isTyped(file) || QFileInfo(file).isFile()); });
        if (!files.contains(path)) {
            m_diagnostics.warning(path, 0, tr("the file is missing, and so is not packed"));
            return path;
        }
        if (std::ranges::all_of(files,
                                [&](const QString& file) { return file.startsWith(m_folder + '/') && !isTyped(file); }))
            return path;
        // A folder for each, so that two files of one name never meet.
        const QHash<QString, QString> places = placesOfCopies(files);
        const QString stem = m_folder + "/files/" + QFileInfo(path).completeBaseName();
        QString to = stem;
        for (int number = 2; QFileInfo::exists(to); ++number)
            to = stem + '-' + QString::number(number);
        for (const QString& file : files) {
            const QString target = to + '/' + places[file];
            QDir().mkpath(folderOf(target));
            if (isTyped(file))
                writeFile(target, m_assets.unsavedText()[file].toUtf8(), m_diagnostics);
            else
                copyFile(file, target, m_diagnostics);
        }
        return m_copies[path] = to + '/' + places[path];
    }

private:
    bool isTyped(const QString& file) const { return m_assets.unsavedText().contains(file); }

    QString m_folder;
    Assets& m_assets;
    Diagnostics& m_diagnostics;
    QHash<QString, QString> m_copies;
};

} // namespace

bool packProject(Project project, const QString& path, Assets& assets, Diagnostics& diagnostics) {
    if (!assets.loading().empty()) {
        diagnostics.error(path, 0, tr("a model is still loading, so its files are not known yet"));
        return false;
    }
    Packer packer(folderOf(path), assets, diagnostics);
    changePaths(project, [&](const QString& file) { return packer.copy(file); });
    return !diagnostics.hasErrors() && saveProject(project, path, diagnostics);
}

void relink(Project& project, const QString& missing, const QString& found) {
    changePaths(project, [&](const QString& path) {
        const QString beside = resolvePath(folderOf(found), QDir(folderOf(missing)).relativeFilePath(path));
        return path == missing ? found : !QFileInfo::exists(path) && QFileInfo::exists(beside) ? beside : path;
    });
}

} // namespace limn
