#include "core/editing/PresetFiles.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/editing/BroughtFiles.h"
#include "core/editing/CarriedFiles.h"
#include "core/editing/PresetFitting.h"
#include "core/project/ProjectFile.h"

#include <QFileInfo>

namespace limn {
namespace {

/// Without what means something only in its project.
Preset portable(Preset preset) {
    for (EffectEntry& entry : preset.effects) {
        entry.targets.paths = materialsAmong(entry.targets.paths);
        entry.targets.kind = entry.targets.paths.isEmpty() ? Targets::Kind::Everything : Targets::Kind::Listed;
        entry.exclude = materialsAmong(entry.exclude);
    }
    for (MaterialEntry& material : preset.materials)
        material.setAside = {};
    if (preset.material)
        preset.material->setAside = {};
    return preset;
}

} // namespace

QString builtInPresetPath(const QString& name) {
    const QString preset = ":/resources/presets/" + name + ".limnpreset"; // before a material of the same name
    if (!builtInPresetNames().contains(name))
        return {};
    return QFile::exists(preset) ? preset : ":/resources/materials/" + name + ".limnpreset";
}

QStringList builtInPresetNames() {
    QStringList names;
    for (const char* folder : {":/resources/materials", ":/resources/presets"})
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.limnpreset"}))
            names << file.completeBaseName();
    return names;
}

std::optional<Preset> loadPreset(const QString& path, Diagnostics& diagnostics) {
    auto preset = readPreset(path, diagnostics);
    if (!preset)
        return std::nullopt;
    checkFit(*preset, diagnostics);
    const auto unpacked = unpackCarriedFiles(*preset, diagnostics);
    if (!unpacked)
        return std::nullopt;
    changePaths(*preset, [&](const QString& written) {
        return resolvePath(preset->files.contains(written) ? *unpacked : folderOf(path), written);
    });
    if (preset->name.isEmpty())
        preset->name = QFileInfo(path).completeBaseName();
    return preset;
}

QStringList filesOfPreset(const Preset& preset, Assets& assets) {
    return filesToCarry(namedFiles(portable(preset)), assets);
}

bool savePreset(Preset preset, const QString& path, Assets& assets, Diagnostics& diagnostics) {
    preset = portable(std::move(preset));
    const NamedFiles named = namedFiles(preset);
    QStringList files;
    for (const auto& [file, kind] : named.asKeyValueRange()) {
        Diagnostics leftOut;
        const QStringList carried = filesToCarry(file, kind, assets, leftOut);
        if (carried.isEmpty()) {
            if (checkReadable(file, limits::projectBytes, diagnostics))
                diagnostics.error(file, 0, tr("the file's content does not match its type"));
            return false;
        }
        diagnostics.add(leftOut);
        files += carried;
    }
    if (!checkIsNoSource(path, files, diagnostics))
        return false;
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
