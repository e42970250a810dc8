#pragma once

#include "core/export/ExportSource.h"
#include "core/scene/EdgeKind.h"

namespace limn {

/// The scene as it is edited, without its effects.
QByteArray sceneAsGlb(const ExportSource& source, Diagnostics& diagnostics);
/// The same with the channels of `limn bake`. The scene must show a mesh.
QByteArray sceneAsBakedGlb(const ExportSource& source, EdgeKind edges, Diagnostics& diagnostics);

} // namespace limn
