#pragma once

#include "core/base/Diagnostic.h"

#include <QHash>
#include <QJsonObject>

#include <memory>
#include <optional>

namespace limn {

/// A JSON value as it was read, and where it stood.
struct JsonSource {
    QJsonValue value{QJsonValue::Undefined};
    QString file;
    QString pointer; ///< Keys and indices from the root, each led by `/`.
    std::shared_ptr<const QHash<QString, int>> lines;

    JsonSource child(const QString& key) const;
    JsonSource child(qsizetype index) const;
    /// The line of this value, or of the nearest one around it that the file has.
    int line() const;
    /// Where a value came from is no part of what it is.
    bool operator==(const JsonSource&) const { return true; }
};

/// The text must hold one object.
std::optional<JsonSource> parseJson(const QString& text, const QString& file, Diagnostics& diagnostics);
std::optional<JsonSource> readJson(const QString& path, Diagnostics& diagnostics);

/// One value a line, a vector counting as one. `leadingKeys` come first in every object, the others in sorted order.
QByteArray formatJson(const QJsonObject& root, const QStringList& leadingKeys);
/// On one line.
QByteArray compactJson(const QJsonValue& value);
/// The same, shortened for a message.
QString quoted(const QJsonValue& value);

} // namespace limn
