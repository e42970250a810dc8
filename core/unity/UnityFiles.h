#pragma once

#include "core/effect/Effect.h"
#include "core/project/Project.h"
#include "core/scene/Model.h"

// `values` are as in a project file. Writers change only the text of those that differ, and warn of any that they
// cannot store.

namespace limn::unity {

/// A `.mat` file, with its shader and textures found through the `.meta` files of its Assets folder.
std::optional<MaterialEntry> readMaterial(const QString& path, Diagnostics& diagnostics);
bool writeMaterial(const QString& path, const QJsonObject& values, Diagnostics& diagnostics);
/// Makes the values the defaults of a shader's properties. Returns the names of those rewritten.
QStringList writeDefaults(const QString& shaderPath, const QJsonObject& values, Diagnostics& diagnostics);

/// Whether Limn ships a Unity shader for this built-in effect.
bool canExport(const QString& effectId);
/// Writes the baked model to `glbPath`, and beside it `<effectId>.shader` with the values as its defaults.
bool exportToUnity(const Model& model, const QString& effectId, const QJsonObject& values, const QString& glbPath,
                   Diagnostics& diagnostics);

} // namespace limn::unity
