#include "core/frame/Framing.h"
#include "core/project/CameraKeys.h"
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
    return cameraAt(m_workspace.project().timeline.time);
}

Camera Viewport::cameraAt(double seconds) const {
    if (const Camera* shot = shotCamera())
        return widened(limn::cameraAt(*shot, seconds), height() / frame().height());
    return limn::cameraAt(workingCamera(), seconds);
}

Camera Viewport::framedCamera() const {
    return widened(camera(), frame().height() / height());
}

void Viewport::setCamera(const Camera& camera) {
    const Camera working = m_workspace.project().camera.value_or(Camera());
    Camera moved = camera;
    moved.source = working.source;
    if (shotCamera()) // a shot's lens stays with the shot
        std::tie(moved.aperture, moved.focus, moved.shutter, moved.path) =
            std::tie(working.aperture, working.focus, working.shutter, working.path);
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
        framed(camera(), stage.bounds(*pose, groups), framingPoints(stage, *pose, groups), double(width()) / height()));
}

void Viewport::revealSelection() {
    constexpr int mostSteps = 48;
    constexpr double step = 1.1;
    constexpr double margin = 24; // pixels, for a lamp's handles
    const Stage& stage = m_workspace.stage();
    const auto pose = stage.poseAt(m_workspace.project().timeline.time);
    const std::vector<int> selected = stage.scene->groups(m_workspace.project().selection);
    std::vector<glm::vec3> points = framingPoints(stage, *pose, selected);
    for (const StagedLamp& lamp : stage.lamps)
        if (selected[lamp.node] != 0)
            points.emplace_back(pose->meshOrigins[lamp.node]);
    const QRectF inside = QRectF(rect()).marginsRemoved(QMarginsF() + margin);
    const auto showsAll = [&](const Camera& through) {
        const Projector view{makeView(through, Bounds(), {width(), height()})};
        return std::ranges::all_of(points, [&](const glm::vec3& point) {
            return inside.contains(view.toWidget(point).value_or(QPointF(-1, -1)));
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
