#pragma once

#include "core/base/ImageWorker.h"
#include "core/base/Platform.h"
#include "core/codegen/Validation.h"
#include "core/formats/ModelLoader.h"

namespace limn {

/// Every `main` starts with this, since a worker is this same program. Returns only if the process is none.
inline void serveAsWorker(int argc, char** argv) {
    prepareProcess();
    serveJobs(argc, argv, std::array{&modelImport, &imageDecoding, &glslValidation});
}

} // namespace limn
