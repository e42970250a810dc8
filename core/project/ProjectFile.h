#pragma once

#include "core/project/Project.h"

#include <functional>

namespace limn {

constexpr int projectVersion = 1;
constexpr int presetVersion = 1;

/// Nothing if the text is no project of a known version. Wrong entries are reported and kept.
std::optional<Project> parseProject(const QString& text, const QString& path, Diagnostics& diagnostics);
std::optional<Project> loadProject(const QString& path, Diagnostics& diagnostics);
/// With paths relative to `folder`, or absolute if that is empty.
QByteArray formatProject(Project project, const QString& folder);
/// Refuses to replace a project of a newer format.
bool saveProject(const Project& project, const QString& path, Diagnostics& diagnostics);

/// Paths stay as written; `loadPreset` in PresetFiles.h makes them usable.
std::optional<Preset> readPreset(const QString& path, Diagnostics& diagnostics);
QByteArray formatPreset(const Preset& preset);

/// Replaces each path of a model, effect file, texture or panorama.
using PathChange = std::function<QString(const QString&)>;
void changePaths(Project& project, const PathChange& change);
void changePaths(Preset& preset, const PathChange& change);

/// What File > New gives.
Project newProject();
/// An object that shows a model file, named after it.
SceneObject objectForModel(const QString& path);

} // namespace limn
