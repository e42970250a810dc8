#pragma once

#include <QStringList>

namespace limn::unity {

/// The folder named Assets that holds the file, or else the file's own.
QString assetFolder(const QString& file);
/// Sorted, from all folders below too.
QStringList filesBelow(const QString& folder, const QStringList& patterns);

} // namespace limn::unity
