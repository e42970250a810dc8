#pragma once

#include "core/dialects/shaderlab/Sources.h"
#include "core/effect/Effect.h"

namespace limn::unity {

/// An attribute in square brackets.
struct Drawer {
    QString name; ///< In lower case.
    QStringList arguments;
};

struct Property {
    QString name;
    QString label;
    QString type; ///< In lower case.
    int line = 0;
    std::vector<Drawer> drawers;
    std::optional<Parameter::Range> range;
    glm::dvec4 numbers{0, 0, 0, 1};
    QString texture;
    qsizetype defaultStart = 0; ///< The characters of a default made of numbers.
    qsizetype defaultEnd = 0;
};

/// Render state by key. A number is Unity's own for that setting, and a word names a property.
using State = std::map<QString, Argument>;

struct TextureStage {
    QString texture;
    QString constant = "float4(0, 0, 0, 0)"; ///< HLSL.
    QStringList combine{"texture", "*", "previous"};
};

struct FixedFunction {
    std::map<QString, QString> values; ///< HLSL, by command in lower case.
    QStringList properties;            ///< Those that the HLSL names.
    std::vector<TextureStage> stages;
};

struct PassSyntax {
    enum class Kind { Draw, Use, Grab };

    Kind kind = Kind::Draw;
    int line = 0;
    QString name;                    ///< Its own, that of the pass to use, or that of the texture to grab.
    std::map<QString, QString> tags; ///< In lower case.
    QString lightMode;               ///< As it is spelled.
    State state;
    FixedFunction fixedFunction;
    std::vector<Token> program; ///< Without the CGINCLUDE blocks around the pass.
    bool hasProgram = false;
};

struct SubShader {
    int line = 0;
    std::map<QString, QString> tags;
    std::vector<Token> included; ///< Its CGINCLUDE blocks.
    std::vector<PassSyntax> passes;
    QStringList lightModes; ///< Of its passes, if the user is to choose among them.
};

struct ShaderSyntax {
    QString name;
    std::vector<Property> properties;
    std::vector<Token> included; ///< Its CGINCLUDE blocks.
    std::vector<SubShader> subShaders;
    QString fallback;
};

/// Empty if it is not set.
inline QString tagOf(const std::map<QString, QString>& tags, const QString& key) {
    return tags.contains(key) ? tags.at(key) : QString();
}

/// Stops at the first error.
std::optional<ShaderSyntax> parseShaderLab(const QString& path, const Sources& sources);

} // namespace limn::unity
