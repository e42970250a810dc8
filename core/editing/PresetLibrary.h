#pragma once

#include "core/project/Project.h"
#include "core/stage/Assets.h"

namespace limn {

struct LibraryEntry {
    QString path;
    QString name;
    std::optional<Preset> preset; ///< Nothing if the file is broken.
    Diagnostics diagnostics;
};

QString userPresetFolder();
/// The user's presets, then the built-in ones.
std::vector<LibraryEntry> listPresets();
/// The user's presets that hold a material and nothing else, then the built-in materials.
std::vector<LibraryEntry> listMaterials();
/// The file of the user's preset of this name if there is one, else a free one.
QString userPresetPath(const QString& name);
bool renamePreset(const QString& path, const QString& name, Diagnostics& diagnostics);
/// Writes a preset anew, with the files that it uses inside it.
bool copyPreset(const QString& from, const QString& to, Assets& assets, Diagnostics& diagnostics);
/// Into the user's folder, beside any of the same name.
bool importPreset(const QString& path, Assets& assets, Diagnostics& diagnostics);

} // namespace limn
