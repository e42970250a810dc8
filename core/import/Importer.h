#pragma once

#include "core/scene/Model.h"

#include <functional>

namespace limn {

struct Imported {
    Model model; ///< Its images are not decoded yet.
    QStringList files;
    Diagnostics diagnostics;
};

/// Runs Assimp in this process, which a bad file may hang or end. Others call `loadModel`.
Imported importModel(const QString& path, const std::function<void(int percent)>& progress);

} // namespace limn
