#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/ExportSource.h"

namespace limn {

ExportFiles godotPackage(const ExportSource& source, Diagnostics& diagnostics);
/// Whether the folder holds a Godot project that no export began.
bool holdsGodotGame(const QString& folder);

} // namespace limn
