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

} // namespace

const Camera* Viewport::shotCamera() const {
    const auto& cameras = m_workspace.project().cameras;
    const auto found = m_settings.shot ? cameras.find(*m_settings.shot) : cameras.end();
    return found == cameras.end() ? nullptr : &found->second;
}

QRectF Viewport::frame() const {
    QRectF box({}, QSizeF(m_settings.frameAspect, 1).scaled(size(), Qt::KeepAspectRatio));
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
    const Stage& stage = m_workspace.stage();
    const auto pose = stage.poseAt(m_workspace.project().timeline.time);
    const Bounds selected = stage.bounds(*pose, stage.scene->groups(m_workspace.project().selection));
    setCamera(framed(camera(), selected.empty() ? stage.bounds(*pose) : selected, double(width()) / height()));
}

void Viewport::lookFrom(const glm::dvec3& direction) {
    Camera turned = camera();
    turned.position = turned.target + direction * glm::distance(turned.position, turned.target);
    setCamera(turned);
}

} // namespace limn
