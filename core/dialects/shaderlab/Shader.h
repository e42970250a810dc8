#pragma once

#include "core/dialects/EffectParser.h"
#include "core/dialects/shaderlab/Translation.h"
#include "core/effect/PassState.h"

#include <set>

namespace limn::unity {

/// On while a parameter has the value, or with `negated` any other.
struct Keyword {
    QString name;
    int parameter = 0;
    int value = 0;
    bool negated = false;
};

struct ShaderPass {
    State state; ///< With properties looked up.
    Hlsl hlsl;
    std::map<QStringList, Translation> variants; ///< Those made while parsing, by their defines.
};

/// What an Effect holds beyond its own fields when it comes from ShaderLab.
struct Shader {
    std::vector<Property> properties;
    std::vector<ShaderPass> passes; ///< One for each of the effect's.
    std::vector<Keyword> keywords;
    std::set<int> gammaEncoded;  ///< The parameters that are no colours, yet reach the shader as if sRGB.
    QStringList pictureTextures; ///< The samplers that read the picture so far.
    int queue = queue::opaque;
};

bool isShaderFile(const QString& path);
ParsedEffect parseShader(const QString& path, const TextReader& read = readShaderText);

/// The value as Unity stores it, in which a choice is its number.
glm::dvec4 storedValue(const Look& look, int parameter);
/// For Layer::keywords.
quint64 keywordsOf(const Look& look);
/// The keywords that a pass is compiled with.
QStringList definesOf(const Shader& shader, const Hlsl& hlsl, quint64 keywords);
PassState stateOf(const Pass& pass, const Look& look);

} // namespace limn::unity
