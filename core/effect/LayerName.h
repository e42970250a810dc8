#pragma once

#include <QString>

namespace limn {

/// Leads each global name of a program's layer, so that several files can share one shader.
inline QString prefixOf(size_t layer) {
    return QString("L%1x").arg(layer);
}

} // namespace limn
