#pragma once

#include "core/dialects/shaderlab/TranslationServer.h"
#include "core/formats/ModelLoader.h"

namespace limn {

/// The child processes that import models and translate HLSL are this same program, so every `main` starts with this.
/// Returns only if it is neither.
inline void serveAsWorker(int argc, char** argv) {
    serveModelImport(argc, argv);
    unity::serveTranslation(argc, argv);
}

} // namespace limn
