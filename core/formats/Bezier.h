#pragma once

#include <glm/glm.hpp>

#include <array>

namespace limn {

/// The value of a cubic Bezier curve at a time. Its points are times in x and values in y, and the times of the two
/// handles lie between those of the ends.
inline double bezierAt(const std::array<glm::dvec2, 4>& points, double time) {
    const auto at = [&](double t) {
        const double u = 1 - t;
        return u * u * (u * points[0] + 3 * t * points[1]) + t * t * (3 * u * points[2] + t * points[3]);
    };
    const double span = points[3].x - points[0].x;
    double low = 0;
    double high = 1;
    // Where the handles stand at the thirds, as they mostly do, the first guess is right.
    glm::dvec2 found = at((time - points[0].x) / span);
    for (int halving = 0; halving < 40 && glm::abs(found.x - time) > 1e-8 * span; ++halving) {
        const double middle = (low + high) / 2;
        found = at(middle);
        (found.x < time ? low : high) = middle;
    }
    return found.y;
}

} // namespace limn
