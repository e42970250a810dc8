#pragma once

#include "core/project/Materials.h"
#include "core/stage/Stage.h"

namespace limn {

/// With absolute paths. Files that the preset carries are first unpacked into the user's data folder.
std::optional<Preset> loadPreset(const QString& path, Diagnostics& diagnostics);

/// Writes the preset with the user's own shaders, includes and textures inside it. Targets are left out.
bool savePreset(Preset preset, const QString& path, Assets& assets, Diagnostics& diagnostics);

/// Adds the preset's effects on the targets, and puts its material on them.
void applyPreset(Project& project, const Scene& scene, const Preset& preset, const Targets& targets);
/// A preset's material. One that inherits keeps the paint of each site.
void applyMaterial(Project& project, const Scene& scene, const MaterialEntry& material, const MaterialSites& sites);

/// The deepest folder that holds all of the files.
QString commonFolder(const QStringList& files);

} // namespace limn
