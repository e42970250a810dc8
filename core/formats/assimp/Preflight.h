#pragma once

#include "core/formats/Import.h"

// Looks at a file before Assimp does, for the faults that Assimp hangs on or passes over.

namespace limn {

/// Reports a PLY or STL file whose header announces more faces than the limit, without reading the rest.
void checkHeader(Import& import);
/// Reports a PLY or STL file that is cut off.
void checkComplete(const QByteArray& bytes, Import& import);

} // namespace limn
