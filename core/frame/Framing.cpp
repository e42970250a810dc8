#include "core/frame/Framing.h"

#include "core/stage/Animation.h"

namespace limn {

Camera framed(Camera camera, const Bounds& bounds, double aspect) {
    std::array<glm::vec3, 8> corners{};
    for (int corner = 0; corner < 8; ++corner)
        corners[corner] = bounds.corner(corner);
    return framed(std::move(camera), bounds, corners, aspect);
}

Camera framed(Camera camera, const Bounds& bounds, std::span<const glm::vec3> points, double aspect) {
    constexpr double fill = 0.88;
    if (bounds.empty())
        return camera;
    const glm::dmat3 axes = cameraAxes(camera);
    const double radius = bounds.radius() > 0 ? bounds.radius() : 1;
    double distance = radius;
    double halfHeight = radius / 100;
    for (const glm::vec3& point : points) {
        const glm::dvec3 at = glm::dvec3(point - bounds.center()) * axes;
        const double reach = std::max(std::abs(at.x) / aspect, std::abs(at.y)) / fill;
        distance = std::max(distance, reach / halfFovTangent(camera) - at.z);
        halfHeight = std::max(halfHeight, reach);
    }
    camera.target = bounds.center();
    camera.position = camera.target - axes[2] * distance;
    if (camera.orthographic)
        camera.height = 2 * halfHeight;
    return camera;
}

Camera cameraFor(const Project& project, const Stage& stage, double aspect) {
    constexpr int momentsInAClip = 24;
    if (project.camera)
        return *project.camera;
    double longest = 0;
    for (size_t object = 0; object < stage.scene->seeds.size(); ++object)
        if (const SceneSeed& seed = stage.scene->seeds[object]; seed.clip >= 0 && stage.clipTimings[object].speed != 0)
            longest =
                std::max(longest, seed.model->clips[seed.clip].seconds / std::abs(stage.clipTimings[object].speed));
    Bounds bounds;
    if (stage.animation && stage.animation->movesNodes) {
        longest = std::max(longest, *stage.animation->times.rbegin());
        bounds.add(stage.bounds(*stage.poseAt(longest)));
    }
    for (int moment = 0; moment < (longest > 0 ? momentsInAClip : 1); ++moment)
        bounds.add(stage.bounds(*stage.poseAt(longest * moment / momentsInAClip)));
    return framed({}, bounds, aspect);
}

std::vector<glm::vec3> framingPoints(const Stage& stage, const Pose& pose, const std::vector<int>& groups) {
    constexpr size_t mostTriangles = 60'000;
    const std::vector<Part>& parts = stage.scene->parts;
    std::vector<glm::vec3> points;
    for (size_t index = 0; index < parts.size(); ++index) {
        const Part& part = parts[index];
        if (stage.partMaterials[index] == Stage::notDrawn || !(groups.empty() || groups[part.node] != 0))
            continue;
        const TriangleRange& range = part.section().triangles;
        const size_t allowed = mostTriangles / parts.size();
        if (allowed < std::min<size_t>(range.count, 1000)) {
            for (int corner = 0; corner < 8; ++corner)
                points.push_back(pose.partBounds[index].corner(corner));
            continue;
        }
        for (size_t triangle = range.first; triangle < range.end(); triangle += range.count / (allowed + 1) + 1)
            for (int corner = 0; corner < 3; ++corner)
                points.emplace_back(
                    pose.meshToWorld[part.node] *
                    glm::vec4(posedVertex(*part.mesh, part.mesh->triangles[triangle][corner], pose, part.node), 1));
    }
    return points;
}

Camera closeCamera(const Stage& stage, double aspect) {
    constexpr int rounds = 4;
    const std::shared_ptr<const Pose> pose = stage.poseAt(0);
    const std::vector<glm::vec3> points = framingPoints(stage, *pose);
    Bounds bounds = stage.bounds(*pose);
    Camera camera = framed({}, bounds, points, aspect);
    // In perspective the near side looms larger, so the middle of the box is not that of its picture.
    for (int round = 0; round < rounds && !points.empty(); ++round) {
        const glm::dmat3 axes = cameraAxes(camera);
        Bounds seen;
        for (const glm::vec3& point : points)
            if (const glm::dvec3 at = (glm::dvec3(point) - camera.position) * axes; at.z > 0)
                seen.add(glm::vec3(at / at.z));
        const glm::vec3 offset =
            axes * glm::dvec3(glm::vec2(seen.center()), 0) * glm::distance(camera.position, camera.target);
        bounds = {bounds.low + offset, bounds.high + offset};
        camera = framed({}, bounds, points, aspect);
    }
    return camera;
}

} // namespace limn
