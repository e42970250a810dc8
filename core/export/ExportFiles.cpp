#include "core/export/ExportFiles.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Library.h"

#include <QDir>
#include <QTemporaryDir>

#include <filesystem>

namespace limn {
namespace {

const QString manifestName = ".limn-export";

QString digestOf(const QString& path) {
    return fileDigest(path).toHex();
}

bool isNeeded(const ExportFile& file) {
    return file.claim == ExportFile::Claim::Needed || file.claim == ExportFile::Claim::Shared;
}

/// Those that may be written. `earlier` has the digests of what was written before.
ExportFiles permitted(const ExportFiles& files, const QDir& folder, const QJsonObject& earlier,
                      Diagnostics& diagnostics) {
    ExportFiles found;
    for (const ExportFile& file : files) {
        const QFileInfo there(folder.filePath(file.name));
        if (!checkIsNoSource(there.filePath(), file.sources, diagnostics))
            continue;
        if (there.isDir())
            diagnostics.error(there.filePath(), 0, tr("a folder stands where this file belongs"));
        else if (there.exists() && isNeeded(file) && !earlier.contains(file.name))
            diagnostics.error(there.filePath(), 0, tr("no export wrote this file; move it, or choose another folder"));
        else if (there.exists() && file.claim == ExportFile::Claim::Offered &&
                 earlier[file.name] != digestOf(there.filePath()))
            diagnostics.warning(there.filePath(), 0, tr("this file is not as an export wrote it, so it was kept"));
        else
            found.push_back(file);
    }
    return found;
}

bool makeFolder(const QString& path, Diagnostics& diagnostics) {
    if (!QDir().mkpath(path))
        diagnostics.error(path, 0, tr("cannot make this folder"));
    return !diagnostics.hasErrors();
}

/// Copies what somebody changed to a name that Unity and bundlers pass over.
bool setAside(const QString& path, Diagnostics& diagnostics) {
    const QString copy = path + '~';
    if (!copyFile(path, copy, diagnostics))
        return false;
    diagnostics.warning(
        path, 0,
        tr("this file was changed after the last export; that version is now %1").arg(QFileInfo(copy).fileName()));
    return true;
}

} // namespace

bool writeIntoFolder(const ExportFiles& files, const QString& folder, Diagnostics& diagnostics) {
    const QDir target(folder);
    Diagnostics ofManifest; // a first export finds none
    QJsonObject digests = readJson(target.filePath(manifestName), ofManifest).value_or(JsonSource()).value.toObject();
    const ExportFiles wanted = permitted(files, target, digests, diagnostics);
    if (diagnostics.hasErrors() || !makeFolder(folder, diagnostics))
        return false;
    const QTemporaryDir staging(target.filePath(".limn-staging-XXXXXX"));
    if (!staging.isValid()) {
        diagnostics.error(folder, 0, tr("cannot write into this folder: %1").arg(staging.errorString()));
        return false;
    }
    std::vector<std::pair<QString, QString>> moves;
    for (const ExportFile& file : wanted) {
        const QString staged = staging.filePath(QString::number(moves.size()));
        const QString path = realPath(target.absoluteFilePath(file.name));
        if (!writeFile(staged, file.bytes, diagnostics) || !makeFolder(folderOf(path), diagnostics))
            return false;
        const QString earlier = digests.value(file.name).toString();
        const QString there = digestOf(path);
        const QString fresh = digestOf(staged);
        digests[file.name] = fresh;
        const bool wasChanged = isNeeded(file) && !there.isEmpty() && there != earlier;
        // Whatever watches an equal file would load it again.
        if (fresh == there || (wasChanged && file.claim == ExportFile::Claim::Shared && fresh == earlier))
            continue;
        if (wasChanged && !setAside(path, diagnostics))
            return false;
        moves.emplace_back(staged, path);
    }
    if (!writeFile(target.filePath(manifestName), formatJson(digests, {}), diagnostics))
        return false;
    for (const auto& [from, to] : moves) {
        std::error_code error;
        std::filesystem::rename(QFile::encodeName(from).toStdString(), QFile::encodeName(to).toStdString(), error);
        if (error)
            diagnostics.error(to, 0, tr("cannot replace this file: %1").arg(QString::fromStdString(error.message())));
    }
    return !diagnostics.hasErrors();
}

QString runtimeFile(const QString& name) {
    return builtInText(":/resources/runtimes/" + name);
}

} // namespace limn
