#pragma once

#include "core/codegen/ShaderSource.h"

#include <QJsonArray>

// Turns a composed program into the GLSL of another engine, by way of SPIR-V.

namespace limn {

enum class HostLanguage { WebGl, Vulkan };

/// The vertex stage, then the fragment stage. Their loose uniforms are one block, `LimnUniforms`.
using SpirvStages = std::array<std::vector<unsigned>, 2>;

struct TranslationFailure {
    QString text;
};

struct HostedProgram {
    QString name;
    QString vertex, fragment;
    int bytes = 0;       ///< Of the block.
    bool pushes = false; ///< It reads `limnDraw`.
    /// As `ProgramData` in resources/runtimes/threejs/types.d.ts. A sampler's binding is its place plus one.
    QJsonArray uniforms, samplers;
};

// Each throws a TranslationFailure.

SpirvStages toSpirv(const ShaderSource& source);
/// `layers` names each layer. A name leads that layer's own names.
HostedProgram crossCompiled(const SpirvStages& stages, HostLanguage language, const QStringList& layers);

bool takesDerivatives(const SpirvStages& stages);

} // namespace limn
