#include "core/frame/Reflection.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {

bool reflects(const Surface& surface) {
    return std::ranges::any_of(surface.styles,
                               [](const Style& style) { return style.recipe.needs().testFlag(Need::Reflection); });
}

std::optional<glm::dvec4> reflectionPlane(const FramePlan& plan, const Surfaces& surfaces) {
    const auto found = std::ranges::find_if(surfaces.drawnParts, [&](int part) { return reflects(surfaces[part]); });
    if (found == surfaces.drawnParts.end())
        return std::nullopt;
    const Part& part = plan.stage->scene->parts[*found];
    const glm::mat3 axes(plan.pose->meshToWorld[part.node]);
    const glm::vec3 across = glm::cross(axes[2], axes[0]);
    const glm::dvec3 normal = unitOr(glm::dot(across, axes[1]) < 0 ? -across : across, {0, 1, 0});
    const glm::dvec3 top = plan.pose->meshOrigins[part.node] + glm::dvec3(axes[1] * part.section().bounds.high.y);
    return glm::dvec4(normal, -glm::dot(normal, top));
}

View reflectedView(View view, const glm::dvec4& plane) {
    const glm::vec3 normal(plane);
    view.origin -= 2 * glm::dot(plane, glm::dvec4(view.origin, 1)) * glm::dvec3(plane);
    view.eye = view.origin;
    view.right = -glm::reflect(view.right, normal);
    view.up = glm::reflect(view.up, normal);
    view.forward = glm::reflect(view.forward, normal);
    view.worldToEye = glm::lookAt(view.origin, view.origin + glm::dvec3(view.forward), glm::dvec3(view.up));
    const glm::mat4 flip = glm::scale(glm::mat4(1), {-1, 1, 1});
    view.projection = flip * view.projection * flip;
    view.shift.x = -view.shift.x;
    view.region.origin.x = view.size.x - view.region.origin.x - view.region.size.x;
    return view;
}

std::vector<int> reflectedParts(const FramePlan& plan, const Mirror& mirror, const Surfaces& surfaces,
                                std::vector<int> parts) {
    std::erase_if(parts, [&](int part) {
        const Bounds& box = plan.pose->partBounds[part];
        const double highest = glm::dot(mirror.plane, glm::dvec4(box.center(), 1)) +
                               glm::dot(glm::abs(glm::vec3(mirror.plane)), box.halfSize());
        return highest < 1e-5 * box.radius() || reflects(surfaces[part]);
    });
    return parts;
}

} // namespace limn
