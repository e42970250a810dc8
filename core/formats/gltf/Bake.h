#pragma once

#include "core/effect/PassState.h"
#include "core/scene/Model.h"

namespace limn::unity {

/// Writes a GLB with the smoothed normal in TEXCOORD_2 and TEXCOORD_3.x, and any edge coordinates in TEXCOORD_4 and 5.
bool bakeModel(const Model& model, EdgeKind edges, const QString& path, Diagnostics& diagnostics);

} // namespace limn::unity
