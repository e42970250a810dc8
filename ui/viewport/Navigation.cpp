#include "ui/viewport/Navigation.h"

#include <QWheelEvent>

namespace limn {

void orbitBy(Viewport& viewport, const QPointF& pixels) {
    constexpr double degreesPerPixel = 0.4;
    viewport.setCamera(orbited(viewport.camera(), -pixels.x() * degreesPerPixel, pixels.y() * degreesPerPixel));
}

void panBy(Viewport& viewport, const QPointF& pixels) {
    Camera camera = viewport.camera();
    const glm::dvec3 shift = cameraAxes(camera) * glm::dvec3(-pixels.x(), pixels.y(), 0) *
                             double(viewport.projector().view.pixelSizeAt(camera.target));
    camera.position += shift;
    camera.target += shift;
    viewport.setCamera(camera);
}

void zoomBy(Viewport& viewport, double factor) {
    Camera camera = viewport.camera();
    const double distance = std::clamp(glm::distance(camera.position, camera.target) / factor, 1e-5, 1e9);
    camera.position = camera.target - cameraAxes(camera)[2] * distance;
    if (camera.orthographic)
        camera.height = std::clamp(camera.height / factor, 1e-5, 1e9);
    viewport.setCamera(camera);
}

void scroll(Viewport& viewport, const QWheelEvent& event) {
    constexpr double zoomPerNotch = 1.15;
    const bool isTrackpad =
        event.deviceType() == QInputDevice::DeviceType::TouchPad || event.phase() != Qt::NoScrollPhase;
    const QPointF pixels = event.pixelDelta().isNull() ? QPointF(event.angleDelta()) / 4 : QPointF(event.pixelDelta());
    if (!isTrackpad || event.modifiers().testFlag(Qt::ControlModifier))
        zoomBy(viewport,
               std::pow(zoomPerNotch, double(event.angleDelta().y()) / int(QWheelEvent::DefaultDeltasPerStep)));
    else
        (event.modifiers().testFlag(Qt::ShiftModifier) ? panBy : orbitBy)(viewport, pixels);
}

void setOrthographic(Viewport& viewport, bool orthographic) {
    Camera camera = viewport.camera();
    const double heightPerDistance = 2 * std::tan(glm::radians(std::clamp(camera.fov, 0.01, 179.0)) / 2);
    if (std::exchange(camera.orthographic, orthographic) == orthographic)
        return;
    if (orthographic)
        camera.height = heightPerDistance * glm::distance(camera.position, camera.target);
    else
        camera.position = camera.target - cameraAxes(camera)[2] * camera.height / heightPerDistance;
    viewport.setCamera(camera);
}

} // namespace limn
