#pragma once

#include "core/formats/Import.h"

// How readers state a ModelMaterial's values.

namespace limn {

QJsonValue colorValue(const glm::dvec4& linear);
/// Of such a value: its linear colour, and the largest channel of that.
glm::dvec3 lightOf(const QJsonValue& color);
double peakOf(const QJsonValue& color);

/// Sets the mapping that the maps share to the first one's, and marks those that differ.
void shareMapping(ModelMaterial& material, Import& import);

/// A material of a format other than glTF. As in the tools that write those, a map replaces its value, and both
/// sides show.
struct ClassicMaterial {
    QString name;
    glm::dvec3 color{0.6}; ///< Linear.
    glm::dvec3 emissive{0};
    double emissiveStrength = 1;
    double opacity = 1;
    bool hasOpacityMap = false;
    double shininess = 0; ///< Phong's exponent, which counts where there is no roughness.
    std::optional<double> roughness;
    double metallic = 0;
    double normalScale = 1;
    std::vector<ModelMaterial::Map> maps;
};

ModelMaterial converted(const ClassicMaterial& classic, Import& import);

} // namespace limn
