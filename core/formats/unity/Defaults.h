#pragma once

#include "core/base/Diagnostic.h"

#include <QJsonObject>

#include <optional>

namespace limn::unity {

/// Writes the shader `original` to `path`, with the values as the defaults of its properties. Only the text of those
/// that differ changes, and any that a shader cannot hold gets a warning. Returns the names of those rewritten.
std::optional<QStringList> writeDefaults(const QString& original, const QString& path, const QJsonObject& values,
                                         Diagnostics& diagnostics);

} // namespace limn::unity
