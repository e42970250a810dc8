#include "core/base/Files.h"

#include "core/base/Limits.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QSet>
#include <QTextStream>

#include <filesystem>

namespace limn {
namespace {

QString inAnyCase(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString commonFolder(const QStringList& files) {
    QString folder = files.isEmpty() ? QDir::rootPath() : folderOf(files.first());
    for (const QString& file : files)
        while (!QDir(folder).isRoot() && !file.startsWith(folder + '/'))
            folder = folderOf(folder);
    return folder;
}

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
    QSaveFile file(path);
    // With a buffer, a full disk shows only at commit(), which reports success and leaves an empty file.
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && fill(file) && file.flush() && file.commit())
        return true;
    if (file.error() != QFile::NoError)
        diagnostics.error(path, 0, tr("cannot write the file: %1").arg(file.errorString()));
    return false;
}

} // namespace

FileKind fileKind(const QString& path) {
    static const QStringList images{"png", "jpg", "jpeg", "tga", "webp", "hdr", "exr", "bmp", "tif", "tiff",
                                    "gif", "psd", "jfif", "ppm", "pgm",  "pbm", "svg", "dds", "ktx", "ktx2"};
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
    if (!info.exists())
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
        return std::filesystem::equivalent(QFile::encodeName(source).toStdString(),
                                           QFile::encodeName(path).toStdString(), missing);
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

QString PathResolver::resolveAsNamed(const QString& folder, const QString& written) {
    QString path = QDir::cleanPath(QDir(folder).absoluteFilePath(QString(written).replace('\\', '/')));
    if (isBuiltIn(path) || QFileInfo::exists(path))
        return path;
    QString found;
    for (const QString& name : path.split('/', Qt::SkipEmptyParts)) {
        found += '/';
        const QString onDisk = QFileInfo::exists(found + name) ? name : entriesOf(found).value(inAnyCase(name));
        if (onDisk.isEmpty())
            return path;
        found += onDisk;
    }
    return found;
}

const QHash<QString, QString>& PathResolver::entriesOf(const QString& folder) {
    const bool isListed = m_folders.contains(folder);
    QHash<QString, QString>& entries = m_folders[folder];
    if (!isListed)
        for (const QString& entry : QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                                                           QDir::Name | QDir::Reversed))
            entries.insert(inAnyCase(entry), entry);
    return entries;
}

QString resolvePath(const QString& folder, const QString& written) {
    return PathResolver().resolve(folder, written);
}

QString PathResolver::resolve(const QString& folder, const QString& written) {
    QString named = resolveAsNamed(folder, written);
    if (isBuiltIn(named) || !written.contains(".."))
        return named;
    const QString real = resolveAsNamed(realPath(folder), written);
    const bool onlyBesideTheLink = !QFileInfo::exists(real) && QFileInfo::exists(named);
    return real == named || onlyBesideTheLink || realPath(real) == realPath(named) ? named : real;
}

QString relativePath(const QString& folder, const QString& path) {
    QString named = QDir(folder).relativeFilePath(path);
    if (!named.startsWith("../") || realPath(folder) == folder)
        return named;
    const QDir realFolder(realPath(folder));
    const QString real = realFolder.relativeFilePath(realPath(folderOf(path)) + '/' + QFileInfo(path).fileName());
    const bool namedHolds = realPath(realFolder.filePath(named)) == realPath(path);
    return namedHolds && named.count("../") <= real.count("../") ? named : real;
}

QHash<QString, QString> placesOfCopies(const QStringList& files) {
    // A ".." from a linked folder leaves its real one, so that is where the folder counts as being.
    QStringList seen = files;
    QSet<QString> tried;
    for (const QString& file : files) {
        const QString named = folderOf(file);
        if (tried.contains(named))
            continue;
        tried.insert(named);
        const QString real = realPath(named);
        const auto isBesideReal = [&](const QString& other) {
            return QDir(real).relativeFilePath(other).count('/') < QDir(named).relativeFilePath(other).count('/');
        };
        if (real == named || std::ranges::none_of(seen, isBesideReal))
            continue;
        for (QString& each : seen)
            if (each.startsWith(named + '/'))
                each.replace(0, named.size(), real);
    }
    const QDir root(commonFolder(seen));
    QHash<QString, QString> places;
    for (qsizetype index = 0; index < files.size(); ++index)
        places[files[index]] = root.relativeFilePath(seen[index]);
    return places;
}

QString realPath(const QString& path) {
    std::error_code failure;
    const auto real = std::filesystem::weakly_canonical(QFile::encodeName(path).toStdString(), failure);
    return failure ? path : QFile::decodeName(real.c_str());
}

bool liesIn(const QString& path, const QString& folder) {
    const QString real = realPath(folder);
    return realPath(path).startsWith(real.endsWith('/') ? real : real + '/');
}

bool checkLiesIn(const QString& path, const QString& folder, Diagnostics& diagnostics) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    if (liesIn(absolute, folder))
        return true;
    diagnostics.error(path, 0, tr("a link leads from here out of the folder, to %1").arg(realPath(absolute)));
    return false;
}

bool liesBeside(const QString& path, const QString& other) {
    return liesIn(path, folderOf(other)) || liesIn(path, folderOf(realPath(other)));
}

QString folderOf(const QString& path) {
    return QFileInfo(path).absolutePath();
}

QString unusedPath(const QString& folder, const QString& stem, const QString& suffix) {
    QString path = folder + '/' + stem + '.' + suffix;
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder + '/' + stem + '-' + QString::number(number) + '.' + suffix;
    return path;
}

} // namespace limn
