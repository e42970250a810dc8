#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/ExportSource.h"

namespace limn {

enum class ExportTarget { Threejs, Godot, Gltf, Unity, UnityUrp, Textures };

/// As the command line spells them, in their order.
QStringList exportTargetNames();

/// Whether the export needs `BakeOptions::draw`.
bool bakes(const Stage& stage, ExportTarget target);
/// Whether an export to that place holds the project's scene unasked. A game has scenes of its own.
bool takesScene(ExportTarget target, const QString& path);
/// Writes nothing, so that the warnings can be read first. Empty after an error.
ExportFiles prepareExport(ExportSource source, ExportTarget target, Diagnostics& diagnostics);
/// `path` is a folder, or for glTF the file.
Written writeExport(const ExportFiles& files, ExportTarget target, const QString& path, Diagnostics& diagnostics,
                    const ExportOwner& owner = {});

} // namespace limn
