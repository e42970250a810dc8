#pragma once

#include <QStringList>

namespace limn {

/// Each node's own name, or "material Eyes".
QString targetLabels(const QStringList& paths);

} // namespace limn
