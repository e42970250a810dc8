#pragma once

#include "core/dialects/shaderlab/Translation.h"
#include "core/effect/Effect.h"

namespace limn::unity {

struct GlueContext {
    std::vector<Parameter> parameters;
    QStringList pictureTextures; ///< The samplers that read the picture so far.
    bool drawsScreen = false;
    bool postProcessing = false; ///< Its screen quad is in clip space already.
};

/// Gives each stage a `main` that joins it to the engine, and each global its value.
WholeProgram::Stages gluedStages(Translation code, const GlueContext& context);

/// Whether the glue gives this global a value, with no parameter behind it.
bool isProvided(const QString& name);

} // namespace limn::unity
