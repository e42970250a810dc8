#include "core/stage/GroupOrder.h"

#include <numeric>

namespace limn {

void numberFromLargest(StagedEffect& effect, const Stage& stage, const Pose& pose) {
    const bool bySurface = !effect.surfaceGroups.empty();
    std::vector<int>& groups = bySurface ? effect.surfaceGroups : effect.groups;
    if (groups.empty())
        return;
    std::vector<double> areas(std::ranges::max(groups) + 1);
    for (int index = 0; index < int(stage.scene->parts.size()); ++index) {
        const Part& part = stage.scene->parts[index];
        const int group = groups[bySurface ? stage.surfaceOf(index) : size_t(part.node)];
        const glm::dmat3 axes(pose.meshToWorld[part.node]);
        for (int axis = 0; axis < 3; ++axis) {
            const double area =
                part.section().areaAlong[axis] * glm::length(glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]));
            areas[group] += std::isfinite(area) ? area : 0;
        }
    }
    std::vector<int> order(areas.size() - 1);
    std::iota(order.begin(), order.end(), 1);
    // In steps of a hundredth, so that rounding does not decide between copies of one mesh.
    std::ranges::stable_sort(order, std::greater(),
                             [&](int group) { return std::round(100 * std::log(areas[group])); });
    std::vector<int> numbers(areas.size());
    for (size_t place = 0; place < order.size(); ++place)
        numbers[order[place]] = int(place) + 1;
    for (int& group : groups)
        group = numbers[group];
}

} // namespace limn
