#pragma once

#include "core/base/Limits.h"
#include "core/graph/Recipe.h"

namespace limn {

struct ShaderSource {
    QByteArray vertex;
    QByteArray fragment;
    QByteArray geometry; ///< Mostly empty.
};

/// How a driver is best served.
struct ShaderTuning {
    bool sampleShading = false; ///< It runs a pass for each sample by itself; else the renderer draws once for each.
    bool carry = false;         ///< Vertices carry the uniforms to the fragments; see shaders/engine/values.glsl.
    int lamps = limits::lamps;  ///< As many as the program has room for.
};

/// GLSL 330: the recipe's code among the engine's.
ShaderSource composeShader(const Recipe& recipe, const ShaderTuning& tuning);
/// The simplest program that holds one pass.
Recipe recipeFor(const std::shared_ptr<const Effect>& effect, int pass);

/// What a layer's global is called in the composed source.
std::string layerName(size_t layer, const QString& name);

} // namespace limn
