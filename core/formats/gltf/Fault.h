#pragma once

#include "core/base/Diagnostic.h"

#include <vector>

namespace limn::gltf {

/// Why a file cannot be read. Any index in a glTF may be wrong, so this is thrown, and `gltf::read` reports it.
struct Fault {
    QString text;
    QString pointer; ///< To the value at fault, as in `JsonSource`. May be empty.
};

inline QString pointerTo(const char* list, qsizetype index) {
    return QString("/%1/%2").arg(list).arg(index);
}

/// An item of one of the file's lists, for the value at `usedAt` that refers to it.
template <class List>
decltype(auto) itemOf(List& items, int index, const char* list, const QString& usedAt) {
    if (index < 0 || size_t(index) >= size_t(items.size()))
        throw Fault{tr("it refers to %1, which the file lacks").arg(pointerTo(list, index).mid(1)), usedAt};
    return items[index];
}

} // namespace limn::gltf
