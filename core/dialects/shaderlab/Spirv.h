#pragma once

#include "core/dialects/shaderlab/Translation.h"

namespace limn::unity {

enum class ProgramStage { Vertex, Geometry, Fragment };
using Spirv = std::vector<unsigned>;

struct Failure {
    int line; ///< 0 where it is not known.
    QString text;
};

/// Takes the steps below, in a worker: a bad program may hang them or end the process. Sets the worker's time limit.
Translation translateHere(const Hlsl& hlsl);

// Each throws a Failure.

QString preprocessed(const QString& hlsl);
/// With every function inlined.
Spirv compiled(const QString& hlsl, ProgramStage stage, const QString& entry);
/// Adds the globals that the stage reads to `uniforms`.
QString toGlsl(const Spirv& words, ProgramStage stage, std::vector<Uniform>& uniforms);

} // namespace limn::unity
