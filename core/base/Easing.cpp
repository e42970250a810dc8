#include "core/base/Easing.h"

#include "core/base/Diagnostic.h"

#include <QJsonArray>

#include <algorithm>
#include <cmath>

namespace limn {
namespace {

constexpr double largestOvershoot = 100;

/// One coordinate of a cubic that runs from 0 to 1.
double onBezier(double first, double second, double t) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

/// Newton's method, kept inside a bracket for where the curve stands upright.
double parameterAt(double first, double second, double x) {
    constexpr int mostSteps = 60;
    double low = 0;
    double high = 1;
    double t = x;
    for (int step = 0; step < mostSteps; ++step) {
        const double error = onBezier(first, second, t) - x;
        if (std::abs(error) < 1e-13)
            break;
        (error < 0 ? low : high) = t;
        const double slope =
            3 * ((1 - t) * (1 - t) * first + 2 * (1 - t) * t * (second - first) + t * t * (1 - second));
        const double next = slope > 0 ? t - error / slope : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

} // namespace

std::optional<Easing> Easing::fromJson(const QJsonValue& json) {
    if (json.isUndefined() || json == "linear")
        return Easing();
    if (json == "step" || json == "smooth")
        return Easing{json == "step" ? Kind::Step : Kind::Smooth};
    const QJsonArray numbers = json.toArray();
    if (numbers.size() != 4)
        return std::nullopt;
    Easing easing{Kind::Bezier};
    for (int index = 0; index < 4; ++index) {
        const double number = easing.handles[index] = numbers[index].toDouble();
        const bool fits = index % 2 == 0 ? number >= 0 && number <= 1 : std::abs(number) <= largestOvershoot;
        if (!numbers[index].isDouble() || !fits)
            return std::nullopt;
    }
    return easing;
}

QString Easing::expected() {
    return tr("\"linear\", \"step\", \"smooth\", or [x1, y1, x2, y2] with each x from 0 to 1 and each y within 100");
}

QJsonValue Easing::toJson() const {
    if (kind == Kind::Linear)
        return QJsonValue::Undefined;
    if (kind == Kind::Bezier)
        return QJsonArray{handles[0], handles[1], handles[2], handles[3]};
    return kind == Kind::Step ? "step" : "smooth";
}

double Easing::operator()(double fraction) const {
    fraction = std::clamp(fraction, 0.0, 1.0);
    if (kind == Kind::Step)
        return std::floor(fraction);
    if (kind == Kind::Smooth)
        return fraction * fraction * (3 - 2 * fraction);
    return kind == Kind::Linear ? fraction
                                : onBezier(handles[1], handles[3], parameterAt(handles[0], handles[2], fraction));
}

} // namespace limn
