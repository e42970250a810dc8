#pragma once

#include <QtGlobal>

namespace limn {

/// Which edges a mesh's edge coordinates measure to.
enum class EdgeKind : quint8 { None, Polygons, Triangles };

} // namespace limn
