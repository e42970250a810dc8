#pragma once

#include "core/base/Image.h"
#include "core/shader/Type.h"

#include <QStringList>
#include <glm/glm.hpp>

namespace limn::convert {

/// A number with the digits that a float needs.
QString numberText(double number);
/// GLSL for a scalar or a vector.
QString literal(const shader::Type& type, const glm::dvec4& numbers);

/// Text of the user's on one line, such that it holds no hint and cannot continue a comment.
QString asComment(const QString& text);
/// The hint with that text for its argument. Empty if the text is.
QString hint(const QString& name, const QString& text);
/// `@choice`, with names that differ.
QString choiceHint(const QStringList& names);
/// Empty for the usual sampling.
QString samplingHint(const Texture::Sampling& sampling);

/// A parameter's declaration.
struct Uniform {
    shader::Type type;
    QString name;
    glm::dvec4 initial{0};
    QStringList hints; ///< Empty ones are left out.
    QString tooltip;

    QString text() const;
};

/// It makes Limn give tangents to a mesh that has none.
Uniform tangentSwitch(const QString& name);

} // namespace limn::convert
