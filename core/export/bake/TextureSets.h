#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/ExportSource.h"

namespace limn::bake {

/// For each set of baked maps, its images and a preset that holds them and the values that need none.
ExportFiles textureSets(const ExportSource& source, Diagnostics& diagnostics);

} // namespace limn::bake
