#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/ExportSource.h"

// A hosted look together with an engine's runtime, as the files that docs/export.md lists.

namespace limn {

ExportFiles threejsPackage(const ExportSource& source, Diagnostics& diagnostics);
ExportFiles godotPackage(const ExportSource& source, Diagnostics& diagnostics);

} // namespace limn
