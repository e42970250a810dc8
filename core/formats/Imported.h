#pragma once

#include "core/scene/Model.h"

#include <functional>

namespace limn {

struct Imported {
    Model model; ///< Its images are not decoded yet.
    QStringList files;
    QStringList soundFiles; ///< Those of them, images aside, that were read as what they are named as.
    Diagnostics diagnostics;
};

struct ImportObserver {
    std::function<void(int percent)> progressed;
    std::function<void(qint64 bytes)> readFile;
};

} // namespace limn
