#pragma once

#include "core/base/Worker.h"
#include "core/scene/Model.h"

namespace limn {

struct LoadedModel {
    std::shared_ptr<const Model> model; ///< Null after an error.
    QStringList files;                  ///< The file, then the others that it uses or lacks.
    Diagnostics diagnostics;
    QStringList soundFiles; ///< Those that were read as what they are named as. None after an error.
};

/// Imports in a child process, since Assimp hangs or aborts on some files. Blocks until that ends.
LoadedModel loadModel(const QString& path, WorkControl& control);

extern const WorkerJob modelImport;

/// Patterns for a file dialog.
QString modelPatterns();

} // namespace limn
