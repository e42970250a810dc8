#pragma once

#include "core/scene/Model.h"

#include <atomic>

namespace limn {

struct LoadedModel {
    std::shared_ptr<const Model> model; ///< Null after an error.
    QStringList files;                  ///< The file, then the others that it uses or lacks.
    Diagnostics diagnostics;
};

/// Shared with a load on another thread.
struct LoadControl {
    std::atomic<bool> cancelled = false;
    std::atomic<int> percent = 0;
};

/// Imports in a child process, since Assimp hangs or aborts on some files. Blocks until that ends.
LoadedModel loadModel(const QString& path, LoadControl& control);

/// The child's side. Returns only if this process is not the child.
void serveModelImport(int argc, char** argv);

/// Patterns for a file dialog.
QString modelPatterns();

} // namespace limn
