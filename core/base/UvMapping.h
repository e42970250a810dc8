#pragma once

#include <glm/glm.hpp>

namespace limn {

/// Where a map is read: a UV set, scaled, turned and then moved, with v up.
struct UvMapping {
    int set = 0;
    glm::dvec2 tiling{1};
    double degrees = 0; ///< Counterclockwise.
    glm::dvec2 offset{0};

    /// The two columns of the matrix that scales and turns.
    glm::dvec4 columns() const {
        const glm::dvec2 turn(glm::cos(glm::radians(degrees)), glm::sin(glm::radians(degrees)));
        return {turn * tiling.x, glm::dvec2(-turn.y, turn.x) * tiling.y};
    }
    bool operator==(const UvMapping&) const = default;
};

} // namespace limn
