#pragma once

#include "core/export/Export.h"

namespace limn {

/// The scene as it is edited, without its effects.
QByteArray sceneAsGlb(const ExportSource& source, Diagnostics& diagnostics);

} // namespace limn
