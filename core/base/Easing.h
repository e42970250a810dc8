#pragma once

#include <QJsonValue>

#include <array>
#include <optional>

namespace limn {

/// The way from one key, or one stop of a gradient, to the next.
struct Easing {
    enum class Kind { Linear, Step, Smooth, Bezier };

    Kind kind = Kind::Linear;
    std::array<double, 4> handles{}; ///< Of a Bezier: x1, y1, x2 and y2, as in CSS. A y beyond 0 to 1 overshoots.

    /// Nothing for what is no `ease`. An undefined value is linear.
    static std::optional<Easing> fromJson(const QJsonValue& json);
    /// What `fromJson` takes, for a message: "'ease' must be %1".
    static QString expected();
    /// Undefined for linear, so that inserting it into an object removes the key.
    QJsonValue toJson() const;
    /// How far the value has come, for a fraction of the way from 0 to 1. A step stays at 0 until 1.
    double operator()(double fraction) const;
    bool operator==(const Easing&) const = default;
};

} // namespace limn
