#pragma once

#include "core/export/ExportFiles.h"
#include "core/stage/Stage.h"

namespace limn {

/// The command line spells them with a small first letter.
enum class ExportTarget { Threejs, Godot, Gltf };

/// What an export is made from.
struct ExportSource {
    Project project;
    Stage stage; ///< Of that project.
    QString name;

    /// Names what the target cannot do.
    void warn(Diagnostics& diagnostics, const QString& text) const { diagnostics.warning(name, 0, text); }
};

/// Writes nothing, so that the warnings can be read first. Empty after an error.
ExportFiles prepareExport(ExportSource source, ExportTarget target, Diagnostics& diagnostics);
/// `path` is a folder, or for glTF the file.
bool writeExport(const ExportFiles& files, ExportTarget target, const QString& path, Diagnostics& diagnostics);

} // namespace limn
