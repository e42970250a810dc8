#pragma once

#include "core/base/Diagnostic.h"

#include <QJsonObject>

// Looks at a file before Assimp does, for the faults that Assimp hangs on or passes over.

namespace limn {

/// A name as the artist gave it; see `prepareGltf`.
QString untagged(const QString& name);

/// The JSON of a glTF 2 file; empty for any other. Warns of extensions that are not drawn. Repeated and empty names
/// of nodes and materials are tagged in `bytes`, because a name is all that Assimp keeps of a reference to one.
QJsonObject prepareGltf(QByteArray& bytes, const QString& path, Diagnostics& diagnostics);

/// Whether the bytes are exactly as many as a binary STL's header announces.
bool isBinaryStl(const QByteArray& bytes);

/// Reports a PLY or STL file whose header announces more faces than the limit, without reading the rest.
void checkHeader(const QString& path, Diagnostics& diagnostics);
/// Reports a GLB, PLY or STL file that is cut off, and an OBJ file with more faces than the limit.
void checkComplete(const QByteArray& bytes, const QString& path, Diagnostics& diagnostics);

} // namespace limn
