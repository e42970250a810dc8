#pragma once

#include <QStringList>

class QMimeData;

namespace limn {

/// The files that the user drags. They count as chosen, like those of a file dialog.
QStringList droppedFiles(const QMimeData& data);

} // namespace limn
