#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/ExportSource.h"

namespace limn {

ExportFiles threejsPackage(const ExportSource& source, Diagnostics& diagnostics);

} // namespace limn
