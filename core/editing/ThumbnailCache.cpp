#include "core/editing/ThumbnailCache.h"

#include "core/base/Files.h"
#include "core/base/Folders.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QSet>

namespace limn {
namespace {

/// One for each preset and size, so that changing a preset leaves no old files.
QString pathOf(const LibraryEntry& entry, QSize size) {
    return QString("%1/%2-%3.png")
        .arg(cacheFolder("thumbnails"), contentDigest(entry.path.toUtf8()).toHex().left(32),
             QString::number(size.width()));
}

QString stampOf(const LibraryEntry& entry, const QStringList& files) {
    QByteArray state = fileDigest(entry.path);
    for (const QString& path : files + QStringList(QCoreApplication::applicationFilePath())) {
        const QFileInfo file(path);
        state += QByteArray::number(file.lastModified().toMSecsSinceEpoch()) + ' ' + QByteArray::number(file.size());
    }
    return contentDigest(state).toHex();
}

} // namespace

QImage cachedThumbnail(const LibraryEntry& entry, QSize size) {
    const QImage image(pathOf(entry, size));
    return image.text("stamp") == stampOf(entry, image.text("files").split('\n', Qt::SkipEmptyParts)) ? image
                                                                                                      : QImage();
}

void cacheThumbnail(const LibraryEntry& entry, QImage image, const QSet<QString>& files) {
    QStringList own = files.values();
    own.removeIf(isBuiltIn);
    image.setText("files", own.join('\n'));
    image.setText("stamp", stampOf(entry, own));
    QBuffer png;
    Diagnostics drawnAgainNextTime;
    if (image.save(&png, "png"))
        writeFile(pathOf(entry, image.size()), png.data(), drawnAgainNextTime);
}

} // namespace limn
