#pragma once

#include "core/export/unity/UnityShader.h"

namespace limn::unity {

/// A parameter of a material or an effect, as Unity sees it.
struct ShaderProperty {
    QString name; ///< `width` is `_Width`.
    const Parameter* parameter = nullptr;
    const Value* value = nullptr;

    bool isTexture() const { return parameter->type == Parameter::Type::Texture; }
    /// Whether it is a Color or a Vector, and not a Float.
    bool hasFourNumbers() const { return parameter->components() > 1; }
    /// As a `.mat` holds them.
    glm::dvec4 numbers() const;
    /// Its line of the Properties block.
    QString declaration() const;
};

std::vector<ShaderProperty> propertiesOf(const UnityShader& shader);

} // namespace limn::unity
