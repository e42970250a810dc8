#pragma once

#include "core/base/Diagnostic.h"
#include "core/effect/Effect.h"

#include <QJsonObject>

namespace limn::unity {

// What rewriting a shader and rewriting a material share.

struct Span {
    qsizetype start = 0;
    qsizetype length = 0;

    auto operator<=>(const Span&) const = default;
};

/// New text for parts of a file.
using Edits = std::map<Span, QString>;

QString numberText(double number);
/// A value as Unity's files hold it.
glm::dvec4 unityNumbers(const Parameter& parameter, const glm::dvec4& numbers);
/// The spans count the characters of `text`, which was read from `original`. Every other byte is kept.
bool writeEdited(const QString& original, const QString& path, const Edits& edits, const QString& text,
                 Diagnostics& diagnostics);
/// The look with the values that fit it.
Look tuned(const std::shared_ptr<const Effect>& effect, const QJsonObject& values, Diagnostics& diagnostics);
/// Null after an error. Its warnings are left out.
std::shared_ptr<const Effect> shaderAt(const QString& path, Diagnostics& diagnostics);

} // namespace limn::unity
