#include "core/base/Files.h"

#include "core/base/Limits.h"
#include "core/base/Paths.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSaveFile>
#include <QTextStream>

#include <filesystem>

namespace limn {
namespace {

/// A full disk first cuts a write short, and only the next one says why.
bool writeAll(QIODevice& file, QByteArrayView bytes) {
    while (!bytes.isEmpty()) {
        const qint64 written = file.write(bytes.data(), bytes.size());
        if (written <= 0)
            return false;
        bytes = bytes.sliced(written);
    }
    return true;
}

bool replaceFile(const QString& path, const std::function<bool(QIODevice&)>& fill, Diagnostics& diagnostics) {
    QSaveFile file(savingPlace(path));
    // With a buffer, a full disk shows only at commit(), which reports success and leaves an empty file.
    const bool written =
        file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && fill(file) && file.flush() && file.commit();
    QString failure = file.error() == QFile::NoError ? QString() : file.errorString();
    if (written && file.fileName() != path) {
        failure = moveOver(file.fileName(), realPath(path));
        QFile::remove(file.fileName());
    }
    if (!failure.isEmpty())
        diagnostics.error(path, 0, tr("cannot write the file: %1").arg(failure));
    return written && failure.isEmpty();
}

} // namespace

FileKind fileKind(const QString& path) {
    static const QStringList images{"png", "jpg",  "jpeg", "tga", "webp", "hdr", "exr", "bmp", "tif", "tiff", "gif",
                                    "psd", "jfif", "jpe",  "ppm", "pgm",  "pbm", "svg", "dds", "ktx", "ktx2"};
    static const QStringList effects{"glsl",     "shader",      "shadergraph", "shadersubgraph",
                                     "gdshader", "gdshaderinc", "tres"};
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "limn")
        return FileKind::Project;
    if (suffix == "limnpreset")
        return FileKind::Preset;
    if (effects.contains(suffix))
        return FileKind::Effect;
    if (suffix == "mat")
        return FileKind::UnityMaterial;
    return images.contains(suffix) ? FileKind::Image : FileKind::Model;
}

bool checkReadable(const QString& path, qint64 mostBytes, Diagnostics& diagnostics) {
    const QFileInfo info(path);
    if (isOnUnknownServer(path))
        diagnostics.add({Diagnostic::Severity::Error, path, 0,
                         tr("Limn contacts this server only once you have chosen a file on it yourself"), path});
    else if (!info.exists())
        diagnostics.add({Diagnostic::Severity::Error, path, 0, tr("the file does not exist"), path});
    else if (!info.isFile())
        diagnostics.error(path, 0, tr("this is not a regular file"));
    else if (!info.isReadable())
        diagnostics.error(path, 0, tr("there is no permission to read the file"));
    else if (info.size() > mostBytes)
        diagnostics.error(path, 0, tr("the file is larger than the limit of %1 MiB").arg(mostBytes / limits::mebibyte));
    else
        return true;
    return false;
}

std::optional<QByteArray> readFile(const QString& path, qint64 mostBytes, Diagnostics& diagnostics) {
    if (!checkReadable(path, mostBytes, diagnostics))
        return std::nullopt;
    QFile file(path);
    QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() == QFile::NoError)
        return bytes;
    diagnostics.error(path, 0, tr("cannot read the file: %1").arg(file.errorString()));
    return std::nullopt;
}

std::optional<QString> readText(const QString& path, qint64 mostBytes, Diagnostics& diagnostics) {
    const auto bytes = readFile(path, mostBytes, diagnostics);
    return bytes ? std::optional(QTextStream(*bytes).readAll()) : std::nullopt;
}

bool checkIsNoSource(const QString& path, const QStringList& sources, Diagnostics& diagnostics) {
    // Unlike a comparison of paths, this also holds on a disk that ignores letter case.
    const auto isIt = [&](const QString& source) {
        std::error_code missing;
        return std::filesystem::equivalent(source.toStdU16String(), path.toStdU16String(), missing);
    };
    if (!QFileInfo::exists(path) || std::ranges::none_of(sources, isIt))
        return true;
    diagnostics.error(path, 0, tr("the result is made from this file, so it cannot replace it; choose another name"));
    return false;
}

bool writeFile(const QString& path, const QByteArray& bytes, Diagnostics& diagnostics) {
    const auto fill = [&](QIODevice& file) { return writeAll(file, bytes); };
    return replaceFile(path, fill, diagnostics);
}

bool copyFile(const QString& from, const QString& to, Diagnostics& diagnostics) {
    QFile source(from);
    const auto fill = [&](QIODevice& file) {
        while (!source.atEnd())
            if (const QByteArray piece = source.read(limits::mebibyte); piece.isEmpty() || !writeAll(file, piece))
                return false;
        return true;
    };
    const bool copied = source.open(QIODevice::ReadOnly) && replaceFile(to, fill, diagnostics);
    if (source.error() != QFile::NoError)
        diagnostics.error(from, 0, tr("cannot read the file: %1").arg(source.errorString()));
    return copied;
}

QByteArray fileDigest(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool read = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return read ? hash.result() : QByteArray();
}

QByteArray contentDigest(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256);
}

bool haveOneContent(const QString& path, const QString& other) {
    if (path == other)
        return true;
    const QByteArray digest = fileDigest(path);
    return !digest.isEmpty() && digest == fileDigest(other);
}

bool differsOnDisk(const QString& path, const QByteArray& digest) {
    const QByteArray present = fileDigest(path);
    return !present.isEmpty() && present != digest;
}

} // namespace limn
