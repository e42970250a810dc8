#pragma once

#include "core/formats/Import.h"

// How readers state a ModelMaterial's values.

namespace limn {

QJsonValue colorValue(const glm::dvec4& linear);
/// Of such a value: its linear color, and the largest channel of that.
glm::dvec3 lightOf(const QJsonValue& color);
double peakOf(const QJsonValue& color);

/// Sets the mapping that the maps share to the first one's, and marks those that differ.
void shareMapping(ModelMaterial& material, Import& import);

/// A material of a format other than glTF. As in the tools that write those, a map replaces its value, and both
/// sides show.
struct ClassicMaterial {
    QString name;
    std::optional<glm::dvec3> color; ///< Linear.
    bool isOnVertexColors = false;   ///< Without a color it is then white, and otherwise gray.
    glm::dvec3 emissive{0};
    double emissiveStrength = 1;
    double opacity = 1;
    double transmission = 0;
    double shininess = 0; ///< Phong's exponent, which counts where there is no roughness.
    std::optional<double> roughness;
    double metallic = 0;
    double normalScale = 1;
    std::vector<ModelMaterial::Map> maps;
};

/// The linear gray of a surface whose file gives it no color.
constexpr double defaultGray = 0.6;

ModelMaterial converted(const ClassicMaterial& classic, Import& import);

} // namespace limn
