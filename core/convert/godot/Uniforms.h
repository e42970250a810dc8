#pragma once

#include "core/convert/godot/Text.h"
#include "core/shader/Type.h"

#include <glm/glm.hpp>

namespace limn::convert::godot {

/// What a material gives a uniform.
struct Given {
    Source source;
    std::optional<glm::dvec4> numbers;
    QString image;
    /// Of a gradient or a curve: what the texture holds, before any decoding of sRGB, by the place along it.
    std::vector<std::pair<double, glm::dvec4>> stops;
    bool isCurve = false;
};
using Values = QHash<QString, Given>;

/// Turns a shader's uniforms into parameters, one after the other.
class Uniforms {
public:
    Uniforms(Draft& draft, const Values& values);

    /// Both take a statement's tokens without its `;`.
    void noteConstant(Tokens tokens);
    void startGroup(Tokens tokens);

    struct Result {
        QString text;
        QString name;
        QString sceneType; ///< The helpers' type for it, if it is a texture of the scene.
    };
    /// `written` is its name in Godot.
    Result convert(Tokens tokens, const QString& written, const QString& tooltip, const Source& source);

private:
    struct Declaration;

    glm::dvec4 evaluate(Tokens tokens, const Source& source);
    QStringList numberHints(const Declaration& declaration, const Source& source);
    QStringList textureHints(const Declaration& declaration, const Given& given, const Source& source);
    QString constantText(const Declaration& declaration, const shader::Type& type, const Given& given,
                         const Source& source);

    Draft& m_draft;
    const Values& m_values;
    shader::Preprocessor m_constants; ///< Each as a macro.
    QString m_group;
};

} // namespace limn::convert::godot
