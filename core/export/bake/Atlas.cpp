#include "core/export/bake/Atlas.h"

#include <algorithm>
#include <numeric>

namespace limn::bake {
namespace {

struct Chart {
    std::vector<quint32> triangles;
    glm::vec2 low{INFINITY};
    glm::vec2 high{-INFINITY};
    glm::ivec2 origin{0}; ///< In texels, as is the next.
    glm::ivec2 size{0};

    glm::vec2 extent() const { return high - low; }
};

/// For each corner, the triangle across the side that starts there, or its own. Equal positions count as one vertex.
std::vector<quint32> neighborsOf(const std::vector<glm::vec3>& corners) {
    using Point = std::array<float, 3>;
    std::vector<std::pair<std::pair<Point, Point>, quint32>> sides;
    std::vector<quint32> neighbors;
    for (quint32 corner = 0; corner < corners.size(); ++corner) {
        const glm::vec3 &from = corners[corner], &to = corners[corner - corner % 3 + (corner + 1) % 3];
        const Point one{from.x, from.y, from.z}, other{to.x, to.y, to.z};
        sides.emplace_back(std::minmax(one, other), corner);
        neighbors.push_back(corner / 3);
    }
    std::ranges::sort(sides);
    for (size_t side = 1; side < sides.size(); ++side) {
        if (sides[side].first == sides[side - 1].first) {
            neighbors[sides[side].second] = sides[side - 1].second / 3;
            neighbors[sides[side - 1].second] = sides[side].second / 3;
        }
    }
    return neighbors;
}

/// Right-handed, with z along the world's axis that is nearest to the normal.
glm::mat3 axesFacing(const glm::vec3& normal) {
    const std::array lengths{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    const int axis = int(std::ranges::max_element(lengths) - lengths.begin());
    const glm::mat3 axes(normal[axis] < 0 ? -1 : 1);
    return {axes[(axis + 1) % 3], glm::abs(axes[(axis + 2) % 3]), axes[axis]};
}

/// Lays the chart on its long side, which suits shelves.
void project(Chart& chart, const glm::mat3& axes, const std::vector<glm::vec3>& corners, Corners& flat) {
    for (const glm::mat2x3& plane : {glm::mat2x3(axes[0], axes[1]), glm::mat2x3(axes[1], -axes[0])}) {
        chart.low = -(chart.high = glm::vec2(-INFINITY));
        for (const quint32 triangle : chart.triangles) {
            for (quint32 corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                flat[corner] = corners[corner] * plane;
                chart.low = glm::min(chart.low, flat[corner]);
                chart.high = glm::max(chart.high, flat[corner]);
            }
        }
        if (chart.extent().x >= chart.extent().y)
            return;
    }
}

std::vector<Chart> growCharts(const std::vector<glm::vec3>& corners, size_t mostTriangles, Corners& flat) {
    constexpr float leastCosine = 0.5F; // so that no texel is stretched to more than twice its size
    const std::vector<quint32> neighbors = neighborsOf(corners);
    const auto normalOf = [&](size_t triangle) {
        const glm::vec3* const points = &corners[3 * triangle];
        return glm::cross(points[1] - points[0], points[2] - points[0]);
    };
    std::vector<Chart> charts;
    std::vector<bool> isTaken(corners.size() / 3);
    for (quint32 seed = 0; seed < isTaken.size(); ++seed) {
        if (isTaken[seed])
            continue;
        const glm::mat3 axes = axesFacing(normalOf(seed));
        std::vector<quint32>& members = charts.emplace_back(Chart{{seed}}).triangles;
        isTaken[seed] = true;
        for (size_t side = 0; side < 3 * members.size() && members.size() < mostTriangles; ++side) {
            const quint32 other = neighbors[size_t(3) * members[side / 3] + side % 3];
            if (isTaken[other] || glm::dot(normalOf(other), axes[2]) < leastCosine * glm::length(normalOf(other)))
                continue;
            isTaken[other] = true;
            members.push_back(other);
        }
        project(charts.back(), axes, corners, flat);
    }
    return charts;
}

/// In rows, the tallest first. False if they do not fit.
bool shelve(std::vector<Chart>& charts, const glm::ivec2& size, float texelsPerUnit, int gutter) {
    constexpr int fewestTexels = 2;
    glm::ivec2 next(0);
    int shelf = 0;
    for (Chart& chart : charts) {
        chart.size =
            glm::clamp(glm::ceil(chart.extent() * texelsPerUnit), glm::vec2(fewestTexels), glm::vec2(size + 1));
        const glm::ivec2 cell = chart.size + 2 * gutter;
        if (next.x + cell.x > size.x)
            next = {0, next.y + std::exchange(shelf, 0)};
        if (cell.x > size.x || next.y + cell.y > size.y)
            return false;
        chart.origin = next + gutter;
        next.x += cell.x;
        shelf = std::max(shelf, cell.y);
    }
    return true;
}

/// At the largest scale that fits. Gutters narrow until they leave most of the map to the charts.
bool pack(std::vector<Chart>& charts, const glm::ivec2& size) {
    constexpr int guttersAcross = 128;
    constexpr int halvings = 16;
    int gutter = std::max(std::min(size.x, size.y) / guttersAcross, 1);
    while (gutter > 1 && !shelve(charts, size / 3, 0, gutter))
        gutter /= 2;
    float longest = std::numeric_limits<float>::min();
    for (const Chart& chart : charts)
        longest = std::max(longest, chart.extent().x);
    float fits = 0, tooLarge = std::min(float(size.x) / longest, std::numeric_limits<float>::max());
    for (int step = 0; step < halvings; ++step) {
        const float middle = std::midpoint(fits, tooLarge);
        (shelve(charts, size, middle, gutter) ? fits : tooLarge) = middle;
    }
    return shelve(charts, size, fits, gutter);
}

} // namespace

Corners packAtlas(const Mesh& mesh, const TriangleRange& triangles, const AtlasRules& rules) {
    std::vector<glm::vec3> corners;
    for (const glm::uvec3& triangle : std::span(mesh.triangles).subspan(triangles.first, triangles.count))
        for (int corner = 0; corner < 3; ++corner)
            corners.push_back(mesh.positions[triangle[corner]] * rules.scale);
    Corners flat(corners.size());
    std::vector<Chart> charts = growCharts(corners, rules.mostTriangles, flat);
    std::ranges::stable_sort(charts, std::greater(), [](const Chart& chart) { return chart.extent().y; });
    if (!pack(charts, rules.size))
        return {};
    for (const Chart& chart : charts) {
        const glm::vec2 extent = glm::max(chart.extent(), std::numeric_limits<float>::min());
        for (const quint32 triangle : chart.triangles)
            for (glm::vec2& place : std::span(flat).subspan(size_t(3) * triangle, 3))
                place = (glm::vec2(chart.origin) + (place - chart.low) / extent * glm::vec2(chart.size)) /
                        glm::vec2(rules.size);
    }
    return flat;
}

} // namespace limn::bake
