#include "core/editing/PresetLibrary.h"

#include "core/base/Files.h"
#include "core/base/Folders.h"
#include "core/editing/PresetFiles.h"
#include "core/project/ProjectFile.h"

#include <QDir>
#include <QRegularExpression>

namespace limn {
namespace {

QString freePath(const QString& name) {
    static const QRegularExpression unsafe("[^\\p{L}\\p{N}]+");
    constexpr qsizetype longestStem = 60;
    return unusedPath(userPresetFolder(), name.toLower().replace(unsafe, "-").left(longestStem), "limnpreset");
}

std::vector<LibraryEntry> listWith(const QString& builtInFolder) {
    std::vector<LibraryEntry> entries;
    for (const QString& folder : {userPresetFolder(), builtInFolder}) {
        for (const QFileInfo& file :
             QDir(folder).entryInfoList({"*.limnpreset"}, QDir::Files, QDir::Name | QDir::IgnoreCase)) {
            LibraryEntry entry{file.filePath()};
            entry.preset = loadPreset(entry.path, entry.diagnostics);
            entry.name = entry.preset ? entry.preset->name : file.completeBaseName();
            if (entry.diagnostics.hasErrors())
                entry.preset.reset();
            entries.push_back(std::move(entry));
        }
    }
    return entries;
}

} // namespace

QString userPresetFolder() {
    QString folder = userFolder("presets");
    QDir().mkpath(folder);
    return folder;
}

std::vector<LibraryEntry> listPresets() {
    return listWith(":/resources/presets");
}

std::vector<LibraryEntry> listMaterials() {
    std::vector<LibraryEntry> entries = listWith(":/resources/materials");
    std::erase_if(entries, [](const LibraryEntry& entry) {
        return !entry.preset || !entry.preset->material || !entry.preset->effects.empty() ||
               !entry.preset->materials.empty() || !entry.preset->light.isEmpty() || entry.preset->background;
    });
    return entries;
}

QString userPresetPath(const QString& name) {
    for (const LibraryEntry& entry : listPresets())
        if (entry.name == name && !isBuiltIn(entry.path))
            return entry.path;
    return freePath(name);
}

bool renamePreset(const QString& path, const QString& name, Diagnostics& diagnostics) {
    auto preset = readPreset(path, diagnostics);
    if (!preset)
        return false;
    preset->name = name;
    return writeFile(path, formatPreset(*preset), diagnostics);
}

bool copyPreset(const QString& from, const QString& to, Assets& assets, Diagnostics& diagnostics) {
    const auto preset = loadPreset(from, diagnostics);
    return preset && !diagnostics.hasErrors() && savePreset(*preset, to, assets, diagnostics);
}

bool importPreset(const QString& path, Assets& assets, Diagnostics& diagnostics) {
    return copyPreset(path, freePath(QFileInfo(path).completeBaseName()), assets, diagnostics);
}

} // namespace limn
