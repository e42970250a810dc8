#include "core/editing/PresetFiles.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/project/ProjectFile.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>

namespace limn {
namespace {

/// Named after the content, so that projects which use these files keep working when the preset changes or goes.
QString unpackFolder(const Preset& preset) {
    const QByteArray digest =
        QCryptographicHash::hash(QJsonDocument(preset.files).toJson(), QCryptographicHash::Sha256);
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/preset-files/" +
           digest.toHex().left(16);
}

bool unpack(const Preset& preset, const QString& folder, Diagnostics& diagnostics) {
    for (const QString& name : preset.files.keys()) {
        const QString path = QDir::cleanPath(folder + '/' + name);
        const auto bytes = QByteArray::fromBase64Encoding(preset.files[name].toString("?").toLatin1(),
                                                          QByteArray::AbortOnBase64DecodingErrors);
        if (!path.startsWith(folder + '/') || !bytes) {
            diagnostics.error(preset.source.file, preset.source.child("files").child(name).line(),
                              tr("the carried file '%1' needs a path inside the preset, and base64 content").arg(name));
            return false;
        }
        QDir().mkpath(folderOf(path));
        if (!QFileInfo::exists(path) && !writeFile(path, *bytes, diagnostics))
            return false;
    }
    return true;
}

} // namespace

std::optional<Preset> loadPreset(const QString& path, Diagnostics& diagnostics) {
    auto preset = readPreset(path, diagnostics);
    if (!preset)
        return std::nullopt;
    const QString unpacked = unpackFolder(*preset);
    if (!unpack(*preset, unpacked, diagnostics))
        return std::nullopt;
    changePaths(*preset, [&](const QString& written) {
        return resolvePath(preset->files.contains(written) ? unpacked : folderOf(path), written);
    });
    if (preset->name.isEmpty())
        preset->name = QFileInfo(path).completeBaseName();
    return preset;
}

bool savePreset(Preset preset, const QString& path, Assets& assets, Diagnostics& diagnostics) {
    for (EffectEntry& entry : preset.effects) {
        entry.targets.paths = materialsAmong(entry.targets.paths);
        entry.targets.kind = entry.targets.paths.isEmpty() ? Targets::Kind::Everything : Targets::Kind::Listed;
        entry.exclude = materialsAmong(entry.exclude);
    }
    for (MaterialEntry& material : preset.materials)
        material.setAside = {};
    if (preset.material)
        preset.material->setAside = {};
    QStringList files;
    changePaths(preset, [&](const QString& file) {
        files += assets.filesOf(file);
        return file;
    });
    files.removeIf(isBuiltIn);
    const QHash<QString, QString> places = placesOfCopies(files);
    preset.files = {};
    for (const QString& file : files) {
        const auto bytes = assets.unsavedText().contains(file) ? assets.unsavedText()[file].toUtf8()
                                                               : readFile(file, limits::projectBytes, diagnostics);
        if (!bytes)
            return false;
        preset.files[places[file]] = QString::fromLatin1(bytes->toBase64());
    }
    changePaths(preset, [&](const QString& file) { return places.value(file, file); });
    const QByteArray text = formatPreset(preset);
    if (text.size() <= limits::projectBytes)
        return writeFile(path, text, diagnostics);
    diagnostics.error(
        path, 0,
        tr("with its textures the preset would pass the limit of %1 MiB").arg(limits::projectBytes / limits::mebibyte));
    return false;
}

} // namespace limn
