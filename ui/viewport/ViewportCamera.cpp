#include "core/project/KeyOwners.h"
#include "ui/viewport/Viewport.h"

namespace limn {
namespace {

/// Seeing that many times as much, from bottom to top.
Camera widened(Camera camera, double factor) {
    if (factor == 1)
        return camera;
    if (camera.orthographic)
        camera.height *= factor;
    else
        camera.fov = 2 * glm::degrees(std::atan(std::tan(glm::radians(camera.fov) / 2) * factor));
    return camera;
}

/// In the world, with the skin's pose but without morphs.
glm::vec3 placeOf(const Part& part, size_t vertex, const Pose& pose) {
    const Mesh& mesh = *part.mesh;
    const glm::vec4 rest(mesh.positions[vertex], 1);
    glm::vec3 place = mesh.joints.empty() ? glm::vec3(rest) : glm::vec3(0);
    for (int joint = 0; joint < 4 && !mesh.joints.empty(); ++joint) {
        const size_t rows =
            pose.deformationStart[part.node] + mesh.morphs.size() + 3 * mesh.jointIndices[vertex][joint];
        for (int row = 0; row < 3; ++row)
            place[row] += mesh.jointWeights[vertex][joint] * glm::dot(pose.deformation[rows + row], rest);
    }
    return pose.meshToWorld[part.node] * glm::vec4(place, 1);
}

/// Enough of the shown vertices to frame them by, since a box's corners stand far out from a round model.
std::vector<glm::vec3> pointsOf(const Stage& stage, const Pose& pose, const std::vector<int>& groups) {
    constexpr size_t mostPoints = 200'000;
    const std::vector<Part>& parts = stage.scene->parts;
    std::vector<glm::vec3> points;
    for (size_t index = 0; index < parts.size(); ++index) {
        const Part& part = parts[index];
        if (stage.partMaterials[index] == Stage::notDrawn || !(groups.empty() || groups[part.node] != 0))
            continue;
        const TriangleRange& range = part.section().triangles;
        const size_t allowed = mostPoints / 3 / parts.size();
        if (allowed < std::min<size_t>(range.count, 1000)) {
            for (int corner = 0; corner < 8; ++corner)
                points.push_back(pose.partBounds[index].corner(corner));
            continue;
        }
        for (size_t triangle = range.first; triangle < range.end(); triangle += range.count / (allowed + 1) + 1)
            for (int corner = 0; corner < 3; ++corner)
                points.push_back(placeOf(part, part.mesh->triangles[triangle][corner], pose));
    }
    return points;
}

} // namespace

const Camera* Viewport::shotCamera() const {
    const auto& cameras = m_workspace.project().cameras;
    const auto found = m_settings.shot ? cameras.find(*m_settings.shot) : cameras.end();
    return found == cameras.end() ? nullptr : &found->second;
}

QRectF Viewport::frame() const {
    QRectF box({}, QSizeF(m_workspace.project().timeline.frameAspect(), 1).scaled(size(), Qt::KeepAspectRatio));
    box.moveCenter(QRectF(rect()).center());
    return box;
}

Camera Viewport::workingCamera() const {
    return m_freeView ? *m_freeView : cameraFor(m_workspace.project(), m_workspace.stage(), double(width()) / height());
}

Camera Viewport::camera() const {
    const double seconds = m_workspace.project().timeline.time;
    if (const Camera* shot = shotCamera())
        return widened(cameraAt(*shot, seconds), height() / frame().height());
    return cameraAt(workingCamera(), seconds);
}

Camera Viewport::framedCamera() const {
    return widened(camera(), frame().height() / height());
}

void Viewport::setCamera(const Camera& camera) {
    const Camera working = m_workspace.project().camera.value_or(Camera());
    Camera moved = camera;
    moved.source = working.source;
    if (working.keys.isEmpty())
        m_workspace.document().setCamera(moved);
    else
        m_freeView = moved;
    m_settings.shot ? changeSettings([](ViewSettings& settings) { settings.shot.reset(); }) : redraw();
}

Projector Viewport::projector() const {
    return {makeView(camera(), Bounds(), {width(), height()})};
}

void Viewport::frameSelection() {
    frameNodes(m_workspace.scene().groups(m_workspace.project().selection));
}

void Viewport::frameNodes(std::vector<int> groups) {
    const Stage& stage = m_workspace.stage();
    const auto pose = stage.poseAt(m_workspace.project().timeline.time);
    if (stage.bounds(*pose, groups).empty())
        groups.clear();
    setCamera(
        framed(camera(), stage.bounds(*pose, groups), pointsOf(stage, *pose, groups), double(width()) / height()));
}

void Viewport::revealSelection() {
    constexpr int mostSteps = 16;
    constexpr double step = 1.1;
    const Stage& stage = m_workspace.stage();
    const std::vector<glm::vec3> points = pointsOf(stage, *stage.poseAt(m_workspace.project().timeline.time),
                                                   stage.scene->groups(m_workspace.project().selection));
    const auto showsAll = [&](const Camera& through) {
        const Projector view{makeView(through, Bounds(), {width(), height()})};
        return std::ranges::all_of(points, [&](const glm::vec3& point) {
            return QRectF(rect()).contains(view.toWidget(point).value_or(QPointF(-1, -1)));
        });
    };
    Camera wider = camera();
    if (shotCamera() || showsAll(wider))
        return;
    for (int taken = 0; taken < mostSteps && !showsAll(wider); ++taken) {
        wider.position = wider.target + (wider.position - wider.target) * step;
        wider.height *= wider.orthographic ? step : 1;
    }
    setCamera(wider);
}

void Viewport::lookFrom(const glm::dvec3& direction) {
    Camera turned = camera();
    turned.position = turned.target + direction * glm::distance(turned.position, turned.target);
    setCamera(turned);
}

} // namespace limn
