#pragma once

#include "core/convert/Draft.h"
#include "core/formats/unity/MaterialFile.h"

namespace limn::convert::graph {

/// Writes a graph as a surface, or as a pass over the screen. The material, if there is one, gives the defaults.
void convertGraph(Draft& draft, const QString& path, const unity::GraphMaterial* material);

} // namespace limn::convert::graph
