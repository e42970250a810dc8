#pragma once

#include "core/effect/EffectCode.h"
#include "core/export/LookQueries.h"
#include "core/graph/Recipe.h"
#include "core/stage/Animation.h"

namespace limn::native {

/// One pass of one file inside a game's shader.
struct Part {
    const Look* look = nullptr;
    int pass = 0;
    Layer::Role role = Layer::Role::Paint;
    QString prefix; ///< Of its parameters' names.
    /// Null if every value can change in the game. Else those that code can be left out for are compiled in, unless
    /// they have keys here.
    const ValueCurves* keys = nullptr;

    const Pass& passInfo() const { return look->effect->passes[pass]; }
};

/// A uniform that stands for a parameter.
struct Input {
    shader::VariableRef variable;
    QString name;
    const Look* look = nullptr;
    int index = 0;
    bool tellsIfSet = false; ///< It is a texture's `hasTexture`, and not the texture.

    const Parameter& parameter() const { return look->effect->parameters[index]; }
    const Value& value() const { return look->values[index]; }
    bool isTexture() const { return !tellsIfSet && parameter().type == Parameter::Type::Texture; }
    bool isColor() const { return parameter().meaning == Parameter::Meaning::Color; }
    /// Of a texture: it is not decoded from sRGB.
    bool holdsNumbers() const { return isDataTexture(parameter(), value().texture); }
};

/// The parts' code in one program, under its authors' names. It still calls the engine's functions.
struct OwnCode {
    explicit OwnCode(const std::vector<Part>& parts);

    shader::Program program;
    std::vector<PassCode> passes; ///< For each part.
    shader::FunctionRef defaultSurface;
    std::vector<Input> inputs;
    /// Plain globals by now, each with whether it is flat.
    std::vector<std::pair<shader::VariableRef, bool>> varyings;
};

/// `amount` of `dissolve` as `dissolveAmount`.
QString prefixed(const QString& prefix, const QString& name);

} // namespace limn::native
