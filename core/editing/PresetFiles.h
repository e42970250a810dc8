#pragma once

#include "core/editing/Looks.h"

namespace limn {

/// With absolute paths. Files that the preset carries are first unpacked into the user's data folder.
std::optional<Preset> loadPreset(const QString& path, Diagnostics& diagnostics);

/// Empty if the library has none of that name.
QString builtInPresetPath(const QString& name);
QStringList builtInPresetNames();

/// Those that `savePreset` would put inside it.
QStringList filesOfPreset(const Preset& preset, Assets& assets);

/// Writes the preset with the user's own shaders, includes and textures inside it. Of the targets, only
/// materials go along.
bool savePreset(Preset preset, const QString& path, Assets& assets, Diagnostics& diagnostics);

} // namespace limn
