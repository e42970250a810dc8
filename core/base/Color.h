#pragma once

#include <QString>
#include <glm/glm.hpp>

#include <optional>

namespace limn {

/// sRGB with straight alpha, as files and panels hold it. Channels above 1 are brighter than white.
struct Color {
    glm::dvec4 srgb{0, 0, 0, 1};

    /// From `#rrggbb` or `#rrggbbaa`.
    static std::optional<Color> fromHex(const QString& text);
    static Color fromLinear(const glm::dvec4& linear);
    QString toHex() const;
    glm::vec4 linear() const;
    bool operator==(const Color&) const = default;
};

double srgbToLinear(double srgb);
/// As `Color::linear`, in double precision.
glm::dvec4 colorToLinear(const glm::dvec4& srgb);

} // namespace limn
