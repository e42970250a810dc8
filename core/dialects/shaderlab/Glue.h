#pragma once

#include "core/dialects/shaderlab/Translation.h"

namespace limn::unity {

struct GlueContext {
    std::vector<Parameter> parameters;
    QStringList pictureTextures; ///< The samplers that read the image so far.
    bool drawsScreen = false;
};

/// Gives each global its value, and puts each stage between the files of shaders/unity that join it to the engine.
WholeProgram::Stages gluedStages(const Translation& code, const GlueContext& context);
/// Whether the glue gives this global a value, with no parameter behind it.
bool isProvided(const QString& name);
/// With what its images need.
Needs needsOf(const Translation& code, const QStringList& pictureTextures);

} // namespace limn::unity
