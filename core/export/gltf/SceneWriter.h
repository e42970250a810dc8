#pragma once

#include "core/export/ExportSource.h"
#include "core/scene/EdgeKind.h"

namespace limn {

/// The scene as it is edited, without its effects.
QByteArray sceneAsGlb(const ExportSource& source, Diagnostics& diagnostics);
/// For an engine that has the materials in a form of its own: here they have only `names`, one for each of the stage's
/// parts. Each node has its number as the extra `limn`, since importers rename and reorder nodes.
QByteArray sceneWithNamedMaterials(const ExportSource& source, const QStringList& names, std::optional<EdgeKind> baked,
                                   Diagnostics& diagnostics);

} // namespace limn
