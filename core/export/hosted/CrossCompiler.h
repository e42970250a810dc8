#pragma once

#include "core/export/Spirv.h"

#include <QJsonArray>

namespace limn {

enum class HostLanguage { WebGl, Vulkan };

struct HostedProgram {
    QString name;
    QString vertex, fragment;
    int bytes = 0;       ///< Of the block.
    bool pushes = false; ///< It reads `limnDraw`.
    /// As `ProgramData` in resources/runtimes/threejs/types.d.ts. A sampler's binding is its place plus one.
    QJsonArray uniforms, samplers;
};

/// `layers` names each layer. A name leads that layer's own names. Throws a TranslationFailure.
HostedProgram crossCompiled(const SpirvStages& stages, HostLanguage language, const QStringList& layers);

} // namespace limn
