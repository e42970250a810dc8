#pragma once

#include "core/base/Diagnostic.h"

// Looks at a file before Assimp does, for the faults that Assimp hangs on or passes over.

namespace limn {

constexpr qsizetype glbHeader = 20; ///< Bytes, with the JSON chunk's own header.

void reportTooManyTriangles(const QString& path, Diagnostics& diagnostics);

/// Whether the bytes are exactly as many as a binary STL's header announces.
bool isBinaryStl(const QByteArray& bytes);

/// Reports a PLY or STL file whose header announces more faces than the limit, without reading the rest.
void checkHeader(const QString& path, Diagnostics& diagnostics);
/// Reports a GLB, PLY or STL file that is cut off, and an OBJ file with more faces than the limit.
void checkComplete(const QByteArray& bytes, const QString& path, Diagnostics& diagnostics);

} // namespace limn
