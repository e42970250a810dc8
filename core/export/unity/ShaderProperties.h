#pragma once

#include "core/export/unity/ShaderPlan.h"

namespace limn::unity {

/// A parameter of one of a plan's parts, as Unity sees it.
struct ShaderProperty {
    QString name;   ///< `width` is `_Width`.
    QString global; ///< In the translated code.
    const Parameter* parameter = nullptr;
    const Value* value = nullptr;
    /// A number that is compiled in, or a texture that is taken to be unset for good. Neither shows in Unity.
    bool fixed = false;

    bool isTexture() const { return parameter->type == Parameter::Type::Texture; }
    /// Whether it is a Color or a Vector, and not a Float.
    bool hasFourNumbers() const { return parameter->components() > 1; }
    /// As a `.mat` holds them.
    glm::dvec4 numbers() const;
    /// Its line of the Properties block.
    QString declaration() const;
};

std::vector<ShaderProperty> propertiesOf(const ShaderPlan& plan);

} // namespace limn::unity
