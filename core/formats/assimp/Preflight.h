#pragma once

#include "core/formats/Import.h"

// Looks at a file before Assimp does, for the faults that Assimp hangs on or passes over.

namespace limn {

/// Whether the bytes are exactly as many as a binary STL's header announces.
bool isBinaryStl(const QByteArray& bytes);
/// Some writers end a binary STL with a line break, and Assimp then does not know it.
void dropStlTrailer(QByteArray& bytes);

/// Reports a PLY or STL file whose header announces more faces than the limit, without reading the rest.
void checkHeader(Import& import);
/// Reports a PLY or STL file that is cut off.
void checkComplete(const QByteArray& bytes, Import& import);

} // namespace limn
