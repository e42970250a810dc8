#pragma once

#include "core/base/Diagnostic.h"

#include <QJsonObject>

namespace limn {

/// A name as the artist gave it; see `prepareGltf`.
QString untagged(const QString& name);

/// The JSON of a glTF 2 file; empty for any other. Warns of extensions that are not drawn. Repeated and empty names
/// of nodes and materials are tagged in `bytes`, because a name is all that Assimp keeps of a reference to one.
QJsonObject prepareGltf(QByteArray& bytes, const QString& path, Diagnostics& diagnostics);

} // namespace limn
