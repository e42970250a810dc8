#pragma once

#include "core/base/Easing.h"
#include "core/effect/Parameter.h"

#include <QJsonObject>

namespace limn {

/// The value of a gradient or a curve.
struct Ramp {
    struct Stop {
        double at = 0;
        glm::dvec4 value{0}; ///< An sRGB color, or a number in x.
        Easing ease;         ///< Toward the next stop.
        QJsonObject written; ///< As it was read, so that unknown keys survive an edit.
    };

    bool isGradient = true;
    std::vector<Stop> stops; ///< In order of `at`. With none, the parameter is unset.

    /// What a shader reads at x: linear color, or the number in red, green and blue. There must be a stop.
    glm::dvec4 at(double x) const;
};

/// What one stop of this gradient or curve holds.
Parameter stopParameter(const Parameter& ramp);
/// Returns what was expected instead, or nothing on success. Null has no stops.
QString decodeRamp(const Parameter& parameter, const QJsonValue& json, Ramp& ramp);
QJsonValue encodeRamp(const Parameter& parameter, const Ramp& ramp);
/// From the arguments of a hint: `#000000, 0.4 #ff0000 step, #ffffff`. Stops without a place are spread evenly.
QJsonValue stopsFromText(const QString& text);
/// One row of floats, clamped at its ends. It has no image if there are no stops.
Texture bakeRamp(const Ramp& ramp);

} // namespace limn
