#include "core/base/Paths.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>
#include <QSettings>

namespace limn {
namespace {

constexpr QLatin1String unknownServer("unknown-server:");
constexpr QLatin1String allowedServersKey("allowedServers");

QStringList allowedServers() {
    return QSettings().value(allowedServersKey).toStringList();
}

QString inAnyCase(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

/// The drive or the network share with which a path of Windows begins. Empty for any other path.
QString volumeOf(const QString& path) {
    static const QRegularExpression volume(R"(\A([A-Za-z]:(?=/)|//[^/]+/[^/]+))");
    return volume.match(path).captured();
}

/// Empty if the files are on several drives.
QString commonFolder(const QStringList& files) {
    for (const QString& folder : foldersAbove(files.value(0)))
        if (const QString start = folder.endsWith('/') ? folder : folder + '/';
            std::ranges::all_of(files, [&](const QString& file) { return file.startsWith(start); }))
            return folder;
    return {};
}

} // namespace

void allowServerOf(const QString& chosenPath) {
    if (const QString server = serverOf(chosenPath); !server.isEmpty() && !allowedServers().contains(server))
        QSettings().setValue(allowedServersKey, allowedServers() << server);
}

bool isOnUnknownServer(const QString& path) {
    return path.startsWith(unknownServer);
}

QString absolutePath(const QString& given) {
    return spelledAsOnDisk(QDir::cleanPath(QFileInfo(given).absoluteFilePath()));
}

QString PathResolver::resolveAsNamed(const QString& folder, const QString& written) {
    QString named = QString(written).replace('\\', '/');
    QString path = QDir::cleanPath(QDir(folder).absoluteFilePath(named));
    if (isBuiltIn(path))
        return path;
    if (QFileInfo::exists(path))
        return spelledAsOnDisk(path);
    QString found = volumeOf(path);
    if (found.isEmpty() ? !volumeOf(named).isEmpty() : named.startsWith('/') && volumeOf(named).isEmpty())
        return named;
    for (const QString& name : path.mid(found.size()).split('/', Qt::SkipEmptyParts)) {
        found += '/';
        const QString onDisk = QFileInfo::exists(found + name) ? name : entriesOf(found).value(inAnyCase(name));
        if (onDisk.isEmpty())
            return path;
        found += onDisk;
    }
    return spelledAsOnDisk(found);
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
    if (isOnUnknownServer(written))
        return written;
    if (const QString server = serverOf(written);
        !server.isEmpty() && server != serverOf(folder) && !allowedServers().contains(server))
        return unknownServer + QString(written).replace('\\', '/');
    QString named = resolveAsNamed(folder, written);
    if (isBuiltIn(named) || !written.contains(".."))
        return named;
    const QString real = resolveAsNamed(realPath(folder), written);
    const bool onlyBesideTheLink = !QFileInfo::exists(real) && QFileInfo::exists(named);
    return real == named || onlyBesideTheLink || realPath(real) == realPath(named) ? named : real;
}

QString relativePath(const QString& folder, const QString& path) {
    if (isOnUnknownServer(path))
        return path.mid(unknownServer.size());
    if (volumeOf(QDir(folder).absolutePath()).compare(volumeOf(path), Qt::CaseInsensitive) != 0)
        return path;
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
    const QString root = commonFolder(seen);
    QHash<QString, QString> places;
    for (qsizetype index = 0; index < files.size(); ++index)
        places[files[index]] = root.isEmpty()
                                   ? QString(seen[index]).remove(':').section('/', 0, -1, QString::SectionSkipEmpty)
                                   : QDir(root).relativeFilePath(seen[index]);
    return places;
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
    QString path = folder + '/' + portableName(stem + '.' + suffix);
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder + '/' + portableName(stem + '-' + QString::number(number) + '.' + suffix);
    return path;
}

QStringList foldersAbove(const QString& path) {
    QStringList folders{folderOf(path)};
    // Neither a root nor a network share has a folder above it.
    while (folders.last().size() > volumeOf(folders.last()).size() + 1 &&
           folderOf(folders.last()).size() < folders.last().size())
        folders << folderOf(folders.last());
    return folders;
}

QString portableName(const QString& name) {
    static const QRegularExpression forbidden(R"([<>:"/\\|?*\x00-\x1f]|[. ]\z)");
    static const QRegularExpression device(
        R"(\A(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9\xb9\xb2\xb3])(?= *(?:\.|\z)))",
        QRegularExpression::CaseInsensitiveOption);
    return QString(name).replace(forbidden, "_").replace(device, "\\1_");
}

} // namespace limn
