#pragma once

#include "core/scene/EdgeKind.h"
#include "core/scene/Model.h"

namespace limn::gltf {

/// Writes a GLB with the smoothed normal in TEXCOORD_2 and TEXCOORD_3.x, and any edge coordinates in TEXCOORD_4 and 5.
/// It replaces none of `sources`.
bool bakeModel(const Model& model, EdgeKind edges, const QString& path, Diagnostics& diagnostics,
               const QStringList& sources = {});

} // namespace limn::gltf
