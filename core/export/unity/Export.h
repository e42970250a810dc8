#pragma once

#include "core/scene/Model.h"

namespace limn::unity {

/// Whether Limn ships a Unity shader for this built-in effect.
bool canExport(const QString& effectId);
/// Writes the baked model to `glbPath`, and beside it `<effectId>.shader` with the values as its defaults.
bool exportToUnity(const Model& model, const QString& effectId, const QJsonObject& values, const QString& glbPath,
                   Diagnostics& diagnostics);

} // namespace limn::unity
