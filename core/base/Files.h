#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Paths.h"

#include <QByteArray>

#include <optional>

namespace limn {

enum class FileKind { Project, Preset, Effect, UnityMaterial, Image, Model };

/// Judged by the suffix, in any letter case. What is nothing else is taken for a model.
FileKind fileKind(const QString& path);

/// Reports why the file cannot be read, or is larger than `mostBytes`.
bool checkReadable(const QString& path, qint64 mostBytes, Diagnostics& diagnostics);
std::optional<QByteArray> readFile(const QString& path, qint64 mostBytes, Diagnostics& diagnostics);
std::optional<QString> readText(const QString& path, qint64 mostBytes, Diagnostics& diagnostics);

/// Reports if writing there would replace one of the files that the result is made from, by whichever link.
bool checkIsNoSource(const QString& path, const QStringList& sources, Diagnostics& diagnostics);
/// Replaces the file whole or not at all. Every writer goes through here.
bool writeFile(const QString& path, const QByteArray& bytes, Diagnostics& diagnostics);
/// The same, without holding the content in memory.
bool copyFile(const QString& from, const QString& to, Diagnostics& diagnostics);
/// Tells one content from another. Empty if the file cannot be read.
QByteArray fileDigest(const QString& path);
QByteArray contentDigest(const QByteArray& bytes);
/// As a file and the copy of it that a preset carries do.
bool haveOneContent(const QString& path, const QString& other);
/// Whether a file is there that has another digest.
bool differsOnDisk(const QString& path, const QByteArray& digest);

} // namespace limn
