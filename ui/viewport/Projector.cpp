#include "ui/viewport/Grip.h"

namespace limn {

QPolygonF Projector::toWidget(const std::vector<glm::vec3>& points) const {
    QPolygonF line;
    for (const glm::vec3& point : points)
        if (const auto seen = toWidget(point))
            line << *seen;
    return line;
}

float Projector::along(const glm::vec3& origin, const glm::vec3& direction, const QPointF& point) const {
    const Ray ray = rayThrough(point);
    const glm::vec3 normal = glm::cross(ray.direction, glm::cross(direction, ray.direction));
    const float slant = glm::dot(direction, normal);
    return slant > 1e-6F ? glm::dot(ray.origin - origin, normal) / slant : 0;
}

glm::vec3 Projector::atDepthOf(const glm::vec3& anchor, const QPointF& point) const {
    const Ray ray = rayThrough(point);
    return ray.origin + ray.direction * view.depthOf(anchor);
}

} // namespace limn
