#include "core/editing/FileCopies.h"

#include "core/base/Files.h"

#include <QDir>

namespace limn {
namespace {

bool isFreeOrEqual(const QString& path, const FileContent& content) {
    if (const QFileInfo there(path); !there.exists())
        return !there.isSymLink();
    const auto* from = std::get_if<QString>(&content);
    return from ? haveOneContent(path, *from) : fileDigest(path) == contentDigest(std::get<QByteArray>(content));
}

/// A new folder, or that of an earlier copy in which nothing has changed.
bool suits(const QString& folder, const QMap<QString, FileContent>& files) {
    if (const QFileInfo there(folder); !there.isDir())
        return !there.exists() && !there.isSymLink();
    const QStringList places = files.keys();
    const auto isThere = [&](const QString& place) { return QFileInfo::exists(folder + '/' + place); };
    return std::ranges::any_of(places, isThere) && std::ranges::all_of(places, [&](const QString& place) {
               // Import settings that were left from an earlier copy would change how an image is read.
               const QString settings = place + ".meta";
               return liesIn(folder + '/' + place, folderOf(folder)) &&
                      isFreeOrEqual(folder + '/' + place, files[place]) &&
                      (files.contains(settings) || !isThere(settings));
           });
}

} // namespace

QString copyTogether(const QMap<QString, FileContent>& files, const QString& stem, Diagnostics& diagnostics,
                     const QSet<QString>& taken) {
    QString folder = stem;
    for (int number = 2; taken.contains(folder) || !suits(folder, files); ++number)
        folder = stem + '-' + QString::number(number);
    for (const auto& [place, content] : files.asKeyValueRange()) {
        const QString path = folder + '/' + place;
        if (QFileInfo::exists(path))
            continue;
        QDir().mkpath(folderOf(path));
        const auto* from = std::get_if<QString>(&content);
        if (!(from ? copyFile(*from, path, diagnostics) : writeFile(path, std::get<QByteArray>(content), diagnostics)))
            return {};
    }
    return folder;
}

QString folderNameFor(const QString& file) {
    const QString name = QFileInfo(file).completeBaseName();
    return name.count('.') == name.size() ? "file" : portableName(name); // dots alone would lead elsewhere
}

} // namespace limn
