#pragma once

#include "core/effect/Effect.h"
#include "core/project/Document.h"

namespace limn {

/// The entry of the project that a command on a shader is about: an effect, or the selection's material.
struct ShaderSubject {
    /// Its `effect` and its values. Nothing while there is no such entry.
    std::function<std::optional<std::pair<QString, QJsonObject>>()> get;
    std::function<void(const QString& description, const QString& effect, const QJsonObject& values)> set;
    QString reasonIfNone;
    /// As it is staged.
    std::function<Look()> look;
    std::function<void(const Parameter& parameter, const QJsonValue& value, Gesture gesture)> setValue;
};

} // namespace limn
