#include "ui/common/Drops.h"

#include "core/base/Paths.h"

#include <QMimeData>
#include <QUrl>

namespace limn {

QStringList droppedFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        allowServerOf(paths.emplace_back(url.toLocalFile()));
    return paths;
}

} // namespace limn
