#pragma once

#include "core/convert/Rules.h"
#include "core/convert/graph/Graph.h"
#include "core/shader/Type.h"

#include <glm/glm.hpp>

namespace limn::convert::graph {

using shader::Type;

// What these stand for is known while converting, so a sub-graph gets a function for each that it is called with.
inline const Type textureType = Type::opaque("sampler2D");
inline const Type samplerType = Type::opaque("SamplerState");
inline const Type gradientType = Type::opaque("Gradient");

/// What a wire carries.
struct Value {
    /// GLSL that can be an operand as it is. For a texture it is its parameter, for a gradient its function, and for a
    /// sampler its filter and its wrap mode, as two digits.
    QString text;
    Type type;

    bool isStatic() const { return !type.isPlain(); }
};

/// shaders/convert/shader-graph.rules
const Rules& nodeRules();

/// Of a slot or a property. An Error if its wires decide.
Type typeNamed(const QString& unityName);
/// By Shader Graph's rules: a scalar is repeated, a longer vector is cut, and a shorter one filled up to (x, y, 0, 1).
Value converted(const Value& value, const Type& type, const Source& source);

/// Of a number, a flag, a vector, a color, or the first row of a matrix.
glm::dvec4 numbersIn(const QJsonValue& json);
glm::dvec4 decodedColor(const glm::dvec4& srgb);
Value constant(const Type& type, const QJsonValue& json);

/// `Space=2` for `m_Space`, and `Conversion.from=0` for what lies deeper.
Facts factsOf(const QJsonObject& data);
/// By the name that `factsOf` gives it.
QJsonValue fieldOf(const QJsonObject& data, const QString& name);

} // namespace limn::convert::graph
