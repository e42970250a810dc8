#pragma once

#include "core/project/Materials.h"
#include "core/stage/Stage.h"

// From a project to a preset, and back.

namespace limn {

/// The look of the selected objects, or else of the models, or else of everything.
struct CapturedLook {
    QStringList subjects;
    /// All of the stack, the light and the background. Its materials leave each model its own textures.
    Preset preset;
    std::vector<bool> belongs; ///< For each effect, whether a preset takes it unless told otherwise.
};
CapturedLook captureLook(const Project& project, const Stage& stage, Assets& assets);

/// Whether a field of the light applies to the finished image, and not to the scene.
bool isToneMapping(const QString& lightField);

/// Adds the preset's effects on the targets, puts its materials on them, and sets its light and background.
/// Returns the materials that it names and the targets lack.
QStringList applyPreset(Project& project, const Scene& scene, const Preset& preset, const Targets& targets);

/// As the editor applies a preset. It adds no effect that the stack has already, leaves in use the maps that were
/// assigned, and makes the timeline long enough for its keys.
QStringList applyLook(Project& project, const Scene& scene, const Preset& preset, const Targets& targets,
                      Assets& assets);

/// A preset's material. One that inherits keeps each site's color, color map, UV mapping and `twoSided`.
void applyMaterial(Project& project, const Scene& scene, const MaterialEntry& material, const MaterialSites& sites);

/// The entries of a list of targets that name materials.
QStringList materialsAmong(QStringList paths);

} // namespace limn
