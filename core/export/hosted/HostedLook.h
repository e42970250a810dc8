#pragma once

#include "core/export/ExportSource.h"
#include "core/export/hosted/CrossCompiler.h"

namespace limn {

/// All that a runtime needs, as resources/runtimes/threejs/types.d.ts describes it.
struct HostedLook {
    HostedLook(const ExportSource& source, HostLanguage language, Diagnostics& diagnostics);

    QJsonObject look;
    QJsonObject scene;
    std::vector<HostedProgram> programs;
};

} // namespace limn
